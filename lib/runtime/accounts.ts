/** The address that people use, without a closing slash. */
export function publicUrl(): string | undefined {
  return process.env.EVALENS_PUBLIC_URL ? new URL(process.env.EVALENS_PUBLIC_URL).origin : undefined;
}

/** Nothing turns accounts off. */
export function accountsAreOn(): boolean {
  return Boolean(process.env.EVALENS_PUBLIC_URL || process.env.EVALENS_ACCOUNTS);
}

export function turnAccountsOn(): void {
  process.env.EVALENS_ACCOUNTS = "1";
}

/** Set by the launcher on every request, over whatever the client sent. */
export const requestHeaders = { address: "x-evalens-address", path: "x-evalens-path" };
