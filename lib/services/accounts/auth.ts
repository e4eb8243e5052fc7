import { connection, db } from "@/lib/db/client";
import { UserError } from "@/lib/model/errors";
import { singleton } from "@/lib/model/singleton";
import { accountsAreOn, publicUrl } from "@/lib/runtime/accounts";
import { log } from "@/lib/runtime/log";
import { derivedKey } from "@/lib/runtime/secret";

export const AUTH_PATH = "/api/v1/session";
export const SSO = "sso";
const SESSION_SECONDS = 30 * 24 * 60 * 60;

/** The provider must know the address to send people back to. */
export function hasSingleSignOn(): boolean {
  return Boolean(process.env.EVALENS_OIDC_ISSUER && publicUrl());
}

/**
 * better-auth, loaded only once it is needed. Its own routes are not served: the services call it. With a provider it
 * does nothing until that has answered, so passwords and sessions have an instance without one.
 */
export function auth({ withProvider = false } = {}): ReturnType<typeof createAuth> {
  if (!accountsAreOn()) throw new UserError("Accounts are off. Set EVALENS_PUBLIC_URL to turn them on.", 409);
  const made = singleton(`auth:${withProvider}`, () => new WeakMap<object, ReturnType<typeof createAuth>>());
  return made.get(connection()) ?? made.set(connection(), createAuth(withProvider)).get(connection())!;
}

async function createAuth(withProvider: boolean) {
  const { betterAuth } = await import(/* turbopackIgnore: true */ "better-auth/minimal");
  const { prismaAdapter } = await import(/* turbopackIgnore: true */ "better-auth/adapters/prisma");
  const { genericOAuth } = await import(/* turbopackIgnore: true */ "better-auth/plugins/generic-oauth");
  const provider = {
    providerId: SSO,
    discoveryUrl: `${process.env.EVALENS_OIDC_ISSUER?.replace(/\/$/, "")}/.well-known/openid-configuration`,
    clientId: process.env.EVALENS_OIDC_CLIENT_ID ?? "",
    clientSecret: process.env.EVALENS_OIDC_CLIENT_SECRET,
    scopes: ["openid", "email", "profile"],
    pkce: true,
  };
  const isInvited = async (email: string): Promise<boolean> =>
    (await db().invitation.count({ where: { email: email.toLowerCase(), expiresAt: { gt: new Date() } } })) > 0;
  return betterAuth({
    baseURL: publicUrl() ?? "http://localhost",
    basePath: AUTH_PATH,
    secret: derivedKey("evalens sessions"),
    database: prismaAdapter(connection().prisma, { provider: "postgresql" }),
    emailAndPassword: { enabled: true, minPasswordLength: 10 },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    // No address is verified here, so an equal address proves nothing about who holds an account.
    account: { accountLinking: { enabled: false }, encryptOAuthTokens: true },
    // A password account is made only through an invitation's link, which `join` has checked.
    databaseHooks: {
      user: {
        create: { before: async ({ email }, context) => context?.path === "/sign-up/email" || isInvited(email) },
      },
    },
    plugins: [genericOAuth({ config: withProvider ? [provider] : [] })],
    advanced: { cookiePrefix: "evalens", useSecureCookies: publicUrl()?.startsWith("https:") ?? false },
    onAPIError: { errorURL: "/sign-in" },
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    logger: { log: (level, message) => log[level === "error" ? "warn" : "debug"](message) },
  });
}
