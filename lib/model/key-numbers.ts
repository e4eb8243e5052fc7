import { randomInt } from "node:crypto";

const MOST_BYTES_A_UNIT = 3;
const USUAL_KEY_BYTES = 32;
/** Unknown to whoever writes a log, so that its keys cannot all be made to share a slot. */
const SEED = randomInt(2 ** 32);

/** Numbers distinct keys from 0, as they are first met. A `Map` of a large log's keys takes four times the memory. */
export class KeyNumbers {
  size = 0;
  #bytes: Buffer;
  /** Key `n` lies in `#bytes` from `#bounds[n]` to `#bounds[n + 1]`. */
  #bounds: Uint32Array;
  /** A hash table of numbers plus one, at most half full. */
  #slots: Uint32Array;

  constructor(expected = 0) {
    const capacity = 2 ** Math.ceil(Math.log2(expected + 8));
    this.#bytes = Buffer.allocUnsafe(capacity * USUAL_KEY_BYTES);
    [this.#bounds, this.#slots] = [new Uint32Array(capacity + 1), new Uint32Array(2 * capacity)];
  }

  numberOf(key: string): number {
    if (this.size * 2 === this.#slots.length) this.#grow();
    const start = this.#bounds[this.size]!;
    const room = start + key.length * MOST_BYTES_A_UNIT;
    if (room > this.#bytes.length) {
      const larger = Buffer.allocUnsafe(2 * room);
      this.#bytes.copy(larger, 0, 0, start);
      this.#bytes = larger;
    }
    const end = start + this.#bytes.write(key, start);
    const slot = this.#slotOf(start, end);
    if (this.#slots[slot] === 0) {
      this.#slots[slot] = ++this.size;
      this.#bounds[this.size] = end;
    }
    return this.#slots[slot]! - 1;
  }

  /** The slot that has these bytes' key, or else the free one that is to have it. */
  #slotOf(start: number, end: number): number {
    const [bytes, bounds, slots] = [this.#bytes, this.#bounds, this.#slots];
    let hash = SEED;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ bytes[at]!, 0x9e3779b1);
    for (let slot = hash >>> Math.clz32(slots.length - 1); ; slot = (slot + 1) % slots.length) {
      const next = slots[slot]!;
      if (next === 0) return slot;
      let [ours, theirs] = [start, bounds[next - 1]!];
      if (bounds[next]! - theirs !== end - start) continue;
      while (ours < end && bytes[ours] === bytes[theirs++]) ours++;
      if (ours === end) return slot;
    }
  }

  #grow(): void {
    const bounds = new Uint32Array(this.#slots.length + 1);
    bounds.set(this.#bounds);
    [this.#bounds, this.#slots] = [bounds, new Uint32Array(2 * this.#slots.length)];
    for (let number = 0; number < this.size; number++)
      this.#slots[this.#slotOf(bounds[number]!, bounds[number + 1]!)] = number + 1;
  }
}
