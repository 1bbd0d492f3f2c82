import { crc32, gzipSync } from 'node:zlib';
import { createWorld, getAllEntities } from 'bitecs';
import { expect, test } from 'vitest';
import { CrowdActor, CrowdError } from '../../src/index.js';
import { type Sections, unpack } from '../../src/save/container.js';
import { begin, grounds, play } from './story.js';
import { edited } from './support.js';

const bytes = play(begin({}, {}, 5), 2, 0, 150).save();
const restore = (input: unknown) => CrowdActor.restore(input as Uint8Array, { grounds });
const withByte = (at: number, value: number) => bytes.map((byte, k) => (k === at ? value : byte));

test('has the documented header', () => {
  const file = Buffer.from(bytes);
  expect(file.toString('latin1', 0, 8)).toBe('\x89CRW\r\n\x1a\n');
  expect([8, 12, 16].map((at) => file.readUInt32LE(at))).toEqual([1, file.length, crc32(file.subarray(20))]);
  expect(JSON.parse(file.toString('utf8', 24, 24 + file.readUInt32LE(20))).agents.x.$array).toBe('Float64Array');
});

test('reads an ArrayBuffer and a Buffer at an odd offset, and keeps neither', () => {
  const hash = restore(bytes).hash();
  expect(restore(bytes.slice().buffer).hash()).toBe(hash);
  const odd = Buffer.concat([Buffer.alloc(3), bytes]).subarray(3);
  const crowd = restore(odd);
  odd.fill(0);
  expect(crowd.hash()).toBe(hash);
});

test('refuses a save cut off anywhere', () => {
  for (let length = 0; length < bytes.length; length += length < 40 ? 1 : 97)
    expect(() => restore(bytes.subarray(0, length))).toThrow('truncated');
});

test('refuses a flipped bit anywhere', () => {
  for (let at = 0; at < bytes.length; at += at < 40 ? 1 : 61)
    expect(() => restore(withByte(at, bytes[at] ^ (1 << (at % 8))))).toThrow(at >> 2 === 2 ? 'version' : 'corrupted');
});

test.each<[string, () => unknown, string | RegExp]>([
  ['a newer version', () => withByte(8, 2), /version 2, newer/],
  ['a newer section', () => edited(bytes, (sections) => (sections.vehicles = {})), /newer.*"vehicles"/],
  ['bytes after its end', () => Buffer.concat([bytes, Buffer.from('\n')]), '1 bytes follow'],
  ['more than 1 GiB', () => new Uint8Array(2 ** 30 + 1), 'limit of 1 GiB'],
  ['a gzipped save', () => gzipSync(bytes), 'compressed'],
  ['a save that went through text', () => Buffer.from(Buffer.from(bytes).toString()), 'stored as text'],
  ['a string', () => 'save', 'bytes must be'],
])('refuses %s by name', (_, input, message) => {
  expect(() => restore(input())).toThrow(CrowdError);
  expect(() => restore(input())).toThrow(message);
});

test.each<[string, (sections: Sections) => unknown]>([
  ['agents.x', ({ agents }) => (agents.x as Float64Array).fill(NaN)],
  ['agents.id', ({ agents }) => (agents.id as Int32Array).fill(3)],
  ['agents.radius', ({ agents }) => (agents.radius as Float32Array).fill(0)],
  ['orders.agentOrder', ({ orders }) => (orders.agentOrder as Int32Array).fill(999)],
  ['walls.blockCorners', ({ walls }) => ((walls.blockCorners as Int32Array)[0] = 64_000)],
  ['teams.rules', ({ teams }) => (teams.rules = [[0, 1, 'fight']])],
  ['config.speed', ({ config }) => Object.assign(config.written as object, { speed: null })],
  ['engine.navigation', ({ engine }) => (engine.navigation = new Uint8Array(3))],
])('names an impossible %s under a good checksum', (name, edit) => {
  expect(() => restore(edited(bytes, edit))).toThrow(name);
});

test('whichever field is missing, a load works or is refused and changes nothing', () => {
  const crowd = play(begin({}, {}, 4), 5, 0, 20);
  const own = crowd.save();
  let refused = 0;
  for (const [name, section] of Object.entries(unpack(bytes))) {
    for (const key of Object.keys(section)) {
      try {
        crowd.load(edited(bytes, (sections) => delete sections[name][key]));
      } catch (error) {
        refused++;
        expect(error, `${name}.${key}`).toBeInstanceOf(CrowdError);
        expect(Buffer.compare(crowd.save(), own), `${name}.${key}`).toBe(0);
        continue;
      }
      crowd.simTick(0.1);
      crowd.load(own);
      own.set(crowd.save());
    }
  }
  expect(refused).toBeGreaterThan(60);
});

test('a refused restore leaves nothing in the world', () => {
  const world = createWorld();
  expect(() => CrowdActor.restore(bytes, { world })).toThrow('grounds');
  const Position = { x: new Float32Array(9), y: new Float32Array(9) };
  expect(() => CrowdActor.restore(bytes, { world, grounds, Position })).toThrow('too short');
  expect(getAllEntities(world)).toHaveLength(0);
});

test('refuses other axes or another scale, unknown options and a disposed crowd', () => {
  expect(() => new CrowdActor({}, { unitScale: 0.01 }).load(bytes, { grounds })).toThrow('unitScale 1');
  expect(() => CrowdActor.restore(bytes, { grounds, upAxis: 'y' })).toThrow('upAxis z');
  expect(() => CrowdActor.restore(bytes, { ground: grounds } as never)).toThrow('"ground"');
  const crowd = restore(bytes);
  crowd.dispose();
  for (const call of [() => crowd.save(), () => crowd.hash(), () => crowd.load(bytes)])
    expect(call).toThrow('disposed');
});
