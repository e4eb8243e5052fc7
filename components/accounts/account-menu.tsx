"use client";

import { Check, ChevronsUpDown, Folder, KeyRound, LogOut, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Session } from "@/lib/api/accounts";
import { call } from "@/lib/api/client";
import { projectCookie } from "@/lib/model/project-cookie";
import { Dialog } from "../ui/dialog";
import { Field, Input } from "../ui/form";
import { Menu, MenuItem, MenuSeparator } from "../ui/menu";
import { NewPasswordField, signOut, SubmitForm } from "./auth-card";

function chooseProject(id: string): void {
  document.cookie = projectCookie(id);
}

export function AccountMenu({ session: { user, projects, projectId } }: { session: Session }): ReactNode {
  const [open, setOpen] = useState<"project" | "password" | null>(null);
  const current = projects.find(({ id }) => id === projectId);
  if (!user || !current) return null;
  const trigger = (
    <button
      aria-label={`Project and account: ${current.name}`}
      title={current.name}
      className="flex h-7 shrink-0 items-center gap-2 rounded-md border bg-canvas px-[7px] font-medium hover:bg-hover"
    >
      <span className="flex-1 truncate text-left max-xl:hidden">{current.name}</span>
      <ChevronsUpDown className="size-[15px] shrink-0 text-faint" />
    </button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        {projects.map(({ id, name, role }) => (
          <MenuItem
            key={id}
            icon={id === projectId ? Check : Folder}
            onSelect={() => {
              chooseProject(id);
              location.assign("/experiments");
            }}
          >
            {name} <span className="ml-auto pl-3 text-xs text-faint">{role}</span>
          </MenuItem>
        ))}
        {current.role === "admin" && (
          <MenuItem icon={Plus} onSelect={() => setOpen("project")}>
            New project
          </MenuItem>
        )}
        <MenuSeparator />
        <MenuItem icon={KeyRound} onSelect={() => setOpen("password")}>
          Change password
        </MenuItem>
        <MenuItem icon={LogOut} onSelect={() => void signOut().then(() => location.assign("/sign-in"))}>
          Sign out of {user.email}
        </MenuItem>
      </Menu>
      {open === "project" && (
        <Dialog title="New project" className="max-w-sm" onClose={() => setOpen(null)}>
          <SubmitForm
            action="Create"
            next="/experiments"
            submit={async (field) => chooseProject((await call("POST /api/v1/projects", { name: field("name") })).id)}
          >
            <Field label="Name">
              <Input name="name" required />
            </Field>
          </SubmitForm>
        </Dialog>
      )}
      {open === "password" && (
        <Dialog title="Change password" className="max-w-sm" onClose={() => setOpen(null)}>
          <SubmitForm
            action="Change"
            next={location.pathname}
            submit={(field) =>
              call("PUT /api/v1/session/password", {
                currentPassword: field("current"),
                newPassword: field("password"),
              })
            }
          >
            <Field label="Current password">
              <Input name="current" type="password" autoComplete="current-password" required />
            </Field>
            <NewPasswordField label="New password" />
            <p className="text-xs text-faint">This signs you out everywhere else.</p>
          </SubmitForm>
        </Dialog>
      )}
    </>
  );
}
