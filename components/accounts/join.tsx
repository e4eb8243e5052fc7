"use client";

import type { ReactNode } from "react";
import type { Invitation, Session } from "@/lib/api/accounts";
import { call } from "@/lib/api/client";
import { ButtonLink } from "../ui/button";
import { Field, Input } from "../ui/form";
import { AuthCard, NewPasswordField, signOut, SingleSignOnButton, SpentLink, SubmitForm } from "./auth-card";

export function Join({
  token,
  invitation,
  session,
}: {
  token: string;
  invitation: Invitation | null;
  session: Session;
}): ReactNode {
  if (!invitation) return <SpentLink />;
  const { email, project, role, hasAccount } = invitation;
  const here = `/join/${token}`;
  const accept = (account?: { name: string; email: string; password: string }): Promise<unknown> =>
    call("POST /api/v1/join/{token}", { token, account });
  const isInvited = session.user && (email ?? session.user.email) === session.user.email;
  return (
    <AuthCard title={email ? "Join your team" : "Make the first admin"}>
      <p className="text-muted wrap-anywhere">
        {email
          ? `${email} is invited to the project “${project}”, as ${role === "viewer" ? "a" : "an"} ${role}.`
          : "This account will invite everyone else."}
      </p>
      {isInvited ? (
        <SubmitForm action="Join" submit={() => accept()} next="/experiments" />
      ) : session.user ? (
        <SubmitForm action={`Sign out of ${session.user.email}`} submit={signOut} next={here} />
      ) : hasAccount ? (
        <ButtonLink variant="primary" href={`/sign-in?next=${here}`}>
          Sign in to join
        </ButtonLink>
      ) : (
        <>
          <SubmitForm
            action="Create account"
            next="/experiments"
            submit={(field) => accept({ name: field("name"), email: field("email"), password: field("password") })}
          >
            <Field label="Name">
              <Input name="name" autoComplete="name" required autoFocus />
            </Field>
            <Field label="Email">
              <Input
                name="email"
                type="email"
                autoComplete="username"
                required
                defaultValue={email ?? ""}
                readOnly={email !== null}
                className="read-only:bg-subtle"
              />
            </Field>
            <NewPasswordField label="Password" />
          </SubmitForm>
          {session.hasSingleSignOn && email && <SingleSignOnButton next={here} />}
        </>
      )}
    </AuthCard>
  );
}
