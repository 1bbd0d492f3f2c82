import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, it } from 'vitest';
import { FIGURES } from '../../scripts/pictures/figures.js';
import { CONFIG_SCHEMA, type ConfigRule } from '../../src/index.js';
import { REPOSITORY } from '../package/project.js';
import { FENCE, PAGES, readPage } from './pages.js';

const MEBIBYTE = 1024 * 1024;
const proseOf = (page: string) => readPage(page).replace(FENCE, '');
const linksOf = (page: string) =>
  Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g), ([, path, anchor]) => ({
    target: path ? posix.join(posix.dirname(page), path) : page,
    anchor,
  }));

/** As GitHub makes them from the headings. */
const anchorsOf = (page: string) =>
  Array.from(proseOf(page).matchAll(/^#+ (.*)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/\]\(.*?\)|[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function show(value: unknown) {
  if (typeof value === 'number') return value >= MEBIBYTE ? `${value / MEBIBYTE} MiB` : String(value);
  return typeof value === 'string' ? `\`'${value}'\`` : `\`${value}\``;
}

function showRange(rule: ConfigRule) {
  if (rule.type === 'boolean') return '';
  if (rule.type === 'enum') return rule.values.map(show).join(', ');
  if (rule.type === 'string' || rule.min === -Infinity) return 'Any';
  return rule.max === Infinity ? `${show(rule.min)} or more` : `${show(rule.min)} to ${show(rule.max)}`;
}

it('the config tables give every key, default and range of CONFIG_SCHEMA', () => {
  const documented = Array.from(readPage('docs/config.md').matchAll(/^\| (`.*)\|$/gm), ([, row]) =>
    row
      .split('|', 3)
      .map((cell) => cell.trim())
      .join(' | '),
  );
  const actual = Object.entries(CONFIG_SCHEMA).map(([key, rule]) =>
    [`\`${key}\`${'scaled' in rule && rule.scaled ? ' †' : ''}`, show(rule.default), showRange(rule)].join(' | '),
  );
  expect(documented.sort()).toEqual(actual.sort());
});

it.each(PAGES)('the links of %s lead somewhere', (page) => {
  const broken = linksOf(page).filter(
    ({ target, anchor }) => !existsSync(join(REPOSITORY, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

it.each(PAGES)('%s opens by saying what it is for', (page) => {
  expect(readPage(page)).toMatch(/^# .+\n\n[^#|\n](?!``)/);
});

it('every picture that the script draws is in the repository, and on a page', () => {
  const linked = PAGES.flatMap(linksOf).map(({ target }) => target);
  expect(Object.keys(FIGURES).filter((name) => !linked.includes(`docs/pictures/${name}.svg`))).toEqual([]);
});

it('the README links every page', () => {
  const linked = linksOf('README.md').map(({ target }) => target);
  expect(PAGES.slice(1).filter((page) => !linked.includes(page))).toEqual([]);
});
