export { carry, carryInStores, uncarry } from './carry';
export { clipCarries, listDue, shift } from './scans';
export { lookAround } from './turns';
