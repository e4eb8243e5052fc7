"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { call } from "@/lib/api/client";
import { Logo } from "../shell/logo";
import { Button, ButtonLink } from "../ui/button";
import { Notice } from "../ui/feedback";
import { Field, Input } from "../ui/form";

export function AuthCard({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="grid min-h-dvh content-start justify-center bg-subtle px-4 pt-[16vh]">
      <div className="grid w-88 max-w-full grid-cols-1 gap-3 rounded-xl border bg-canvas p-6">
        <h1 className="flex items-center gap-2 text-base font-semibold">
          <Logo />
          {title}
        </h1>
        {children}
      </div>
    </main>
  );
}

export function SpentLink(): ReactNode {
  return (
    <AuthCard title="This link no longer works">
      <p className="text-muted">It has been used or has expired. Ask an admin for a new one.</p>
      <ButtonLink href="/sign-in">Sign in</ButtonLink>
    </AuthCard>
  );
}

export function NewPasswordField({ label, autoFocus }: { label: string; autoFocus?: boolean }): ReactNode {
  return (
    <Field label={label} hint="At least 10 characters.">
      <Input
        name="password"
        type="password"
        autoComplete="new-password"
        required
        minLength={10}
        autoFocus={autoFocus}
      />
    </Field>
  );
}

interface SubmitFormProps {
  action: string;
  submit(field: (name: string) => string): Promise<unknown>;
  /** Loaded anew, so that nothing of another person or project stays in the page. */
  next: string;
  children?: ReactNode;
}

export function SubmitForm({ action, submit, next, children }: SubmitFormProps): ReactNode {
  const { mutate, error, isPending, isSuccess } = useMutation({
    mutationFn: (form: FormData) => submit((name) => String(form.get(name))),
    onSuccess: () => location.assign(next),
  });
  return (
    // POST, so that a password never lands in the address if the form is sent before its script has loaded.
    <form
      method="post"
      className="grid gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        mutate(new FormData(event.currentTarget));
      }}
    >
      {children}
      {error && <Notice tone="bad">{error.message}</Notice>}
      <Button type="submit" variant="primary" busy={isPending || isSuccess}>
        {action}
      </Button>
    </form>
  );
}

export function SingleSignOnButton({ next }: { next: string }): ReactNode {
  const { mutate, error, isPending } = useMutation({
    mutationFn: () => call("POST /api/v1/session/sso", { next }),
    onSuccess: (answer) => "url" in answer && location.assign(String(answer.url)),
  });
  return (
    <>
      <Button busy={isPending} onClick={() => mutate()}>
        Continue with single sign-on
      </Button>
      {error && <Notice tone="bad">{error.message}</Notice>}
    </>
  );
}

export function signOut(): Promise<unknown> {
  return call("DELETE /api/v1/session", {});
}
