/** The start of a hash tells as much as all of it. */
const isHash = (key: string): boolean => /^[0-9a-f-]{16,}$/.test(key);
const HASH_START = 9;

/** A sample's key for a column. Long keys are mostly paths, which differ at both ends. */
export function shortKey(key: string): string {
  return isHash(key) ? key : key.replace(/^(.{14}).{3,}(.{8})$/su, "$1…$2") || "(no id)";
}

/** In pixels, with the cell's padding. */
export function keyColumnWidth(rows: { key: string }[]): number {
  const lengths = rows.slice(0, 60).map(({ key }) => (isHash(key) ? HASH_START : shortKey(key).length));
  return Math.max(Math.max(0, ...lengths) * 7.5 + 24, 76);
}
