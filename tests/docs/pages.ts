import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from '../package/project.js';

const manual = readdirSync(join(REPOSITORY, 'docs')).filter((name) => name.endsWith('.md'));

/** Paths from the repository's root. */
export const PAGES = ['README.md', ...manual.map((name) => `docs/${name}`)];

export const readPage = (page: string) => readFileSync(join(REPOSITORY, page), 'utf8').replaceAll('\r\n', '\n');

/** Captures a fenced block's indent, its info string and its code. */
export const FENCE = /^( *)```(.*)\n([^]*?)^\1```$/gm;

export interface Snippet {
  /** Where its first block starts. */
  title: string;
  /** Where to write it. A page's snippets share a folder. */
  path: string;
  runsIn: 'node' | 'browser' | undefined;
  code: string;
}

/** docs/development.md describes the fences. */
export function extractSnippets(page: string): Snippet[] {
  const text = readPage(page);
  const snippets: Snippet[] = [];
  for (const { 2: info, 3: code, index } of text.matchAll(FENCE)) {
    const [language, marker = 'node'] = info.trim().split(/\s+/);
    if (!/^(ts|typescript|js|javascript)$/.test(language)) continue;
    const line = text.slice(0, index).split('\n').length;
    const title = `${page}:${line}`;
    const folder = page.replace(/^docs\/|\.md$/g, '');
    if (marker === 'continued') snippets.at(-1)!.code += code;
    else if (marker.startsWith('file='))
      snippets.push({ title, path: `${folder}/${marker.slice(5)}`, runsIn: undefined, code });
    else if (marker === 'node' || marker === 'browser')
      snippets.push({ title, path: `${folder}/line${line}.ts`, runsIn: marker, code });
    else throw new Error(`${title}: unknown fence "${info}"`);
  }
  return snippets;
}

/** The lines that a snippet's `// →` comments say it prints. */
export const promisedLines = ({ code }: Snippet) =>
  Array.from(code.matchAll(/\/\/ → (.*)$/gm), (match) => match[1].trim());
