import { forEachWord } from "./words";

/**
 * Some words of a run of samples, each between two line breaks, and for each the samples that have it: a length in
 * bytes, then a bit for each sample or, where that is shorter, the gaps between them. Numbers are base-128 varints.
 */
export interface WordSlice {
  words: string;
  postings: Uint8Array;
}

/** From this size, Postgres keeps the postings out of the pages that a search scans. */
const SLICE_BYTES = 2100;

const bitmapBytes = (samples: number): number => Math.ceil(samples / 8);

/** The texts lie end to end in `utf8`. The most frequent words come first. */
export function indexWords({ utf8, ends }: { utf8: Uint8Array; ends: number[] }): WordSlice[] {
  const { words, samplesOf } = invert(Buffer.from(utf8.buffer, utf8.byteOffset, utf8.length), ends);
  const slices: WordSlice[] = [];
  const postings = new Uint8Array(SLICE_BYTES + 3 * ends.length + 8);
  let [text, length] = ["\n", 0];
  words.forEach((word, rank) => {
    text += `${word}\n`;
    length = writePostings(postings, length, samplesOf(rank), ends.length);
    if (length + text.length < SLICE_BYTES && rank < words.length - 1) return;
    slices.push({ words: text, postings: postings.slice(0, length) });
    [text, length] = ["\n", 0];
  });
  return slices.length > 0 ? slices : [{ words: "\n", postings: new Uint8Array() }];
}

/** A bit for each of the samples, set where one of these words holds the pattern. Slices may be joined end to end. */
export function samplesWith(pattern: string, { words, postings }: WordSlice, samples: number): Uint8Array {
  const bits = new Uint8Array(bitmapBytes(samples));
  let at = 0;
  const readNumber = (): number => {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = postings[at++]!;
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  };
  let match = words.indexOf(pattern);
  for (let start = 1, end; match >= 0; start = end + 1) {
    end = words.indexOf("\n", start);
    if (end === start) continue;
    const length = readNumber();
    const next = at + length;
    if (match < end) {
      if (length === bits.length) for (let byte = 0; byte < length; byte++) bits[byte]! |= postings[at + byte]!;
      else for (let sample = 0; at < next;) setBit(bits, 0, (sample += readNumber()));
      match = words.indexOf(pattern, end);
    }
    at = next;
  }
  return bits;
}

function setBit(bytes: Uint8Array, offset: number, bit: number): void {
  bytes[offset + (bit >> 3)]! |= 1 << (bit & 7);
}

function writePostings(bytes: Uint8Array, start: number, samples: Uint32Array, of: number): number {
  let at = start;
  const writeNumber = (value: number): void => {
    for (; value >= 128; value >>= 7) bytes[at++] = value | 128;
    bytes[at++] = value;
  };
  const gaps = samples.map((sample, index) => sample - (index > 0 ? samples[index - 1]! : 0));
  const length = gaps.reduce((sum, gap) => sum + Math.ceil((32 - Math.clz32(gap | 1)) / 7), 0);
  writeNumber(Math.min(length, bitmapBytes(of)));
  if (length < bitmapBytes(of)) {
    for (const gap of gaps) writeNumber(gap);
    return at;
  }
  bytes.fill(0, at, at + bitmapBytes(of));
  for (const sample of samples) setBit(bytes, at, sample);
  return at + bitmapBytes(of);
}

/** The distinct words, by how many samples have them, and those samples in ascending order. */
function invert(utf8: Buffer, ends: number[]): { words: string[]; samplesOf(rank: number): Uint32Array } {
  const vocabulary = new Vocabulary(utf8);
  const [counts, lastSample]: [number[], number[]] = [[], []];
  // Pages of it that are never written take no memory.
  const uses = new Uint32Array(Math.ceil(utf8.length / 2) + ends.length);
  let used = 0;
  const usedThrough = ends.map((end, sample) => {
    const offset = ends[sample - 1] ?? 0;
    forEachWord(utf8.subarray(offset, end), (from, to) => {
      const word = vocabulary.numberOf(offset + from, offset + to);
      if (word === counts.length) counts.push(0);
      else if (lastSample[word] === sample) return;
      lastSample[word] = sample;
      counts[word]!++;
      uses[used++] = word;
    });
    return used;
  });

  let total = 0;
  const next = counts.map((count) => (total += count) - count);
  const samples = new Uint32Array(used);
  for (let sample = 0, use = 0; sample < ends.length; sample++) {
    for (; use < usedThrough[sample]!; use++) samples[next[uses[use]!]!++] = sample;
  }
  const ranked = [...counts.keys()].sort((a, b) => counts[b]! - counts[a]!);
  return {
    words: ranked.map((word) => vocabulary.textOf(word)),
    samplesOf: (rank) => samples.subarray(next[ranked[rank]!]! - counts[ranked[rank]!]!, next[ranked[rank]!]),
  };
}

/** Numbers the words of a text without making a string of each, which with a `Map` would take most of the time. */
class Vocabulary {
  private readonly spans: number[] = [];
  private slots = new Int32Array(2 ** 16).fill(-1);

  constructor(private readonly utf8: Buffer) {}

  numberOf(start: number, end: number): number {
    const slot = this.slotOf(start, end);
    if (this.slots[slot]! >= 0) return this.slots[slot]!;
    const word = this.spans.push(start, end) / 2 - 1;
    this.slots[slot] = word;
    if (word * 2 > this.slots.length) {
      this.slots = new Int32Array(this.slots.length * 4).fill(-1);
      for (let each = 0; each <= word; each++) {
        this.slots[this.slotOf(this.spans[2 * each]!, this.spans[2 * each + 1]!)] = each;
      }
    }
    return word;
  }

  textOf(word: number): string {
    return this.utf8.toString("utf8", this.spans[2 * word], this.spans[2 * word + 1]);
  }

  private slotOf(start: number, end: number): number {
    const { utf8, slots, spans } = this;
    let hash = 0x811c9dc5 | 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ utf8[at]!, 0x01000193);
    for (let slot = hash ^ (hash >>> 15); ; slot++) {
      const word = slots[(slot &= slots.length - 1)]!;
      if (word < 0) return slot;
      let mine = start;
      let theirs = spans[2 * word]!;
      if (spans[2 * word + 1]! - theirs !== end - start) continue;
      while (mine < end && utf8[mine] === utf8[theirs++]) mine++;
      if (mine === end) return slot;
    }
  }
}
