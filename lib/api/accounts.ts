import { z } from "zod";
import { done, download, endpoint, pageInput, pageOf } from "./endpoint";
import { ownPathSchema } from "./own-path";

const role = z.enum(["viewer", "editor", "admin"]);
export type Role = z.infer<typeof role>;
const scope = z.enum(["read", "write", "ingest", "guard"]);
export type KeyScope = z.infer<typeof scope>;

const plain = z
  .string()
  .regex(/^[^\0]*$/)
  .max(300);
const name = plain.trim().min(1).max(100);
const email = z.email().max(300).toLowerCase();
const newPassword = z.string().min(10, "Use at least 10 characters").max(128);
const byId = z.object({ id: plain });
const nothing = z.object({});

const sessionSchema = z.object({
  accountsAreOn: z.boolean(),
  hasSingleSignOn: z.boolean(),
  user: z.object({ name: z.string(), email: z.string() }).nullable(),
  projectId: z.string().nullable(),
  projects: z.array(z.object({ id: z.string(), name: z.string(), role })),
});
export type Session = z.infer<typeof sessionSchema>;

export const getSession = endpoint({
  route: "GET /api/v1/session",
  summary: "Who is signed in, and to which projects",
  access: "public",
  input: nothing,
  output: sessionSchema,
});
export const signIn = endpoint({
  route: "POST /api/v1/session",
  summary: "Sign in with a password",
  access: "public",
  input: z.object({ email, password: z.string().max(128) }),
  output: download,
});
export const signOut = endpoint({
  route: "DELETE /api/v1/session",
  summary: "Sign out",
  access: "public",
  input: nothing,
  output: download,
});
export const changePassword = endpoint({
  route: "PUT /api/v1/session/password",
  summary: "Change your password, and end your other sessions",
  access: "public",
  input: z.object({ currentPassword: z.string().max(128), newPassword }),
  output: download,
});
export const startSingleSignOn = endpoint({
  route: "POST /api/v1/session/sso",
  summary: "Begin single sign-on, and get the provider's `url`",
  access: "public",
  input: z.object({
    next: ownPathSchema.default("/experiments"),
  }),
  output: download,
});
export const finishSingleSignOn = endpoint({
  route: "GET /api/v1/session/callback/sso",
  summary: "Where the provider sends a person back to",
  access: "public",
  input: z.object({
    code: z.string().optional(),
    state: z.string().optional(),
    iss: z.string().optional(),
    error: z.string().optional(),
  }),
  output: download,
  status: () => 302,
});

export const createProject = endpoint({
  route: "POST /api/v1/projects",
  summary: "Create a project",
  access: "admin",
  input: z.object({ name }),
  output: byId,
});
export const renameProject = endpoint({
  route: "PATCH /api/v1/project",
  summary: "Rename the project",
  access: "admin",
  input: z.object({ name }),
  output: done,
});

const membersSchema = z.object({
  members: z.array(z.object({ id: z.string(), name: z.string(), email: z.string(), role })),
  invitations: z.array(z.object({ id: z.string(), email: z.string(), role, expiresAt: z.iso.datetime() })),
});
export type Members = z.infer<typeof membersSchema>;

export const listMembers = endpoint({
  route: "GET /api/v1/members",
  summary: "List members and open invitations",
  access: "admin",
  input: nothing,
  output: membersSchema,
});
export const changeRole = endpoint({
  route: "PATCH /api/v1/members/{id}",
  summary: "Change a member's role",
  access: "admin",
  input: byId.extend({ role }),
  output: done,
});
export const removeMember = endpoint({
  route: "DELETE /api/v1/members/{id}",
  summary: "Remove a member",
  access: "admin",
  input: byId,
  output: done,
});
export const createPasswordReset = endpoint({
  route: "POST /api/v1/members/{id}/password-reset",
  summary: "Make a link to reset a member's password",
  access: "admin",
  input: byId,
  output: z.object({ url: z.string().describe("Shown only now. It works once, for a day.") }),
});
export const getPasswordReset = endpoint({
  route: "GET /api/v1/reset-password/{token}",
  summary: "Whose password a link resets",
  access: "public",
  input: z.object({ token: plain }),
  output: z.object({ email: z.string().nullable().describe("Null once it has been used or has expired.") }),
});
export const resetPassword = endpoint({
  route: "POST /api/v1/reset-password/{token}",
  summary: "Set a new password, end the person's sessions, and sign in",
  access: "public",
  input: z.object({ token: plain, password: newPassword }),
  output: download,
});
export const invite = endpoint({
  route: "POST /api/v1/invitations",
  summary: "Invite a person",
  access: "admin",
  input: z.object({ email, role }),
  output: byId.extend({ url: z.string().describe("Shown only now. It works once, for seven days.") }),
});
export const withdrawInvitation = endpoint({
  route: "DELETE /api/v1/invitations/{id}",
  summary: "Withdraw an invitation",
  access: "admin",
  input: byId,
  output: done,
});

const invitationSchema = z.object({ project: z.string(), role, email: z.string().nullable(), hasAccount: z.boolean() });
export type Invitation = z.infer<typeof invitationSchema>;

export const getInvitation = endpoint({
  route: "GET /api/v1/join/{token}",
  summary: "What an invitation's link offers",
  access: "public",
  input: z.object({ token: plain }),
  output: z.object({ invitation: invitationSchema.nullable().describe("Null once it has been used or has expired.") }),
});
export const join = endpoint({
  route: "POST /api/v1/join/{token}",
  summary: "Accept an invitation, as the person who is signed in or with a new account",
  access: "public",
  input: z.object({ token: plain, account: z.object({ name, email, password: newPassword }).optional() }),
  output: download,
});

const keySchema = z.object({
  id: z.string(),
  name: z.string(),
  scope,
  createdBy: z.string(),
  createdAt: z.iso.datetime(),
  lastUsedAt: z.iso.datetime().nullable(),
});
export type ApiKey = z.infer<typeof keySchema>;

export const listKeys = endpoint({
  route: "GET /api/v1/keys",
  summary: "List API keys",
  access: "admin",
  input: nothing,
  output: pageOf(keySchema),
});
export const createKey = endpoint({
  route: "POST /api/v1/keys",
  summary: "Create an API key",
  access: "admin",
  input: z.object({ name, scope }),
  output: z.object({
    id: z.string().describe("The public key, for Langfuse's SDKs."),
    secret: z.string().describe("Shown only now."),
  }),
});
export const revokeKey = endpoint({
  route: "DELETE /api/v1/keys/{id}",
  summary: "Revoke an API key",
  access: "admin",
  input: byId,
  output: done,
});

export const listAuditEvents = endpoint({
  route: "GET /api/v1/audit-log",
  summary: "List the project's changes, the latest first",
  access: "admin",
  input: pageInput.extend({
    cursor: z
      .string()
      .regex(/^\d{1,9}$/)
      .optional(),
  }),
  output: pageOf(
    z.object({
      id: z.number(),
      actor: z.string(),
      action: z.string(),
      subject: z.string(),
      createdAt: z.iso.datetime(),
    }),
  ),
});
