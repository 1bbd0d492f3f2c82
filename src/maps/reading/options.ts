import { CrowdError } from '../../base/errors.js';
import { quote, readText, type LevelSource } from './source.js';

/** Fetches a file that a level refers to. The path has forward slashes and is relative to the level's own file. */
export type LoadFile = (path: string) => LevelSource | undefined | Promise<LevelSource | undefined>;

export const listNames = (names: string[]): string => [...new Set(names)].map(quote).join(', ') || 'none';

/** For each option, what it must be in words, and the test of that. */
export type OptionRules = Record<string, readonly [string, (value: unknown) => boolean]>;

export const isString = (value: unknown): boolean => typeof value === 'string';
export const isListOf = (value: unknown, isItem: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.length > 0 && value.every(isItem);
export const LOAD_RULE = ['a function', (value: unknown): boolean => typeof value === 'function'] as const;

export function checkOptions(options: unknown, rules: OptionRules): void {
  if (typeof options !== 'object' || !options || Array.isArray(options)) {
    throw new CrowdError(`options must be an object, not ${quote(options)}`);
  }
  for (const [key, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, key)) {
      throw new CrowdError(`unknown option ${quote(key)}; the options are ${listNames(Object.keys(rules))}`);
    }
    const [expected, isValid] = rules[key];
    if (value !== undefined && !isValid(value))
      throw new CrowdError(`options.${key} must be ${expected}, not ${quote(value)}`);
  }
}

/** The path of a file that the file at `from` refers to as `reference`. */
export function resolvePath(reference: string, from = ''): string {
  const path = reference.replaceAll('\\', '/');
  if (/^(\/|[a-z][\w+.-]*:)/i.test(path)) return path;
  const parts = from.split('/').slice(0, -1);
  for (const part of path.split('/')) {
    if (part === '..' && parts.length && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** `file` names what is loaded in errors, path included. */
export async function loadText(load: LoadFile | undefined, path: string, file: string): Promise<string> {
  if (!load) throw new CrowdError(`${file} is a separate file; pass the "load" option to fetch it`);
  let source: LevelSource | undefined;
  try {
    source = await load(path);
  } catch (cause) {
    throw new CrowdError(`${file} could not be loaded: ${cause instanceof Error ? cause.message : quote(cause)}`, {
      cause,
    });
  }
  if (source === undefined || source === null)
    throw new CrowdError(`${file} could not be loaded: "load" did not find it`);
  return readText(source, file);
}
