/** What the linker knows about the standard library. */
import type { Receiver } from '../detail.ts'
import { foreign, type Meaning, type Trait } from './definitions.ts'

const words = (text: string): string[] => text.trim().split(/\s+/)

export const PRIMITIVES = new Set(
  words('bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize'),
)

export const PRELUDE = new Map<string, Meaning[]>(
  [
    ...PRIMITIVES,
    ...words(`
      Option Some None Result Ok Err Box String Vec drop size_of size_of_val align_of align_of_val
      AsMut AsRef Clone Copy Default DoubleEndedIterator Drop Eq ExactSizeIterator Extend Fn FnMut
      FnOnce AsyncFn AsyncFnMut AsyncFnOnce From FromIterator Future Into IntoFuture IntoIterator
      Iterator Ord PartialEq PartialOrd Send Sized Sync ToOwned ToString TryFrom TryInto Unpin
    `),
  ].map((name) => [name, [foreign('std', name)]]),
)

/** The macros that a rule may speak of. Those that only build a value, as `vec!` does, are left out. */
export const STD_MACROS = new Set(
  words(`
    print println eprint eprintln dbg env option_env include include_str include_bytes panic todo
    unimplemented unreachable assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne
  `),
)

/** Names that several modules define, so that the module is part of their identity. */
export const REUSED_NAMES = new Set(words('Error Write Iter IterMut IntoIter Entry Ordering Bytes'))

/** Types that dereference to their first argument, each with the methods that it has itself. */
export const POINTERS = new Map(
  Object.entries({
    Box: 'as_ref as_mut',
    Rc: 'as_ref',
    Arc: 'as_ref',
    Cow: 'as_ref into_owned to_mut',
    Pin: 'as_ref as_mut get_ref get_mut get_unchecked_mut into_ref set map_unchecked map_unchecked_mut',
    Ref: '',
    RefMut: '',
    MutexGuard: '',
    RwLockReadGuard: '',
    RwLockWriteGuard: '',
    ManuallyDrop: '',
    AssertUnwindSafe: '',
    LazyLock: '',
    LazyCell: '',
  }).map(([name, methods]) => [name, new Set(words(`deref deref_mut ${methods}`))]),
)

/** Pointers whose `clone` never reaches what they point to. */
export const CLONED_POINTERS = new Set(words('Box Rc Arc Cow'))

/** Owners of a borrowed type that has no arguments. */
export const BORROWED_FORMS = new Map([
  ['String', 'str'],
  ['PathBuf', 'Path'],
  ['OsString', 'OsStr'],
  ['CString', 'CStr'],
])

/** Methods that the standard library gives to almost any type. */
export const UNIVERSAL_METHODS = new Set(
  words(`
    into try_into to_string to_owned clone clone_from borrow borrow_mut into_iter into_future
    type_id eq ne cmp partial_cmp hash fmt from try_from default
  `),
)

const receivers = (lists: Partial<Record<Receiver | 'none', string>>): [string, Receiver?][] =>
  Object.entries(lists).flatMap(([receiver, names]) =>
    words(names).map((name): [string, Receiver?] =>
      receiver === 'none' ? [name] : [name, receiver as Receiver],
    ),
  )

/** The methods that a type has once it derives or implements a trait, with or without writing them. */
export const TRAIT_METHODS = new Map([
  ['Clone', receivers({ shared: 'clone to_owned', mutable: 'clone_from' })],
  ['Debug', receivers({ shared: 'fmt' })],
  ['Display', receivers({ shared: 'fmt to_string' })],
  ['Default', receivers({ none: 'default' })],
  ['Hash', receivers({ shared: 'hash' })],
  ['PartialEq', receivers({ shared: 'eq ne' })],
  ['PartialOrd', receivers({ shared: 'partial_cmp lt le gt ge' })],
  ['Ord', receivers({ shared: 'cmp', value: 'max min clamp' })],
  ['ExactSizeIterator', receivers({ shared: 'len' })],
  ['DoubleEndedIterator', receivers({ mutable: 'nth_back rfind', value: 'rfold' })],
  ['fmt::Write', receivers({ mutable: 'write_char write_fmt' })],
  ['io::Write', receivers({ mutable: 'write_all write_fmt write_vectored by_ref' })],
  [
    'Read',
    receivers({
      mutable: 'read_exact read_to_end read_to_string read_vectored by_ref',
      value: 'bytes chain take',
    }),
  ],
  [
    'Iterator',
    receivers({
      shared: 'size_hint',
      mutable: 'nth by_ref all any find find_map position rposition try_fold try_for_each',
      value: `
        into_iter count last step_by chain zip map for_each filter filter_map enumerate peekable
        skip_while take_while map_while skip take scan flat_map flatten fuse inspect collect
        partition fold reduce max min max_by_key max_by min_by_key min_by rev unzip copied cloned
        cycle sum product
      `,
    }),
  ],
])

const ITERATOR_METHODS = new Set([
  ...TRAIT_METHODS.get('Iterator')!.map(([name]) => name),
  ...words('next next_back nth_back rfind rfold peek'),
])

export function isIteratorMethod(name: string): boolean {
  return ITERATOR_METHODS.has(name)
}

export function isFunctionTrait(trait: Trait): boolean {
  return trait === 'Fn' || trait === 'FnMut' || trait === 'FnOnce'
}
