import { visit } from 'jsonc-parser';
import { CrowdError } from '../../base/errors.js';
import { quote } from './source.js';

/** Each engine words the error of `JSON.parse` differently, and many give no place, so a second parser finds it. */
function throwFirstFault(text: string, file: string): void {
  const onError = (_code: unknown, offset: number, _length: number, linesAbove: number): never => {
    const rest = text.slice(offset);
    const isCutShort = !rest || (/^\s*{/.test(text) && /^("[^"\n]*|[\w.+-]*)$/.test(rest));
    const cause = isCutShort
      ? 'the JSON ends early; it may be truncated'
      : `invalid JSON at ${quote(rest.slice(0, 20))}`;
    throw new CrowdError(`${file}, line ${linesAbove + 1}: ${cause}`);
  };
  visit(text, { onError }, { disallowComments: true });
}

export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text.trimStart());
  } catch (cause) {
    try {
      throwFirstFault(text, file);
    } catch (fault) {
      if (fault instanceof CrowdError) throw fault;
    }
    throw new CrowdError(`${file}: invalid JSON, nested too deeply to say where`, { cause });
  }
}
