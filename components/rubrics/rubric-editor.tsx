"use client";

import { Sparkles } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import { useState, type FormEvent, type ReactNode } from "react";
import type { RubricEntry } from "@/lib/api/rubrics";
import { rubricDefaults, rubricLimits, type NamedRubric, type Rubric } from "@/lib/rubric/rubric";
import { useAction, useApi } from "../data/use-api";
import { Button } from "../ui/button";
import { Notice } from "../ui/feedback";
import { Checkbox, Field, Input } from "../ui/form";
import { Page, Section } from "../ui/page";
import { blankDimension, DimensionFields } from "./dimension-fields";
import { faultText } from "./fault-text";
import { GenerateDialog } from "./generate-dialog";
import { TryPanel } from "./try-panel";
import { useLeaveGuard } from "./use-leave-guard";

const FORM_ID = "rubric-form";
const blank: NamedRubric = { name: "", description: "", rubric: { ...rubricDefaults, dimensions: [blankDimension] } };

/** Edits the next version of `entry`, or else a new rubric. */
export function RubricEditor({ entry, start = blank }: { entry?: RubricEntry; start?: NamedRubric }): ReactNode {
  const router = useRouter();
  const search = useSearchParams();
  const [draft, setDraft] = useState(start);
  const [isEdited, setIsEdited] = useState(false);
  const [note, setNote] = useState("");
  const [warnings, setWarnings] = useState<string[] | null>(null);
  const [isGenerating, setIsGenerating] = useState(search.has("generate"));
  const save = useAction("POST /api/v1/rubrics", {
    onSuccess: ({ id }) => router.push(`/rubrics/${id}`),
    showsError: true,
  });
  const catalogue = useApi("GET /api/v1/rubrics", entry ? null : { limit: 1000 }).data?.data;
  const follows = entry ?? catalogue?.find(({ name }) => name === draft.name.trim());

  useLeaveGuard(isEdited);

  const { rubric } = draft;
  const change = (changes: Partial<NamedRubric>): void => {
    setDraft({ ...draft, ...changes });
    setIsEdited(true);
  };
  const changeRubric = (changes: Partial<Rubric>): void => change({ rubric: { ...rubric, ...changes } });
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    save.mutate({ ...draft, id: entry?.id, note });
  };

  const crumbs = [{ label: "Rubrics", href: "/rubrics" }];
  if (entry) crumbs.push({ label: entry.name, href: `/rubrics/${entry.id}` });
  const actions = (
    <>
      <Button icon={Sparkles} onClick={() => setIsGenerating(true)}>
        Generate
      </Button>
      <Button type="submit" form={FORM_ID} variant="primary" busy={save.isPending}>
        {follows ? `Save as version ${follows.latest.number + 1}` : "Save rubric"}
      </Button>
    </>
  );
  return (
    <Page title={entry ? "Edit" : "New rubric"} crumbs={crumbs} actions={actions} fill>
      {save.error && (
        <Notice tone="bad" className="mx-4 mt-3">
          {faultText(save.error)}
        </Notice>
      )}
      <div className="min-h-0 flex-1 grid-cols-[minmax(0,1fr)_clamp(18rem,32%,26rem)] overflow-y-auto md:grid">
        <form id={FORM_ID} className="grid grid-cols-1 content-start gap-4 overflow-y-auto p-4" onSubmit={submit}>
          {warnings && (
            <Notice tone={warnings.length > 0 ? "warn" : "accent"}>
              A model wrote this draft. Read it, and save it when you agree. {warnings.join(" ")}
            </Notice>
          )}
          <div className="grid grid-cols-3 gap-3">
            <Field label="Name">
              <Input
                required
                maxLength={rubricLimits.nameLength}
                value={draft.name}
                onChange={(event) => change({ name: event.target.value })}
              />
            </Field>
            <Field label="What it measures" className="col-span-2">
              <Input value={draft.description} onChange={(event) => change({ description: event.target.value })} />
            </Field>
          </div>
          <DimensionFields dimensions={rubric.dimensions} onChange={(dimensions) => changeRubric({ dimensions })} />
          <Section title="Verdict">
            <label className="flex flex-wrap items-center gap-2">
              Pass threshold
              <Input
                required
                type="number"
                min={0}
                max={1}
                step="any"
                className="w-18"
                value={Number.isNaN(rubric.passThreshold) ? "" : rubric.passThreshold}
                onChange={(event) => changeRubric({ passThreshold: event.target.valueAsNumber })}
              />
              <span className="text-xs text-faint">
                a weighted mean of {(1 + 4 * (rubric.passThreshold || 0)).toFixed(1)} out of 5
              </span>
            </label>
            <Checkbox
              checked={rubric.failOnOne}
              onChange={(event) => changeRubric({ failOnOne: event.target.checked })}
            >
              A 1 on any dimension fails the sample
            </Checkbox>
            <Checkbox
              checked={rubric.showTarget}
              onChange={(event) => changeRubric({ showTarget: event.target.checked })}
            >
              Show the judge each item's target
            </Checkbox>
          </Section>
          {follows && (
            <Field label="What changed" hint="Earlier versions and their scores stay as they are.">
              <Input value={note} onChange={(event) => setNote(event.target.value)} />
            </Field>
          )}
        </form>
        <TryPanel rubric={rubric} />
      </div>
      {isGenerating && (
        <GenerateDialog
          rubricId={entry?.id}
          agentId={search.get("agent") ?? ""}
          onClose={() => setIsGenerating(false)}
          onDraft={({ name, description, rubric, warnings }) => {
            change({ name: draft.name || name, description, rubric });
            setWarnings(warnings);
            setIsGenerating(false);
          }}
        />
      )}
    </Page>
  );
}
