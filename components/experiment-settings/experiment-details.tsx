"use client";

import { Pencil } from "lucide-react";
import dynamic from "next/dynamic";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import type { OutputOf } from "@/lib/api/client";
import type { Experiment } from "@/lib/api/experiments";
import { count, formatDuration, formatInteger } from "@/lib/model/format";
import { useApi } from "../data/use-api";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy";
import { Loading, Notice } from "../ui/feedback";
import { Card, Facts, Section } from "../ui/page";
import { Table, Td, Th } from "../ui/table";
import { Segmented } from "../ui/tabs";
import { Time } from "../ui/time";
import { EditDialog } from "./edit-dialog";
import { RunTimeline } from "./run-timeline";
import { UsageTable } from "./usage-table";

const JsonValue = dynamic(async () => (await import("../content/json-tree")).JsonValue);

type Details = OutputOf<"GET /api/v1/experiments/{id}/details">;

/** It fills the height of its flex parent, and scrolls. */
export function ExperimentDetails({ experiment }: { experiment: Experiment }): ReactNode {
  const { data: details, error } = useApi("GET /api/v1/experiments/{id}/details", { id: experiment.id });
  const [isEditing, setIsEditing] = useState(false);
  if (!details)
    return error ? (
      <Notice tone="bad" className="m-4">
        {error.message}
      </Notice>
    ) : (
      <Loading />
    );
  const edit = (
    <Button size="sm" icon={Pencil} disabled={experiment.importing} onClick={() => setIsEditing(true)}>
      Edit
    </Button>
  );
  return (
    <div tabIndex={0} className="relative min-h-0 flex-1 overflow-y-auto outline-none">
      <div className="grid max-w-6xl grid-cols-2 gap-5 p-4">
        <Section title="Run">
          <RunFacts experiment={experiment} />
        </Section>
        <Section title="Notes and tags" actions={edit}>
          {experiment.tags.length > 0 && (
            <div className="flex flex-wrap gap-1">
              {experiment.tags.map((tag) => (
                <Badge key={tag}>{tag}</Badge>
              ))}
            </div>
          )}
          <p className="whitespace-pre-wrap wrap-anywhere">
            {details.notes || <span className="text-faint">No notes yet.</span>}
          </p>
        </Section>
        {(experiment.error || details.errors.length > 0) && <Errors experiment={experiment} errors={details.errors} />}
        <Section title="Usage" className="col-span-2">
          <UsageTable experimentId={experiment.id} />
        </Section>
        <RunTimeline experimentId={experiment.id} />
        <Configuration id={experiment.id} config={details.config} />
      </div>
      {isEditing && <EditDialog experiment={experiment} onClose={() => setIsEditing(false)} />}
    </div>
  );
}

function RunFacts({ experiment }: { experiment: Experiment }): ReactNode {
  const { datasetId, datasetVersion, startedAt, completedAt, samples, plannedSamples, items, epochs } = experiment;
  const planned =
    plannedSamples !== null && plannedSamples !== samples ? ` of ${formatInteger(plannedSamples)} planned` : "";
  const dataset = datasetId && (
    <Link
      href={`/datasets/${datasetId}?tab=items${datasetVersion ? `&version=${datasetVersion}` : ""}`}
      className="link"
    >
      {experiment.dataset}
      {datasetVersion && `, version ${datasetVersion}`}
    </Link>
  );
  return (
    <Facts
      items={[
        ["Model", experiment.model],
        ["Dataset", dataset],
        ["Samples", `${formatInteger(samples)}${planned} (${count(items, "item")}, ${count(epochs, "epoch")})`],
        ["Started", startedAt && <Time value={startedAt} />],
        ["Took", startedAt && completedAt && formatDuration(Date.parse(completedAt) - Date.parse(startedAt))],
        ["File", experiment.fileName],
        ["Format", experiment.format],
        ["Id", experiment.id],
      ]}
    />
  );
}

function Errors({ experiment, errors }: { experiment: Experiment; errors: Details["errors"] }): ReactNode {
  return (
    <Section
      title="Errors"
      note={errors.length > 0 && `in ${count(experiment.errored, "sample")}`}
      className="col-span-2"
    >
      {experiment.error && (
        <Notice tone="bad">
          <span className="whitespace-pre-wrap">The run stopped: {experiment.error}</span>
        </Notice>
      )}
      {errors.length > 0 && (
        <Table aria-label="Errors">
          <thead>
            <tr>
              <Th>Message</Th>
              <Th numeric>Samples</Th>
            </tr>
          </thead>
          <tbody>
            {errors.map(({ message, samples, firstSampleId }) => (
              <tr key={message}>
                <Td>
                  <Link
                    href={`/samples/${firstSampleId}`}
                    prefetch={false}
                    className="font-mono text-xs wrap-anywhere hover:underline"
                  >
                    {message || "No message"}
                  </Link>
                </Td>
                <Td numeric>{formatInteger(samples)}</Td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </Section>
  );
}

const views = [
  { value: "settings" as const, label: "Settings" },
  { value: "header" as const, label: "Whole header" },
];

function Configuration({ id, config }: { id: string; config: Details["config"] }): ReactNode {
  const [view, setView] = useState<"settings" | "header">("settings");
  const header = useApi("GET /api/v1/experiments/{id}/header", view === "header" ? { id } : null).data?.header;
  const value = view === "header" ? header : config;
  const actions = (
    <>
      <Segmented label="Configuration" value={view} options={views} onChange={(chosen) => setView(chosen)} />
      <CopyButton label="Copy as JSON" text={async () => JSON.stringify(value, null, 2)} />
    </>
  );
  return (
    <Section title="Configuration" actions={actions} className="col-span-2">
      <Card>
        {value === undefined ? <Loading /> : <JsonValue key={view} value={value} levels={view === "header" ? 2 : 4} />}
      </Card>
    </Section>
  );
}
