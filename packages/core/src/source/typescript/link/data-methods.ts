/**
 * The methods of promises, arrays, strings, numbers and maps. `get`, `set` and `delete` are left
 * out, because the clients of servers and databases have them too.
 */
export const DATA_METHODS: ReadonlySet<string> = new Set(
  `then catch finally
   at concat copyWithin entries every fill filter find findIndex findLast findLastIndex flat flatMap
   forEach includes indexOf join keys lastIndexOf map pop push reduce reduceRight reverse shift slice
   some sort splice toReversed toSorted toSpliced unshift values with has
   charAt charCodeAt codePointAt endsWith localeCompare match matchAll normalize padEnd padStart
   repeat replace replaceAll search split startsWith substr substring toLocaleLowerCase
   toLocaleUpperCase toLowerCase toUpperCase trim trimEnd trimStart toFixed toPrecision
   hasOwnProperty toLocaleString toString valueOf`.split(/\s+/),
)
