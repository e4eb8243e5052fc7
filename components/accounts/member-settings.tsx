"use client";

import { Ellipsis, KeyRound, Pencil, Plus, UserMinus } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Members, Role } from "@/lib/api/accounts";
import { useAction } from "../data/use-api";
import { Button, IconButton } from "../ui/button";
import { ConfirmDialog } from "../ui/dialog";
import { Field, Input } from "../ui/form";
import { FormDialog } from "../ui/form-dialog";
import { Menu, MenuItem } from "../ui/menu";
import { Section } from "../ui/page";
import { Time } from "../ui/time";
import { roleNames, ROLES_EXPLAINED, RoleSelect } from "./roles";
import { SecretDialog } from "./secret-dialog";
import { SettingsTable } from "./settings-table";

type Member = Members["members"][number];

const emailCell = ({ email }: { email: string }): ReactNode => <div className="min-w-24 wrap-anywhere">{email}</div>;

export function MemberSettings({ project, members, invitations }: Members & { project: string }): ReactNode {
  const [open, setOpen] = useState<"invite" | "rename">();
  const [removing, setRemoving] = useState<Member>();
  const changeRole = useAction("PATCH /api/v1/members/{id}");
  const remove = useAction("DELETE /api/v1/members/{id}", { onSuccess: () => setRemoving(undefined) });
  const reset = useAction("POST /api/v1/members/{id}/password-reset");
  const withdraw = useAction("DELETE /api/v1/invitations/{id}");
  const buttons = (
    <>
      <Button icon={Pencil} onClick={() => setOpen("rename")}>
        Rename project
      </Button>
      <Button variant="primary" icon={Plus} onClick={() => setOpen("invite")}>
        Invite
      </Button>
    </>
  );
  return (
    <>
      <Section title={`Members of “${project}”`} actions={buttons}>
        <SettingsTable
          label="Members"
          rows={members}
          columns={{
            Name: ({ name }) => <span className="font-medium">{name}</span>,
            Email: emailCell,
            Role: ({ id, email, role }) => (
              <RoleSelect
                aria-label={`Role of ${email}`}
                className="w-24"
                value={role}
                onChange={({ target }) => changeRole.mutate({ id, role: target.value as Role })}
              />
            ),
          }}
          actions={(member) => (
            <Menu trigger={<IconButton size="sm" icon={Ellipsis} label={`Actions for ${member.email}`} />}>
              <MenuItem icon={KeyRound} onSelect={() => reset.mutate({ id: member.id })}>
                Reset password
              </MenuItem>
              <MenuItem icon={UserMinus} danger onSelect={() => setRemoving(member)}>
                Remove from project
              </MenuItem>
            </Menu>
          )}
        />
        <p className="text-xs text-faint">{ROLES_EXPLAINED}</p>
      </Section>
      {invitations.length > 0 && (
        <Section title="Invited" note="For a new link, invite the same address again.">
          <SettingsTable
            label="Invitations"
            rows={invitations}
            columns={{
              Email: emailCell,
              Role: ({ role }) => roleNames[role],
              Expires: ({ expiresAt }) => <Time value={expiresAt} />,
            }}
            actions={({ id }) => (
              <Button size="sm" variant="ghost" onClick={() => withdraw.mutate({ id })}>
                Withdraw
              </Button>
            )}
          />
        </Section>
      )}
      {open === "invite" && <InviteDialog onClose={() => setOpen(undefined)} />}
      {open === "rename" && <RenameDialog project={project} onClose={() => setOpen(undefined)} />}
      {reset.data && (
        <SecretDialog
          title="Send this link"
          secrets={{ "Link to a new password": reset.data.url }}
          onClose={reset.reset}
        >
          It lets {members.find(({ id }) => id === reset.variables.id)?.email} choose a new password, once, within a
          day.
        </SecretDialog>
      )}
      {removing && (
        <ConfirmDialog
          title={`Remove ${removing.name}?`}
          action="Remove"
          busy={remove.isPending}
          onConfirm={() => remove.mutate({ id: removing.id })}
          onClose={() => setRemoving(undefined)}
        >
          {removing.email} loses access to {project} at once. Their labels stay, and so do any API keys that they made.
        </ConfirmDialog>
      )}
    </>
  );
}

function InviteDialog({ onClose }: { onClose(): void }): ReactNode {
  const invite = useAction("POST /api/v1/invitations", { showsError: true });
  return invite.data ? (
    <SecretDialog title="Send this link" secrets={{ Invitation: invite.data.url }} onClose={onClose}>
      Evalens sends no mail. The link lets {invite.variables.email} join, once, within seven days.
    </SecretDialog>
  ) : (
    <FormDialog
      title="Invite a person"
      action="Make a link"
      state={invite}
      onSubmit={(text) => invite.mutate({ email: text("email"), role: text("role") as Role })}
      onClose={onClose}
    >
      <Field label="Email">
        <Input name="email" type="email" required />
      </Field>
      <Field label="Role" hint={ROLES_EXPLAINED}>
        <RoleSelect name="role" />
      </Field>
    </FormDialog>
  );
}

function RenameDialog({ project, onClose }: { project: string; onClose(): void }): ReactNode {
  const rename = useAction("PATCH /api/v1/project", { showsError: true, onSuccess: onClose });
  return (
    <FormDialog
      title="Rename project"
      action="Rename"
      state={rename}
      onSubmit={(text) => rename.mutate({ name: text("name") })}
      onClose={onClose}
    >
      <Field label="Name">
        <Input name="name" required defaultValue={project} />
      </Field>
    </FormDialog>
  );
}
