import inflate from 'tiny-inflate';
import { mapKeys, type NumberArray } from '../base/collections.js';
import { CrowdError } from '../base/errors.js';
import type { ArraySpec } from './arraySpec.js';

export const PAGE_BYTES = 65536;
export const MAX_PAGES = 32768;

type Specs = Record<string, ArraySpec>;
export type Views<S extends Specs> = { -readonly [Name in keyof S]: InstanceType<S[Name]['Type']> };

/** A named run of arrays of one length. The header holds the address of each, in their order from `firstWord` on. */
export class Arena<S extends Specs = Specs> {
  length = 0;
  /** Growth replaces them. The object is made whole at once, so that engines give it a fast fixed shape. */
  readonly views: Views<S>;
  arrays: NumberArray[] = [];

  /** Only the first `kept` values of each array are copied when the memory is arranged afresh. Scratch keeps none. */
  constructor(
    readonly specs: S,
    readonly firstWord: number,
    public kept = Infinity,
  ) {
    this.views = { ...mapKeys(Object.keys(specs), (name) => new specs[name].Type(0)) } as Views<S>;
  }
}

/** Bytes for an array that may be read 32 values past its end. An odd number of cache lines keeps arrays off one cache set. */
function strideOf({ Type, width = 1 }: ArraySpec, length: number): number {
  return (Math.ceil(((length * width + 32) * Type.BYTES_PER_ELEMENT) / 64) | 1) * 64;
}

/** A WebAssembly binary as the package holds it: a DEFLATE stream in base64, the length that this inflates to, and its part of that. */
export type PackedBinary = readonly [base64: string, length: number, start: number, end: number];

export function unpack([base64, length, start, end]: PackedBinary): Uint8Array<ArrayBuffer> {
  const deflated = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  return inflate(deflated, new Uint8Array(length)).slice(start, end);
}

/** By binary. A module holds no state, so all crowds share one, and the engine's optimised code with it. */
const modules = new Map<PackedBinary, WebAssembly.Module>();

/** A WebAssembly instance and its memory: a header, and arenas after it. Neither exists until the first `reserve`. */
export class Unit<Code> {
  memory: WebAssembly.Memory | undefined = undefined;
  code!: Code;
  /** The whole memory, which starts with the header. */
  words = new Int32Array(0);
  params = new Float32Array(0);
  doubles = new Float64Array(0);
  /** The functions of another unit that this one calls. */
  imports: WebAssembly.Imports = {};
  onInstantiated: (() => void) | undefined = undefined;
  onArranged: (() => void) | undefined = undefined;
  private module: WebAssembly.Module | undefined = undefined;
  private isReleased = false;

  constructor(
    private readonly packed: PackedBinary,
    private readonly headerBytes: number,
    readonly arenas: Arena[],
  ) {}

  get binary(): Uint8Array<ArrayBuffer> {
    return unpack(this.packed);
  }

  /** Makes the arenas at least this long, in their order. Replaces every view if one has to grow. */
  reserve(...lengths: number[]): void {
    if (this.memory && this.arenas.every((arena, k) => arena.length >= lengths[k])) return;
    this.arrange(this.arenas.map((arena, k) => Math.max(arena.length, lengths[k])));
  }

  instantiate(): void {
    if (!modules.has(this.packed)) modules.set(this.packed, new WebAssembly.Module(this.binary));
    this.module ??= modules.get(this.packed)!;
    this.code = new WebAssembly.Instance(this.module, { env: { memory: this.memory! }, ...this.imports })
      .exports as Code;
    this.onInstantiated?.();
  }

  /** Lets go of the memory for good: a browser has address space for only about a hundred, however small they are. */
  release(): void {
    for (const arena of this.arenas) {
      Object.assign(arena.views, new Arena(arena.specs, arena.firstWord).views);
      Object.assign(arena, { length: 0, arrays: [] });
    }
    this.words = new Int32Array(0);
    this.params = new Float32Array(0);
    this.doubles = new Float64Array(0);
    this.memory = this.module = undefined;
    this.imports = {};
    // A call whose callback disposed of the crowd may still be running.
    this.code = new Proxy({}, { get: () => refuseReleased }) as Code;
    this.isReleased = true;
  }

  /** Lays the arenas out at these lengths. `target` may be a shared memory, with the module that imports one. */
  arrange(lengths: number[], target = this.memory, module = this.module): void {
    if (this.isReleased) refuseReleased();
    let end = this.headerBytes;
    const arrays = this.arenas.flatMap((arena, k) =>
      Object.entries(arena.specs).map(([name, spec], place) => {
        const address = end;
        end += strideOf(spec, lengths[k]);
        return { arena, name, spec, word: arena.firstWord + place, address, length: lengths[k] * (spec.width ?? 1) };
      }),
    );
    const memory = memoryOf(Math.ceil(end / PAGE_BYTES), target);
    const words = new Int32Array(memory.buffer);
    words.set(this.words.subarray(0, this.headerBytes >> 2));
    // Arrays only grow, so within one memory they move up, last first, without overwriting each other.
    for (const { arena, name, spec, word, address, length } of arrays.reverse()) {
      const before: NumberArray = arena.views[name];
      const view = (arena.views[name] = new spec.Type(memory.buffer, address, length));
      words[word] = address;
      if (arena.kept === 0) continue;
      view.set(before.subarray(0, arena.kept));
      if (spec.initial || memory === this.memory) view.fill(spec.initial ?? 0, before.length);
    }
    this.arenas.forEach((arena, k) => Object.assign(arena, { length: lengths[k], arrays: Object.values(arena.views) }));
    this.words = words;
    this.params = new Float32Array(memory.buffer);
    this.doubles = new Float64Array(memory.buffer);
    this.onArranged?.();
    if (memory === this.memory) return;
    this.memory = memory;
    this.module = module;
    this.instantiate();
  }
}

function refuseReleased(): never {
  throw new CrowdError('The crowd has been disposed');
}

/**
 * A shared memory grows in place. Any other is replaced, as growing it would detach its buffer: that empties the arrays
 * which a game holds, and makes V8 check every use of any typed array in the process.
 */
function memoryOf(pages: number, current: WebAssembly.Memory | undefined): WebAssembly.Memory {
  try {
    if (!current || (current.buffer as ArrayBufferLike) instanceof ArrayBuffer)
      return new WebAssembly.Memory({ initial: pages, maximum: pages });
    current.grow(Math.max(pages - current.buffer.byteLength / PAGE_BYTES, 0));
    return current;
  } catch (cause) {
    throw new CrowdError(
      `There is no memory for the crowd's ${pages * PAGE_BYTES} bytes: dispose of any crowds that are no longer needed`,
      { cause },
    );
  }
}
