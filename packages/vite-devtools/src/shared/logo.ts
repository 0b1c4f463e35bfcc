/** A sage leaf, on a grid of 24. */
export const LEAF = 'M5 19C3 10 9 4 20 4c0 11-6 17-15 15ZM3 21 14 10'

const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="#4fae7f" fill-opacity=".25" stroke="#4fae7f" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"><path d="${LEAF}"/></svg>`

export const LOGO_URL = `data:image/svg+xml,${encodeURIComponent(svg)}`
