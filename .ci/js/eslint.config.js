import js from '@eslint/js'

// A plugin has these globals, and neither Node's nor a browser's.
const names = ['AbortController', 'TextDecoder', 'TextEncoder', 'WebAssembly', 'crypto', 'h', 'performance']
const globals = Object.fromEntries(names.map((name) => [name, 'readonly']))

export default [
  js.configs.recommended,
  {
    languageOptions: { globals },
    rules: { eqeqeq: 'error', 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  {
    files: ['internal/host/plugin/testdata/*.js'],
    languageOptions: { globals: { console: 'readonly', process: 'readonly', setImmediate: 'readonly' } },
  },
  { files: ['internal/deploy/marketplace/*.js'], languageOptions: { globals: { document: 'readonly' } } },
  // tsc knows the browser's names.
  { files: ['internal/editor/page/*.js'], rules: { 'no-undef': 'off' } },
]
