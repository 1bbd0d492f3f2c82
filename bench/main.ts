import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { artifactPath } from '../scenes/trails.js';
import { LEVELS_FOLDER, hasLevels } from './levels.js';
import { Bench, type Section } from './section.js';
import { SECTIONS } from './sections/index.js';

function chooseSections(names: string[]): Section[] {
  if (names.length === 0) return SECTIONS.filter(({ onRequest }) => !onRequest);
  const unknown = names.filter((name) => !SECTIONS.some((section) => section.name === name));
  if (unknown.length === 0) return SECTIONS.filter(({ name }) => names.includes(name));

  console.error(`There is no section called ${unknown.join(' or ')}. Usage: npm run bench -- [section ...]\n`);
  for (const { name, title, onRequest } of SECTIONS) {
    console.error(`  ${name.padEnd(12)} ${title}${onRequest ? ' (only when named)' : ''}`);
  }
  return process.exit(2);
}

const names = process.argv.slice(2);
const sections = chooseSections(names);
const machine = { node: process.version, cpu: cpus()[0]?.model, cores: cpus().length };
console.log(`Node ${machine.node}, ${machine.cores} × ${machine.cpu}. D(n) is DetourCrowd's tick on cross n.`);

const bench = new Bench();
const { report } = bench;
for (const section of sections) {
  report.begin(section.name, section.title);
  try {
    if (!section.needsLevels || hasLevels()) await section.run(bench);
    else report.note('skipped', `no level files at ${LEVELS_FOLDER} (set CROWD_DATA)`);
  } catch (error) {
    report.failure(error);
  }
}

const path = artifactPath(`${['bench', ...names].join('-')}.json`);
writeFileSync(path, JSON.stringify({ machine, rows: report.rows }, null, 2));
const targets = report.rows.filter(({ target }) => target);
const missed = targets.filter(({ met }) => !met);
console.log(`\n${targets.length - missed.length} of ${targets.length} targets met. Figures are in ${path}`);
for (const { label, text, target } of missed) console.log(`  MISSED ${label}: ${text}, target ${target}`);
if (missed.length > 0) process.exitCode = 1;
