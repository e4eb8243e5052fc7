"use client";

import { Paperclip, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { OutputOf } from "@/lib/api/client";
import { count } from "@/lib/model/format";
import { useAction, useApi } from "../data/use-api";
import { ExperimentField } from "../grading/fields";
import { ModelPicker, useModelChoice } from "../models/model-picker";
import { IconButton } from "../ui/button";
import { FileButton } from "../ui/file-button";
import { Field, Select, Textarea } from "../ui/form";
import { FormDialog } from "../ui/form-dialog";
import { useUpload } from "./use-upload";

interface GenerateDialogProps {
  /** The rubric whose dimensions inform the draft. */
  rubricId?: string;
  agentId: string;
  onDraft(draft: OutputOf<"POST /api/v1/rubrics/generate">): void;
  onClose(): void;
}

export function GenerateDialog({ rubricId, onDraft, onClose, ...initial }: GenerateDialogProps): ReactNode {
  const agents = useApi("GET /api/v1/agents", { limit: 1000 }).data?.data;
  const choice = useModelChoice();
  const [agentId, setAgentId] = useState(initial.agentId);
  const [experimentId, setExperimentId] = useState("");
  const [prompt, setPrompt] = useState("");
  const [files, setFiles] = useState<{ name: string; text: string }[]>([]);
  const upload = useUpload("POST /api/v1/rubrics/references", (file) => setFiles((others) => [...others, file]));
  const generate = useAction("POST /api/v1/rubrics/generate", { showsError: true });
  const modelId = choice.model?.id;
  const hasSource = agentId || experimentId || prompt.trim() || files.length > 0;
  // Given here, the callback is dropped if the dialog is closed first, so a late draft overwrites no edits.
  const submit = (): void =>
    generate.mutate({ modelId: modelId!, agentId, experimentId, prompt, files, rubricId }, { onSuccess: onDraft });

  return (
    <FormDialog
      title="Generate a rubric"
      className="max-w-2xl"
      action="Write a draft"
      state={{ isPending: generate.isPending, error: upload.error ?? generate.error }}
      disabled={!modelId || !hasSource || upload.isPending}
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="text-muted">
        Give any mix of these. The draft is written in their language, and you edit it before it is saved.
      </p>
      <div className="grid grid-cols-2 gap-3">
        <Field label="Agent">
          <Select value={agentId} onChange={(event) => setAgentId(event.target.value)}>
            <option value="">{agents?.length === 0 ? "No agents yet" : "None"}</option>
            {agents?.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
        <ExperimentField label="Traces" none="None" value={experimentId} onChange={setExperimentId} />
      </div>
      <Field label="System prompt">
        <Textarea rows={6} value={prompt} onChange={(event) => setPrompt(event.target.value)} />
      </Field>
      <div className="grid grid-cols-1 gap-1">
        <div className="flex items-center gap-2">
          <FileButton
            multiple
            accept=".txt,.md,.markdown,.pdf"
            icon={Paperclip}
            busy={upload.isPending}
            onFiles={upload.mutate}
          >
            Add reference files
          </FileButton>
          <span className="text-xs text-faint">Policies or guides, as text, Markdown or PDF.</span>
        </div>
        {files.map(({ name, text }, index) => (
          <div key={index} className="flex items-center gap-2">
            <span className="truncate">{name}</span>
            <span className="text-xs whitespace-nowrap text-faint">{count(text.length, "character")}</span>
            <IconButton
              size="sm"
              icon={X}
              label={`Remove ${name}`}
              onClick={() => setFiles(files.toSpliced(index, 1))}
            />
          </div>
        ))}
      </div>
      <ModelPicker choice={choice} />
    </FormDialog>
  );
}
