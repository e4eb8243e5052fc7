export const ranges = [
  { hours: 1, label: "Hour" },
  { hours: 24, label: "Day" },
  { hours: 7 * 24, label: "Week" },
  { hours: 30 * 24, label: "Month" },
];

/** In a day's chart, all that a new monitor has seen would be one point. */
export function firstRange(createdAt: string): number {
  return Date.now() - Date.parse(createdAt) < 3_000_000 ? 1 : 24;
}
