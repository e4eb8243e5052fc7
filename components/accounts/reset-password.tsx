"use client";

import type { ReactNode } from "react";
import { call } from "@/lib/api/client";
import { Field, Input } from "../ui/form";
import { AuthCard, NewPasswordField, SpentLink, SubmitForm } from "./auth-card";

export function ResetPassword({ token, email }: { token: string; email: string | null }): ReactNode {
  if (!email) return <SpentLink />;
  return (
    <AuthCard title="Choose a new password">
      <SubmitForm
        action="Save and sign in"
        next="/experiments"
        submit={(field) => call("POST /api/v1/reset-password/{token}", { token, password: field("password") })}
      >
        <Field label="Email">
          <Input name="email" autoComplete="username" className="bg-subtle" value={email} readOnly />
        </Field>
        <NewPasswordField label="New password" autoFocus />
      </SubmitForm>
    </AuthCard>
  );
}
