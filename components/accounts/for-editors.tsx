"use client";

import { use, type ReactNode } from "react";
import { SessionContext } from "./session-context";

/** Spares a viewer the buttons that the server would refuse. */
export function ForEditors({ children, instead }: { children: ReactNode; instead?: ReactNode }): ReactNode {
  const session = use(SessionContext);
  return session?.projects.find(({ id }) => id === session.projectId)?.role === "viewer" ? instead : children;
}
