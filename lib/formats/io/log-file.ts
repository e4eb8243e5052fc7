import { closeSync, fstatSync, openSync, readSync } from "node:fs";

const WINDOW_BYTES = 2 ** 20;
const HEAD_BYTES = 2 ** 16;
const PAGE_BYTES = 2 ** 13;

/** What the caller knows of a file that its bytes do not say. */
export interface FileFacts {
  /** What `digestOfFile` gave before the file grew, so that it stays one run. */
  identity?: string;
  /** By run, the `fingerprintOf` each sample that is stored already. A reader may pass over those. */
  stored?: Map<string, Set<string>>;
  /** This is only the start of a longer file, as for a preview, so its last record is dropped. */
  isStart?: boolean;
  /** The caller can undo its work and read again, so a reader may save a pass by guessing, and throw `WrongGuess`. */
  mayGuess?: boolean;
}

interface Window {
  start: number;
  bytes: Buffer;
  /** Where it is filled again in place. */
  memory?: Buffer;
}

/** A file read by ranges. Reads block, so a server does this in a worker thread. */
export class LogFile {
  readonly size: number;
  readonly #descriptor: number;
  readonly #kept: Window = { start: 0, bytes: Buffer.alloc(0) };
  readonly #passing: Window = { ...this.#kept, memory: Buffer.alloc(0) };
  #position = 0;
  #head?: string;

  /** `name` is what the user calls the file, with any folders that they gave. */
  constructor(
    readonly path: string,
    readonly name: string,
    readonly known: FileFacts = {},
  ) {
    this.#descriptor = openSync(path, "r");
    this.size = fstatSync(this.#descriptor).size;
  }

  /** The first 64 KB as text, for recognising the format. */
  get head(): string {
    return (this.#head ??= new TextDecoder().decode(this.read(0, HEAD_BYTES)));
  }

  /** How far the last read reached, from 0 to 1. */
  get progress(): number {
    return this.size === 0 ? 1 : this.#position / this.size;
  }

  /** Shorter where the file ends first. Neighbouring reads share one system call. */
  read(start: number, end: number): Buffer {
    return this.#readThrough(this.#kept, start, end);
  }

  /** As `read`, but the next peek overwrites the bytes. New memory for a whole file costs more than parsing it. */
  peek(start: number, end: number): Buffer {
    return this.#readThrough(this.#passing, start, end);
  }

  #readThrough(window: Window, start: number, end: number): Buffer {
    this.#position = Math.min(end, this.size);
    const windowEnd = window.start + window.bytes.length;
    if (start < window.start || this.#position > windowEnd) {
      // Reading far ahead pays only for a reader that keeps going through the file in order.
      const isOnward = start >= window.start && start <= windowEnd + HEAD_BYTES;
      const ahead = Math.min(Math.max(isOnward ? 2 * window.bytes.length : 0, PAGE_BYTES), WINDOW_BYTES, this.size);
      const length = Math.max(this.#position - start, ahead);
      const memory = window.memory && window.memory.length >= length ? window.memory : Buffer.allocUnsafe(length);
      window.memory &&= memory;
      window.bytes = memory.subarray(0, readSync(this.#descriptor, memory, 0, length, start));
      window.start = start;
    }
    return window.bytes.subarray(start - window.start, this.#position - window.start);
  }

  /** For reads that jump about, where filling the window each time would cost more than the read. */
  readApart(start: number, end: number): Buffer {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.subarray(0, readSync(this.#descriptor, bytes, 0, bytes.length, start));
  }

  /** For a reader that reads apart, and so knows better how far it is. */
  reach(position: number): void {
    this.#position = position;
  }

  *chunks(from = 0, to = this.size): Generator<Buffer> {
    const end = Math.min(to, this.size);
    for (let start = from; start < end; start += WINDOW_BYTES)
      yield this.read(start, Math.min(start + WINDOW_BYTES, end));
  }

  /** Each is a `peek`. */
  *passingChunks(): Generator<Buffer> {
    for (let start = 0; start < this.size; start += WINDOW_BYTES) yield this.peek(start, start + WINDOW_BYTES);
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
