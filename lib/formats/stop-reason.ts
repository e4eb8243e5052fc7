/** Providers have two names for a reply that met its limit on tokens. */
export function toStopReason(written: unknown): string | undefined {
  return written === "length" ? "max_tokens" : typeof written === "string" ? written : undefined;
}
