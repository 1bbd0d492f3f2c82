// Code in a binary of its own that works in a unit's memory, so that only the games which need it bundle it.
import { type PackedBinary, type Unit, unpack } from './unit.js';

/** Makes a binary import a shared memory: the flags of the import's limits go from "has a maximum" to "shared" too. */
export function forSharedMemory(binary: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const entry = new TextEncoder().encode('\x03env\x06memory\x02\x01');
  const at = binary.findIndex((_, start) => entry.every((byte, k) => binary[start + k] === byte));
  binary[at + entry.length - 1] = 0x03;
  return binary;
}

/** One serves every crowd. */
export class Annex<Code> {
  /** For an ordinary memory, and for a shared one. */
  private readonly modules: WebAssembly.Module[] = [];
  /** By the unit's own code, which is replaced with its memory and its imports. Weak, as an instance keeps its memory alive. */
  private readonly instances = new WeakMap<object, Code>();

  constructor(private readonly packed: PackedBinary) {}

  /** Good for as long as the unit's `code` is. A released unit's code refuses every call. */
  in(unit: Unit<object>): Code {
    return unit.memory ? (this.instances.get(unit.code) ?? this.instantiate(unit)) : (unit.code as Code);
  }

  /** It may import what the unit does, and the unit's own functions as `host`. */
  private instantiate({ memory, imports, code: host }: Unit<object>): Code {
    const isShared = !((memory!.buffer as ArrayBufferLike) instanceof ArrayBuffer);
    const module = (this.modules[Number(isShared)] ??= new WebAssembly.Module(
      isShared ? forSharedMemory(unpack(this.packed)) : unpack(this.packed),
    ));
    const code = new WebAssembly.Instance(module, { env: { memory: memory! }, host: { ...host }, ...imports })
      .exports as Code;
    this.instances.set(host, code);
    return code;
  }
}
