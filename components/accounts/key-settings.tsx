"use client";

import { KeyRound, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { ApiKey, KeyScope } from "@/lib/api/accounts";
import { useAction } from "../data/use-api";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/dialog";
import { EmptyState } from "../ui/feedback";
import { Field, Input, Select } from "../ui/form";
import { FormDialog } from "../ui/form-dialog";
import { Section } from "../ui/page";
import { Time } from "../ui/time";
import { SecretDialog } from "./secret-dialog";
import { SettingsTable } from "./settings-table";

const scopes = {
  read: { name: "Read", use: "export and compare" },
  write: { name: "Write", use: "also import, grade and edit" },
  ingest: { name: "Ingest", use: "only OpenTelemetry and the Langfuse SDKs" },
  guard: { name: "Guard", use: "only a guarded agent's calls" },
} satisfies Record<KeyScope, object>;

export function KeySettings({ keys }: { keys: ApiKey[] }): ReactNode {
  const [isCreating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<ApiKey>();
  const revoke = useAction("DELETE /api/v1/keys/{id}", { onSuccess: () => setRevoking(undefined) });
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      New key
    </Button>
  );
  return (
    <>
      {keys.length === 0 ? (
        <EmptyState icon={KeyRound} title="No API keys yet" actions={add}>
          Commands, CI jobs and SDKs need a key to reach this project.
        </EmptyState>
      ) : (
        <Section title="API keys" note="For commands, CI jobs and SDKs." actions={add}>
          <SettingsTable
            label="API keys"
            rows={keys}
            columns={{
              Name: ({ name }) => <span className="font-medium">{name}</span>,
              Scope: ({ scope }) => scopes[scope].name,
              "Public key": ({ id }) => <code className="text-xs whitespace-nowrap text-muted">{id}</code>,
              "Created by": ({ createdBy }) => createdBy,
              "Last used": ({ lastUsedAt }) => (lastUsedAt ? <Time value={lastUsedAt} /> : "Never"),
            }}
            actions={(key) => (
              <Button size="sm" variant="ghost" onClick={() => setRevoking(key)}>
                Revoke
              </Button>
            )}
          />
        </Section>
      )}
      {isCreating && <NewKeyDialog onClose={() => setCreating(false)} />}
      {revoking && (
        <ConfirmDialog
          title={`Revoke ${revoking.name}?`}
          action="Revoke"
          busy={revoke.isPending}
          onConfirm={() => revoke.mutate({ id: revoking.id })}
          onClose={() => setRevoking(undefined)}
        >
          Whatever uses this key is refused from now on.
        </ConfirmDialog>
      )}
    </>
  );
}

function settingsFor(scope: KeyScope, { id, secret }: { id: string; secret: string }): Record<string, string> {
  if (scope !== "ingest") return { Environment: `EVALENS_URL=${location.origin}\nEVALENS_API_KEY=${secret}` };
  return {
    "Langfuse SDKs": `LANGFUSE_BASE_URL=${location.origin}\nLANGFUSE_PUBLIC_KEY=${id}\nLANGFUSE_SECRET_KEY=${secret}`,
    OpenTelemetry: `OTEL_EXPORTER_OTLP_ENDPOINT=${location.origin}\nOTEL_EXPORTER_OTLP_HEADERS=Authorization=Bearer%20${secret}`,
  };
}

function NewKeyDialog({ onClose }: { onClose(): void }): ReactNode {
  const create = useAction("POST /api/v1/keys", { showsError: true });
  return create.data ? (
    <SecretDialog
      title={create.variables.name}
      secrets={settingsFor(create.variables.scope, create.data)}
      onClose={onClose}
    >
      The key works until it is revoked.
    </SecretDialog>
  ) : (
    <FormDialog
      title="New API key"
      action="Create key"
      state={create}
      onSubmit={(text) => create.mutate({ name: text("name"), scope: text("scope") as KeyScope })}
      onClose={onClose}
    >
      <Field label="Name">
        <Input name="name" required placeholder="What will use it" />
      </Field>
      <Field label="Scope">
        <Select name="scope">
          {Object.entries(scopes).map(([scope, { name, use }]) => (
            <option key={scope} value={scope}>
              {name}: {use}
            </option>
          ))}
        </Select>
      </Field>
    </FormDialog>
  );
}
