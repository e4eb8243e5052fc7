import { z } from "zod";
import * as api from "@/lib/api/accounts";
import { recordChange } from "@/lib/db/accounts/audit-log";
import { db, transaction } from "@/lib/db/client";
import type { User } from "@/lib/db/generated/client";
import { NotFoundError, UserError } from "@/lib/model/errors";
import { service } from "../service";
import { auth } from "./auth";
import { hashOf, newSecret } from "./credentials";
import { spent } from "./invitations";
import { limitSignIn } from "./rate-limits";
import { answerWith, cookiesOf } from "./sessions";

const VALID_MS = 24 * 60 * 60_000;
const withPassword = { providerId: "credential" };
/** Without an admin, the link was made by the command. */
const resetSchema = z.object({ userId: z.string(), adminId: z.string().optional() });

/** One for each person, so that a new link ends the last. */
const resetId = (userId: string): string => `reset:${userId}`;

/** Returns the link's path. */
export async function createReset({ id: userId, email }: User, adminId?: string): Promise<string> {
  if ((await db().account.count({ where: { userId, ...withPassword } })) === 0)
    throw new UserError(`${email} uses single sign-on, and has no password here.`, 409);
  const [id, token, now] = [resetId(userId), newSecret(), new Date()];
  const reset = {
    identifier: hashOf(token),
    value: JSON.stringify({ userId, adminId }),
    expiresAt: new Date(now.getTime() + VALID_MS),
    createdAt: now,
    updatedAt: now,
  };
  await db().verification.upsert({ where: { id }, create: { id, ...reset }, update: reset });
  return `/reset-password/${token}`;
}

/** Whoever holds the link becomes that person, so it must lead into no project where its maker is not an admin. */
async function isAdminOver(adminId: string, userId: string): Promise<boolean> {
  const ruled = await db().membership.findMany({ where: { userId: adminId, role: "admin" } });
  const beyond = { userId, projectId: { notIn: ruled.map(({ projectId }) => projectId) } };
  return (await db().membership.count({ where: beyond })) === 0;
}

export const createPasswordReset = service(api.createPasswordReset, async ({ projectId, origin, user }, { id }) => {
  const member = await db().user.findFirst({ where: { id, memberships: { some: { projectId } } } });
  if (!member || !user) throw new NotFoundError("The member");
  if (!(await isAdminOver(user.id, id))) {
    throw new UserError(
      `${member.email} is also in a project where you are no admin. Whoever runs the server can use evalens reset-password.`,
      403,
    );
  }
  return { url: origin + (await createReset(member, user.id)) };
});

async function ownerOf(token: string): Promise<User | null> {
  const reset = await db().verification.findFirst({
    where: { identifier: hashOf(token), expiresAt: { gt: new Date() } },
  });
  if (!reset) return null;
  const { userId, adminId } = resetSchema.parse(JSON.parse(reset.value));
  if (adminId && !(await isAdminOver(adminId, userId))) return null;
  return db().user.findUnique({ where: { id: userId } });
}

export const getPasswordReset = service(api.getPasswordReset, async (_, { token }) => ({
  email: (await ownerOf(token))?.email ?? null,
}));

export const resetPassword = service(api.resetPassword, async ({ headers }, { token, password }) => {
  const { api, $context } = await auth();
  await limitSignIn(headers);
  const owner = await ownerOf(token);
  if (!owner) throw spent();
  const { id: userId, email } = owner;
  const hashed = await (await $context).password.hash(password);
  await transaction(async () => {
    const used = await db().verification.deleteMany({ where: { id: resetId(userId), identifier: hashOf(token) } });
    if (used.count === 0) throw spent();
    await db().account.updateMany({ where: { userId, ...withPassword }, data: { password: hashed } });
    await db().session.deleteMany({ where: { userId } });
    for (const { projectId } of await db().membership.findMany({ where: { userId } }))
      await recordChange(projectId, email, "Set a new password through a link", {});
  });
  const signedIn = await api.signInEmail({ body: { email, password }, asResponse: true });
  return answerWith(cookiesOf(signedIn, "Your password is set. Sign in with it."));
});
