import * as api from "@/lib/api/accounts";
import { recordChange } from "@/lib/db/accounts/audit-log";
import { db, lockName, transaction } from "@/lib/db/client";
import type { Invitation } from "@/lib/db/generated/client";
import { DEFAULT_PROJECT_ID } from "@/lib/db/projects";
import { NotFoundError, UserError } from "@/lib/model/errors";
import { newId } from "@/lib/model/id";
import { projectCookie } from "@/lib/model/project-cookie";
import { service } from "../service";
import { auth } from "./auth";
import { claimLocalWork } from "./claim-local-work";
import { hashOf, newSecret } from "./credentials";
import { limitSignIn } from "./rate-limits";
import { answerWith, cookiesOf } from "./sessions";

const VALID_MS = 7 * 24 * 60 * 60_000;
export const spent = (): UserError => new UserError("This link has been used or has expired. Ask for a new one.", 404);

async function createInvitation(
  data: Pick<Invitation, "projectId" | "email" | "role">,
): Promise<{ id: string; path: string }> {
  const [id, token] = [newId(), newSecret()];
  await db().invitation.create({
    data: { ...data, id, tokenHash: hashOf(token), expiresAt: new Date(Date.now() + VALID_MS) },
  });
  return { id, path: `/join/${token}` };
}

/** The link's path, for as long as nobody has joined. Each server that starts makes one, and the first use ends them all. */
export async function inviteFirstAdmin(): Promise<string | undefined> {
  if ((await db().membership.count()) > 0) return undefined;
  return (await createInvitation({ projectId: DEFAULT_PROJECT_ID, email: null, role: "admin" })).path;
}

export const invite = service(api.invite, async ({ projectId, origin }, { email, role }) => {
  if ((await db().membership.count({ where: { projectId, user: { email } } })) > 0)
    throw new UserError(`${email} is a member already.`, 409);
  await db().invitation.deleteMany({ where: { projectId, email } });
  const { id, path } = await createInvitation({ projectId, email, role });
  return { id, url: origin + path };
});

export const withdrawInvitation = service(api.withdrawInvitation, async ({ projectId }, { id }) => {
  if ((await db().invitation.deleteMany({ where: { id, projectId } })).count === 0)
    throw new NotFoundError("The invitation");
  return { ok: true };
});

async function findInvitation(token: string): Promise<Invitation | null> {
  const invitation = await db().invitation.findFirst({
    where: { tokenHash: hashOf(token), expiresAt: { gt: new Date() } },
  });
  return invitation?.email === null && (await db().membership.count()) > 0 ? null : invitation;
}

export const getInvitation = service(api.getInvitation, async (_, { token }) => {
  const invitation = await findInvitation(token);
  if (!invitation) return { invitation };
  const { email, role, projectId } = invitation;
  const { name: project } = await db().project.findUniqueOrThrow({ where: { id: projectId } });
  return {
    invitation: {
      project,
      role,
      email,
      hasAccount: email !== null && (await db().user.count({ where: { email } })) > 0,
    },
  };
});

/** Only the link makes a member, never an equal address: whoever may invite can make an account with any address. */
export const join = service(api.join, async ({ user: signedIn, headers }, { token, account }) => {
  const { api } = await auth();
  await limitSignIn(headers);
  const invitation = await findInvitation(token);
  if (!invitation) throw spent();
  const email = account?.email ?? signedIn?.email;
  if (!email) throw new UserError("Sign in, or make an account.", 401);
  if ((invitation.email ?? email) !== email) throw new UserError(`This invitation is for ${invitation.email}.`, 403);
  const cookies = account
    ? cookiesOf(
        await api.signUpEmail({ body: account, asResponse: true }),
        `${email} has an account already. Sign in, and open this link again.`,
        409,
      )
    : [];

  const { projectId, role } = invitation;
  await transaction(async () => {
    await lockName("invitations");
    if (!(await findInvitation(token))) throw spent();
    await db().invitation.deleteMany({ where: { OR: [{ id: invitation.id }, { email: null }] } });
    const { id: userId } = await db().user.findUniqueOrThrow({ where: { email } });
    await db().membership.createMany({ data: { projectId, userId, role }, skipDuplicates: true });
    if (invitation.email === null) await claimLocalWork(email);
    await recordChange(projectId, email, "Join the project", { role });
  });
  return answerWith([...cookies, projectCookie(projectId)]);
});
