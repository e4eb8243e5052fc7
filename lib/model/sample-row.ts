import type { Score } from "./score";
import type { Usage } from "./usage";

export type Codec = "none" | "deflate" | "zstd";

/** Compressed bytes. Entries of a zip are kept as they came, since compressing them again costs more than parsing. */
export interface Packed {
  codec: Codec;
  bytes: Uint8Array;
  /** Of the unpacked bytes. */
  size: number;
  crc32: number;
}

export type Scalar = string | number | boolean | null;

/** Dotted keys, with long values shortened. */
export type FlatMetadata = Record<string, Scalar | Scalar[]>;

/** What is sorted, filtered and listed of a sample. */
export interface SampleFacts {
  key: string;
  epoch: number;
  revision: string;
  inputPreview: string;
  targetPreview: string;
  outputPreview: string;
  errorPreview: string | null;
  inputLength: number;
  outputLength: number;
  usage: Usage[];
  startedAtMs?: number;
  durationMs?: number;
  stopReason?: string;
  limit?: string;
  tools: string[];
  toolErrors: number;
  conversationId?: string;
  metadata: FlatMetadata;
  scores: Pick<Score, "name" | "status" | "value" | "label">[];
}

/** A sample, ready to store. */
export interface SampleRow extends SampleFacts {
  source: Packed;
  /** Case-folded, as UTF-8. */
  searchText: Uint8Array;
  /**
   * For a run that arrives in parts and does not number its epochs. A record of a key that the run already has is a
   * copy if this is equal, and else that key's next epoch.
   */
  recordId?: string;
}

/** Begins the id of a record that was saved while it was being made. The next record of its key replaces it. */
export const UNFINISHED = "unfinished:";
