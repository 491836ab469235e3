import js from '@eslint/js'

// A plugin has these globals, and neither Node's nor a browser's.
const names = ['AbortController', 'TextDecoder', 'TextEncoder', 'crypto', 'h']
const globals = Object.fromEntries(names.map((name) => [name, 'readonly']))

export default [
  js.configs.recommended,
  {
    languageOptions: { globals },
    rules: { eqeqeq: 'error', 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  {
    files: ['**/testdata/*.js'],
    languageOptions: { globals: { Buffer: 'readonly', console: 'readonly', process: 'readonly', setImmediate: 'readonly' } },
  },
  // tsc knows the names of the browser and of Node.js.
  { files: ['internal/agent/**/*.js', 'internal/deploy/marketplace/*.js', 'internal/editor/page/*.js'], rules: { 'no-undef': 'off' } },
]
