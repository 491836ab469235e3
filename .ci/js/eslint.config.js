import js from '@eslint/js'

// A plugin has these globals, and neither Node's nor a browser's.
const globals = { AbortController: 'readonly', TextEncoder: 'readonly', crypto: 'readonly', h: 'readonly' }

export default [
  js.configs.recommended,
  {
    languageOptions: { globals },
    rules: { eqeqeq: 'error', 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
]
