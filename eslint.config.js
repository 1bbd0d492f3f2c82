import js from '@eslint/js';
import ts from 'typescript-eslint';

/** Folders of src, from the top down. docs/architecture.md says what each layer is for. */
const LAYERS = [
  ['render'],
  ['actor'],
  ['api', 'debug'],
  ['commands', 'systems'],
  ['save'],
  ['components', 'crowd', 'mass', 'orders', 'walls'],
  ['formation', 'geometry', 'ground', 'kernel', 'maps', 'math', 'navigation', 'threads'],
];

/** Forbids `folders` to import from those `above`. Algorithms may name the plain containers of walls. */
function below(folders, above) {
  const group = [...above.map((folder) => `**/${folder}/*`), '!**/walls/tileSet.js', '!**/walls/wallGrid.js'];
  const message = 'Imports point one way: see docs/architecture.md.';
  return {
    files: folders.map((folder) => `src/${folder}/**`),
    rules: { 'no-restricted-imports': ['error', { patterns: [{ group, message }] }] },
  };
}

const SIMULATION = ['systems', 'navigation', 'formation', 'orders', 'walls', 'kernel', 'crowd', 'ground', 'mass'];
const ENGINE_DEPENDENT = ['random', 'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'pow', 'exp', 'log', 'hypot'];

export default ts.config(
  { ignores: ['**/dist', 'dist-demo', 'artifacts', 'src/kernel/generated'] },
  js.configs.recommended,
  ...ts.configs.recommended,
  { rules: { 'no-undef': 'off' } },
  { files: ['tests/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  {
    files: ['src/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  ...LAYERS.slice(1).map((folders, k) => below(folders, LAYERS.slice(0, k + 1).flat())),
  {
    files: SIMULATION.map((folder) => `src/${folder}/**`),
    rules: {
      'no-restricted-properties': [
        'error',
        ...ENGINE_DEPENDENT.map((property) => ({ object: 'Math', property, message: 'Engines differ on its result.' })),
      ],
    },
  },
);
