export { parse } from 'svelte/compiler'
