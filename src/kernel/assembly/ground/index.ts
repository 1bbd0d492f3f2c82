export { traceHeightfield } from './heightfield';
export { traceMesh } from './mesh';
