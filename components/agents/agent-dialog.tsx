"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import type { AgentVersion } from "@/lib/api/agents";
import { call } from "@/lib/api/client";
import { messageOf } from "@/lib/model/errors";
import { useAction } from "../data/use-api";
import { ExperimentField } from "../grading/fields";
import { Notice } from "../ui/feedback";
import { Field, Input, Textarea } from "../ui/form";
import { FormDialog } from "../ui/form-dialog";

export function toolsText(tools: AgentVersion["tools"]): string {
  return tools.length > 0 ? JSON.stringify(tools, null, 2) : "";
}

/** Tools as pasted from a request to OpenAI or Anthropic, or from an MCP server's list. */
function readTools(text: string): AgentVersion["tools"] {
  const pasted = JSON.parse(text.trim() || "[]");
  return [pasted.tools ?? pasted].flat().map((tool) => {
    const { name, description, parameters, input_schema, inputSchema } = tool.function ?? tool;
    return { name, description, parameters: parameters ?? input_schema ?? inputSchema };
  });
}

interface AgentDialogProps {
  /** The version to start from. */
  from?: AgentVersion & { name: string };
  onClose(): void;
}

export function AgentDialog({ from, onClose }: AgentDialogProps): ReactNode {
  const router = useRouter();
  const [name, setName] = useState(from?.name ?? "");
  const [instructions, setInstructions] = useState(from?.instructions ?? "");
  const [tools, setTools] = useState(toolsText(from?.tools ?? []));
  const [note, setNote] = useState("");
  const [fault, setFault] = useState<Error | null>(null);
  const read = useMutation({
    mutationFn: (id: string) => call("GET /api/v1/experiments/{id}/agent", { id }),
    onSuccess(found) {
      setName(name || found.name);
      setInstructions(found.instructions || instructions);
      setTools(toolsText(found.tools) || tools);
    },
  });
  const save = useAction("POST /api/v1/agents", {
    showsError: true,
    onSuccess({ id }) {
      router.push(`/agents/${id}`);
      onClose();
    },
  });
  const submit = (): void => {
    try {
      save.mutate({ name, instructions, note, tools: readTools(tools) });
      setFault(null);
    } catch (error) {
      setFault(new Error(`The tools are not a JSON list: ${messageOf(error)}`));
    }
  };
  const prompts = read.data?.prompts ?? 1;

  return (
    <FormDialog
      title={from ? `Next version of ${from.name}` : "New agent"}
      className="max-w-2xl"
      action="Save"
      state={{ isPending: save.isPending || read.isPending, error: fault ?? save.error ?? read.error }}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className="grid grid-cols-2 gap-3">
        {from ? (
          <Field label="What changed">
            <Input value={note} onChange={(event) => setNote(event.target.value)} />
          </Field>
        ) : (
          <Field label="Name">
            <Input required maxLength={120} value={name} onChange={(event) => setName(event.target.value)} />
          </Field>
        )}
        <ExperimentField
          label="Take from an experiment's traces"
          value={read.variables ?? ""}
          onChange={(id) => (id ? read.mutate(id) : read.reset())}
        />
      </div>
      {prompts !== 1 && (
        <Notice tone="warn">
          {prompts === 0
            ? "These traces have no system prompt."
            : `These traces have at least ${prompts} system prompts. This is the commonest.`}
        </Notice>
      )}
      <Field label="Instructions">
        <Textarea rows={10} value={instructions} onChange={(event) => setInstructions(event.target.value)} />
      </Field>
      <Field label="Tools" hint="A JSON list, as OpenAI, Anthropic or MCP write it. Evalens never runs them.">
        <Textarea
          rows={5}
          className="font-mono text-xs"
          placeholder='[{"name": "find_order", "description": "…", "parameters": {…}}]'
          value={tools}
          onChange={(event) => setTools(event.target.value)}
        />
      </Field>
    </FormDialog>
  );
}
