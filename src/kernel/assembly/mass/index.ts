export { carry, carryInStores, uncarry } from './carry';
export { lookAround } from './turns';
