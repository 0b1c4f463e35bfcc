export { createProcessor } from '@mdx-js/mdx'
