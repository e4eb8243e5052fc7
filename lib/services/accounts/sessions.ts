import * as api from "@/lib/api/accounts";
import type { Download } from "@/lib/api/endpoint";
import { db } from "@/lib/db/client";
import { UserError } from "@/lib/model/errors";
import { accountsAreOn } from "@/lib/runtime/accounts";
import { service } from "../service";
import { auth, AUTH_PATH, hasSingleSignOn, SSO } from "./auth";
import { limitSignIn } from "./rate-limits";

export function answerWith(cookies: string[], body: object = { ok: true }): Download {
  return {
    contentType: "application/json",
    body: JSON.stringify(body),
    cookies,
    headers: { "cache-control": "no-store" },
  };
}

/** better-auth's answers repeat the session's token in their body, where a script could read it. */
export function cookiesOf(response: Response, refusal: string, status = 400): string[] {
  if (response.status >= 500) throw new Error(`better-auth answered ${response.status}`);
  if (!response.ok) throw new UserError(refusal, status);
  return response.headers.getSetCookie();
}

export const getSession = service(api.getSession, async ({ user, projectId }) => {
  const memberships = user ? await db().membership.findMany({ where: { userId: user.id } }) : [];
  const roles = new Map(memberships.map((membership) => [membership.projectId, membership.role]));
  const projects = user
    ? await db().project.findMany({ where: { id: { in: [...roles.keys()] } }, orderBy: { name: "asc" } })
    : [];
  return {
    accountsAreOn: accountsAreOn(),
    hasSingleSignOn: hasSingleSignOn(),
    user: user ? { name: user.name, email: user.email } : null,
    projectId: projectId || null,
    projects: projects.map(({ id, name }) => ({ id, name, role: roles.get(id)! })),
  };
});

export const signIn = service(api.signIn, async ({ headers }, body) => {
  const { api } = await auth();
  await limitSignIn(headers, body.email);
  return answerWith(
    cookiesOf(await api.signInEmail({ body, asResponse: true }), "That email and password do not match.", 401),
  );
});

export const signOut = service(api.signOut, async ({ headers = new Headers() }) =>
  answerWith((await (await auth()).api.signOut({ headers, asResponse: true })).headers.getSetCookie()),
);

export const changePassword = service(api.changePassword, async ({ user, headers }, passwords) => {
  if (!user) throw new UserError("Sign in first.", 401);
  await limitSignIn(headers, user.email);
  const body = { ...passwords, revokeOtherSessions: true };
  return answerWith(
    cookiesOf(
      await (await auth()).api.changePassword({ body, headers, asResponse: true }),
      "That is not your current password.",
    ),
  );
});

export const startSingleSignOn = service(api.startSingleSignOn, async ({ headers }, { next }) => {
  if (!hasSingleSignOn()) throw new UserError("Single sign-on is not set up.", 409);
  await limitSignIn(headers);
  const body = { provider: SSO, callbackURL: next, errorCallbackURL: "/sign-in" };
  const response = await (await auth({ withProvider: true })).api.signInSocial({ body, asResponse: true });
  const cookies = cookiesOf(response, "The single sign-on provider does not answer.", 502);
  return answerWith(cookies, { url: (await response.json()).url });
});

export const finishSingleSignOn = service(api.finishSingleSignOn, async ({ origin, headers }, answer) => {
  if (!hasSingleSignOn()) throw new UserError("Single sign-on is not set up.", 409);
  const request = new Request(`${origin}${AUTH_PATH}/callback/${SSO}?${new URLSearchParams(answer)}`, { headers });
  const response = await (await auth({ withProvider: true })).handler(request);
  return {
    ...answerWith(response.headers.getSetCookie()),
    headers: { location: response.headers.get("location") ?? "/sign-in" },
  };
});
