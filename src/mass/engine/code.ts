import { Annex } from '../../kernel/annex.js';
import { MASS_BINARY } from '../../kernel/generated/binary.js';

/** The functions of kernel/assembly/mass. A carry takes at most a `BLOCK`, and `lookAround` a `BATCH`. */
interface MassCode {
  /** These two return how many agents they got through × 2¹⁶ + the length of their list. */
  carry(from: number, to: number, cellQuanta: number): number;
  carryInStores(from: number, to: number, cellQuanta: number): number;
  uncarry(agent: number): void;
  listDue(from: number, to: number, beat: number): number;
  clipCarries(count: number): void;
  shift(agent: number, toX: number, toY: number): void;
  lookAround(from: number, to: number, players: number, cellQuanta: number): void;
}

export const massCode: Annex<MassCode> = new Annex(MASS_BINARY);
