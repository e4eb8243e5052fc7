import { crc32, inflateRawSync } from "node:zlib";
import type { Packed } from "@/lib/model/sample-row";
import { singleton } from "@/lib/model/singleton";

// Left unbundled, as it finds its WebAssembly file beside its own source.
const { compressUsingDict, createCCtx, decompress, init } = await import(
  /* turbopackIgnore: true */ "@bokuweb/zstd-wasm"
);

// Initialising the module a second time would replace its memory under a running caller.
await singleton("zstd", init);

export type { Packed };

/** One for all records. `node:zlib` sets up one for each, which makes an import slower. */
const context = singleton("zstd context", createCCtx);
const noDictionary = new Uint8Array();
const scratch = Buffer.allocUnsafe(2 ** 20);
const MOST_BYTES_A_UNIT = 3;

export function pack(text: string): Packed {
  const fits = text.length * MOST_BYTES_A_UNIT <= scratch.length;
  const bytes = fits ? scratch.subarray(0, scratch.write(text)) : Buffer.from(text);
  const packed = compressUsingDict(context, bytes, noDictionary, 1);
  return { codec: "zstd", bytes: packed, size: bytes.length, crc32: crc32(bytes) };
}

/** What `pack` would give, but for the bytes. */
export function measure(source: string | Packed): Pick<Packed, "size" | "crc32"> {
  return typeof source === "string" ? { size: Buffer.byteLength(source), crc32: crc32(source) } : source;
}

export function unpack(packed: Packed): Buffer {
  const bytes = unpackBytes(packed);
  if (bytes.length !== packed.size || crc32(bytes) !== packed.crc32) throw new Error("its checksum does not match");
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The library sizes its output by the first frame. This one states no size, so ours holds, for any number of frames. */
const emptyFrame = Buffer.from("28b52ffd0000010000", "hex");

function unpackBytes({ codec, bytes, size }: Packed): Uint8Array {
  if (codec === "none") return bytes;
  if (codec === "zstd") return decompress(Buffer.concat([emptyFrame, bytes]), { defaultHeapSize: size });
  return inflateRawSync(bytes, { maxOutputLength: Math.max(size, 1), chunkSize: Math.max(size + 1, 64) });
}
