"use client";

import { Cpu, Pencil, Plus, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Model } from "@/lib/api/models";
import { formatCompact } from "@/lib/model/format";
import { providers } from "@/lib/model/provider";
import { adviceOn, JUDGE_GUIDANCE, type JudgeAdvice } from "@/lib/rubric/judge-guidance";
import { useAction } from "../data/use-api";
import { Badge } from "../ui/badge";
import { Button, IconButton } from "../ui/button";
import { ConfirmDialog } from "../ui/dialog";
import { EmptyState } from "../ui/feedback";
import { Section } from "../ui/page";
import { ListTable } from "../ui/list-table";
import { ModelDialog } from "./model-dialog";

const ratingTones = { recommended: "good", acceptable: "neutral", unrated: "neutral", poor: "warn" } as const;

function JudgeRating({ rating, text }: JudgeAdvice): ReactNode {
  return (
    <Badge tone={ratingTones[rating]} title={text} className="capitalize">
      {rating}
    </Badge>
  );
}

export function ModelSettings({ models }: { models: Model[] }): ReactNode {
  const [editing, setEditing] = useState<{ model?: Model } | null>(null);
  const [removing, setRemoving] = useState<Model | null>(null);
  const remove = useAction("DELETE /api/v1/models/{id}", { onSuccess: () => setRemoving(null) });
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
      Add a model
    </Button>
  );
  return (
    <>
      {models.length === 0 ? (
        <EmptyState icon={Cpu} title="No models yet" actions={add}>
          Evalens calls a model only to write and apply rubrics, and to run prompts. Add OpenAI, Azure OpenAI,
          Anthropic, or a server of your own such as Ollama, vLLM or llama.cpp.
        </EmptyState>
      ) : (
        <Section title="Models" note="Keys never reach the browser." actions={add}>
          <ListTable
            label="Models"
            rows={models}
            rowKey={({ id }) => id}
            columns={[
              {
                header: "Name",
                cell: ({ name, model }) => (
                  <>
                    <span className="font-medium">{name}</span>
                    {name !== model && <span className="ml-2 text-faint">{model}</span>}
                  </>
                ),
              },
              {
                header: "Provider",
                cell: ({ provider, baseUrl }) => (
                  <>
                    {providers[provider].label} <span className="text-faint">{new URL(baseUrl).host}</span>
                  </>
                ),
              },
              {
                header: "Key",
                className: "text-muted",
                cell: (model) => model.keyVariable ?? (model.hasStoredKey ? "Stored" : "None"),
              },
              { header: "Context", numeric: true, cell: ({ contextTokens }) => formatCompact(contextTokens) },
              { header: "At once", numeric: true, cell: ({ concurrency }) => concurrency },
              { header: "As a judge", cell: ({ model }) => <JudgeRating {...adviceOn(model)} /> },
              {
                cell: (model) => (
                  <>
                    <IconButton
                      size="sm"
                      icon={Pencil}
                      label={`Edit ${model.name}`}
                      onClick={() => setEditing({ model })}
                    />
                    <IconButton
                      size="sm"
                      icon={Trash2}
                      label={`Remove ${model.name}`}
                      onClick={() => setRemoving(model)}
                    />
                  </>
                ),
              },
            ]}
          />
          <p className="max-w-3xl text-xs text-faint">{JUDGE_GUIDANCE}</p>
        </Section>
      )}
      {editing && <ModelDialog model={editing.model} onClose={() => setEditing(null)} />}
      {removing && (
        <ConfirmDialog
          title={`Remove ${removing.name}?`}
          action="Remove"
          busy={remove.isPending}
          onConfirm={() => remove.mutate({ id: removing.id })}
          onClose={() => setRemoving(null)}
        >
          Its key and cached replies are deleted, and grading that uses it stops. The scores that it gave stay.
        </ConfirmDialog>
      )}
    </>
  );
}
