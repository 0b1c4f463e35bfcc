// V8's coverage does not see the loops inside built-ins, so these get one that it counts.
function spend(steps) {
  for (let step = 0; step < steps; step++) continue
}

function charge(owner, name, stepsOf) {
  const original = owner[name]
  owner[name] = function (...args) {
    const result = Reflect.apply(original, this, args)
    spend(stepsOf(result, this))
    return result
  }
}

for (const name of ['concat', 'flat', 'flatMap', 'slice', 'toReversed', 'toSorted']) {
  charge(Array.prototype, name, (copy) => copy.length)
}
for (const name of ['includes', 'indexOf', 'join', 'lastIndexOf', 'unshift']) {
  charge(Array.prototype, name, (_result, list) => list.length)
}
for (const name of ['entries', 'keys', 'values']) charge(Object, name, (list) => list.length)
charge(JSON, 'stringify', (text) => text?.length ?? 0)
// This covers `for…of`, spreading, and copying into a set or a map.
for (const collection of [[], new Set(), new Map()]) {
  charge(Object.getPrototypeOf(collection[Symbol.iterator]()), 'next', () => 0)
}
