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
  /** Weak, as an instance keeps its memory alive. */
  private readonly instances = new WeakMap<WebAssembly.Memory, Code>();

  constructor(private readonly packed: PackedBinary) {}

  /** Not to be kept, as the unit's memory may be replaced. A released unit's code refuses every call. */
  in({ memory, code }: Unit<unknown>): Code {
    return memory ? (this.instances.get(memory) ?? this.instantiate(memory)) : (code as Code);
  }

  private instantiate(memory: WebAssembly.Memory): Code {
    const isShared = !((memory.buffer as ArrayBufferLike) instanceof ArrayBuffer);
    const module = (this.modules[Number(isShared)] ??= new WebAssembly.Module(
      isShared ? forSharedMemory(unpack(this.packed)) : unpack(this.packed),
    ));
    const code = new WebAssembly.Instance(module, { env: { memory } }).exports as Code;
    this.instances.set(memory, code);
    return code;
  }
}
