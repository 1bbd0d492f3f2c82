import { CrowdError } from '../../base/errors.js';
import { lineAt, quote } from './source.js';

const STRING = String.raw`"[^"\\\0-\x1f]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[^"\\\0-\x1f]*)*"`;
const LITERAL = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null`;

/** Where invalid JSON first goes wrong. Each engine words its own error differently, and many give no place. */
function offsetOfFault(text: string): number {
  const tokens = new RegExp(`([ \t\n]*)(${STRING}|${LITERAL}|[{}[\\],:])?`, 'y');
  // Most of a level is lists of numbers, which are much quicker to pass over in runs.
  const numbers = /(?:[ \t\n]*(?:0|[1-9]\d*),){1,4096}/y;
  const closers: string[] = [];
  // The kinds of token that may come next: k for a key, v for a value, or the punctuation itself.
  for (let expected = 'v'; ;) {
    numbers.lastIndex = tokens.lastIndex;
    if (expected === 'v' && closers.at(-1) === ']' && numbers.test(text)) {
      tokens.lastIndex = numbers.lastIndex;
      continue;
    }
    const { 1: blanks, 2: token = '?', index } = tokens.exec(text)!;
    const kind = token[0] === '"' && expected.includes('k') ? 'k' : /^[}\],:?]/.test(token) ? token : 'v';
    if (!expected.includes(kind)) return index + blanks.length;
    if (token === '{' || token === '[') {
      closers.push(token === '{' ? '}' : ']');
      expected = token === '{' ? 'k}' : 'v]';
    } else if (kind === 'k') {
      expected = ':';
    } else if (kind === ':' || kind === ',') {
      expected = kind === ',' && closers.at(-1) === '}' ? 'k' : 'v';
    } else {
      if (kind !== 'v') closers.pop();
      expected = closers.length ? `,${closers.at(-1)}` : '';
    }
  }
}

export function parseJson(text: string, file: string): unknown {
  const json = text.trimStart();
  try {
    return JSON.parse(json);
  } catch {
    const offset = offsetOfFault(json);
    const rest = json.slice(offset);
    const isCutShort = !rest || (json[0] === '{' && /^("[^"\n]*|[\w.+-]*)$/.test(rest));
    const cause = isCutShort
      ? 'the JSON ends early; it may be truncated'
      : `invalid JSON at ${quote(rest.slice(0, 20))}`;
    throw new CrowdError(`${file}, line ${lineAt(text, text.length - rest.length)}: ${cause}`);
  }
}
