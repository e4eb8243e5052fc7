import type { ComponentProps, ReactNode } from "react";
import type { Role } from "@/lib/api/accounts";
import { Select } from "../ui/form";

export const roleNames = { viewer: "Viewer", editor: "Editor", admin: "Admin" } satisfies Record<Role, string>;

export const ROLES_EXPLAINED =
  "Viewers read. Editors also import, grade and edit. Admins also set models, policy, members and keys.";

export function RoleSelect(props: ComponentProps<"select">): ReactNode {
  return (
    <Select {...props}>
      {Object.entries(roleNames).map(([role, name]) => (
        <option key={role} value={role}>
          {name}
        </option>
      ))}
    </Select>
  );
}
