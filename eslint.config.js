import js from '@eslint/js';
import ts from 'typescript-eslint';

const SIMULATION = [
  'kernel',
  'level',
  'routing',
  'formation',
  'agents',
  'orders',
  'mass',
  'components',
  'crowd',
  'systems',
];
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
