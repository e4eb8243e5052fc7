import type { KeyScope } from "@/lib/api/accounts";
import type { Access } from "@/lib/api/endpoint";
import { LOCAL_USER } from "@/lib/db/accounts/local-work";
import { DEFAULT_PROJECT_ID } from "@/lib/db/projects";
import { UserError } from "@/lib/model/errors";
import { accountsAreOn, publicUrl } from "@/lib/runtime/accounts";
import { findKeyHolder, findSignedIn } from "./accounts/credentials";
import { noticeAccounts } from "./accounts/notice-accounts";

/** Who is asking. Every service reads and writes within `projectId` alone. */
export interface Caller {
  projectId: string;
  /** For the record of who did what. */
  name: string;
  may: Access[];
  /** Whether the request came from a page of the app, rather than from a program. */
  viaPage: boolean;
  /** Where links in answers point. */
  origin: string;
  /** With accounts, the person who is signed in, or else the API key. */
  user?: { id: string; name: string; email: string };
  key?: { id: string; scope: KeyScope };
  /** The request's, for signing in and out. */
  headers?: Headers;
  /** This call is a step of another service, which has been let in, counted and recorded already. */
  isNested?: boolean;
}

/** Evalens itself, in background work and commands. */
export function systemCaller(projectId = DEFAULT_PROJECT_ID): Caller {
  return { projectId, name: "Evalens", may: ["read", "write", "admin"], viaPage: false, origin: "" };
}

/** Without accounts, whoever can reach the server on loopback is its one user. With them, a stranger may do nothing. */
export async function identifyCaller(headers: Headers): Promise<Caller> {
  const authorization = headers.get("authorization");
  const viaPage = headers.get("sec-fetch-site") === "same-origin" && authorization === null;
  const origin = publicUrl() ?? `http://${headers.get("host")}`;
  if (!accountsAreOn()) await noticeAccounts();
  if (!accountsAreOn()) return { ...systemCaller(), name: LOCAL_USER, viaPage, origin };
  const known = authorization === null ? await findSignedIn(headers) : await findKeyHolder(authorization);
  return { projectId: "", name: "", may: [], ...known, viaPage: viaPage && known !== undefined, origin, headers };
}

export const ingestRoutes = /^\w+ \/(v1\/(traces|logs)$|api\/public\/)/;
export const guardRoutes = /^POST \/api\/v1\/guard\/runs/;
const routesOfScope: Partial<Record<KeyScope, RegExp>> = { ingest: ingestRoutes, guard: guardRoutes };

export function authorize({ may, user, key, isNested }: Caller, access: Access, route = ""): void {
  if (access === "public") return;
  if (may.length === 0 && !user)
    throw new UserError("Sign in, or send a valid API key. Commands take it from EVALENS_API_KEY.", 401);
  const isInScope = isNested || (key && routesOfScope[key.scope])?.test(route) !== false;
  if (may.includes(access) && isInScope) return;
  if (key && access === "admin") throw new UserError("No API key can do this. An admin can, in the app.", 403);
  if (key) throw new UserError(`This key's scope, ${key.scope}, does not allow this.`, 403);
  throw new UserError(
    `You are not allowed to do this. It takes the role of ${{ read: "viewer", write: "editor", admin: "admin" }[access]}.`,
    403,
  );
}
