/**
 * Empties large arrays that will never be read again, with all that shares their memory. Left to the collector, each
 * 64 MB of them would cost a pass over the server's whole heap.
 */
export function releaseBytes(arrays: Uint8Array[]): void {
  const buffers = new Set(arrays.map(({ buffer }) => buffer as ArrayBuffer));
  // Small buffers are slices of one that all of Node shares.
  structuredClone(null, { transfer: [...buffers].filter(({ byteLength }) => byteLength > 2 * Buffer.poolSize) });
}
