import { RoomWord } from '../../kernel/generated/layout.js';
import { entryWords, recordWords, type SavedGraph } from './roomGraph.js';

/**
 * A graph with numbers that do not depend on the edits which led to it, so that equal crowds give equal saves.
 * `name` is called first, to look up the new numbers of some rooms. The graph holds those and all that they lead to.
 */
export function renumbered(
  { words, isExact }: SavedGraph,
  name: (numberOf: (room: number) => number) => void,
): SavedGraph {
  const made = new Int32Array(words.length);
  /** By old number: the word after the room's new record, or 0. */
  const ends = new Int32Array(words.length);
  const record = recordWords(isExact);
  let count = 0;
  let end = 0;
  const numberOf = (room: number): number => {
    if (ends[room] > 0) return ends[room] - record;
    const number = end;
    count++;
    for (let at = room; at < room + record; at++) made[end++] = words[at];
    made[number + RoomWord.firstNeighbour] = ends[room] = end;
    for (let at = words[room + RoomWord.firstNeighbour]; at < words[room + RoomWord.endNeighbour]; at++)
      made[end++] = words[at];
    made[number + RoomWord.endNeighbour] = end;
    return number;
  };
  name(numberOf);
  for (let at = 0; at < end;) {
    const next = made[at + RoomWord.endNeighbour];
    for (at += record; at < next; at += entryWords(isExact)) made[at] = numberOf(made[at]);
  }
  return { count, isExact, words: made.subarray(0, end) };
}
