import js from '@eslint/js'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig, includeIgnoreFile } from 'eslint/config'
import { resolve } from 'node:path'
import typescript from 'typescript-eslint'
import { importCycles } from './scripts/import-cycles.js'
import { importDirection } from './scripts/import-direction.js'

export default defineConfig(
  includeIgnoreFile(resolve(import.meta.dirname, '.gitignore')),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-explicit-any': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  // AssemblyScript's == is already strict.
  { files: ['src/kernel/assembly/**'], rules: { eqeqeq: 'off' } },
  {
    files: ['**/*.js'],
    languageOptions: {
      globals: { console: 'readonly', process: 'readonly', Buffer: 'readonly', URL: 'readonly' },
    },
  },
  {
    files: ['**/*.tsx', 'src/{react,inspector,testing}/**/*.ts', 'stories/**/*.ts'],
    extends: [reactHooks.configs.flat.recommended],
    // Changing three's objects in place is how react-three-fiber is meant to be used.
    rules: { 'react-hooks/immutability': 'off' },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    plugins: { sinew: { rules: { 'import-direction': importDirection, 'import-cycles': importCycles } } },
    rules: {
      'sinew/import-direction': 'error',
      'sinew/import-cycles': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'StaticBlock, Literal[regex.pattern=/\\(\\?<[=!]/], Literal[regex.flags=/v/]',
          message: 'Safari 16.0 cannot parse this, and would not load the module.',
        },
      ],
    },
  },
  {
    files: ['src/{kernel,core,formats}/**/*.ts'],
    rules: {
      'no-restricted-globals': [
        'error',
        'window',
        'document',
        'navigator',
        'DOMParser',
        'Image',
        'ImageData',
      ],
    },
  },
)
