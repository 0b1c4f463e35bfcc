import plants from './plants.mjs'

export default {
  repository: 'jellyfin/jellyfin-web',
  commit: 'f330b7bc8b6fc9c0d937659919fa82a9564e2ec0',
  code: ['src/*.ts', 'src/*.tsx', 'src/*.js'],
  plants,
}
