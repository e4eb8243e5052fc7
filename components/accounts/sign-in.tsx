"use client";

import type { ReactNode } from "react";
import type { Session } from "@/lib/api/accounts";
import { call } from "@/lib/api/client";
import { Notice } from "../ui/feedback";
import { Field, Input } from "../ui/form";
import { AuthCard, signOut, SingleSignOnButton, SubmitForm } from "./auth-card";

export function SignIn({
  session,
  next,
  hasFailed,
}: {
  session: Session;
  next: string;
  hasFailed: boolean;
}): ReactNode {
  if (session.user) {
    return (
      <AuthCard title="No project yet">
        <p className="text-muted">
          You are signed in as {session.user.email}, but belong to no project. Open the link of an invitation.
        </p>
        <SubmitForm action="Sign out" submit={signOut} next="/sign-in" />
      </AuthCard>
    );
  }
  return (
    <AuthCard title="Sign in to Evalens">
      {hasFailed && (
        <Notice tone="bad">
          Single sign-on did not succeed. It needs an invitation, and an address that has no password here.
        </Notice>
      )}
      <SubmitForm
        action="Sign in"
        next={next}
        submit={(field) => call("POST /api/v1/session", { email: field("email"), password: field("password") })}
      >
        <Field label="Email">
          <Input name="email" type="email" autoComplete="username" required autoFocus />
        </Field>
        <Field label="Password">
          <Input name="password" type="password" autoComplete="current-password" required />
        </Field>
      </SubmitForm>
      {session.hasSingleSignOn && <SingleSignOnButton next={next} />}
      <p className="text-xs text-faint">
        No account, or forgot your password? Ask an admin for a link. The first admin’s is printed when the server
        starts.
      </p>
    </AuthCard>
  );
}
