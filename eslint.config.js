import js from '@eslint/js';
import ts from 'typescript-eslint';

/** Forbids `files` to import from the layers above them. */
function below(files, layers) {
  const group = layers.map((layer) => `**/${layer}/**`);
  const message = 'Imports point one way: render → actor → systems → algorithms and components.';
  return { files, rules: { 'no-restricted-imports': ['error', { patterns: [{ group, message }] }] } };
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
  below(['src/actor/**'], ['render']),
  below(['src/{systems,api}/**'], ['render', 'actor']),
  below(
    ['src/{components,crowd,formation,geometry,ground,kernel,maps,math,navigation,orders,walls}/**'],
    ['render', 'actor', 'api', 'systems'],
  ),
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
