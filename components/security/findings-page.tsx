"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Shield, X } from "lucide-react";
import Link from "next/link";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import type { FlaggedRun, Overview } from "@/lib/api/security";
import { count, formatInteger } from "@/lib/model/format";
import { levels, rules } from "@/lib/policy/finding";
import { useApi, usePages } from "../data/use-api";
import { WithOpenSample } from "../samples/open-sample";
import { Button, ButtonLink } from "../ui/button";
import { DataTable, type Column } from "../ui/data-table";
import { EmptyState, Loading, Notice } from "../ui/feedback";
import { ExperimentSelect } from "./experiment-select";
import { ModelTable, RuleTable, ToolTable } from "./finding-tables";
import { gravestFirst, LevelBadge } from "./level-badge";
import { SecurityPage } from "./security-page";

const address = {
  experiment: parseAsString,
  level: parseAsStringLiteral(levels),
  tool: parseAsString,
  model: parseAsString,
  sample: parseAsString,
};

const columns: Column<FlaggedRun>[] = [
  {
    id: "level",
    header: "Gravest",
    width: "120px",
    cell: (run) => <LevelBadge level={gravestFirst(run.levels)[0] ?? "exposed"} />,
  },
  { id: "key", header: "Sample", width: "minmax(100px, 3fr)", cell: (run) => run.key },
  {
    id: "experiment",
    header: "Experiment",
    width: "minmax(100px, 2fr)",
    cell: (run) => <span className="text-muted">{run.experiment}</span>,
  },
  {
    id: "reason",
    header: "First intervention",
    width: "minmax(160px, 3fr)",
    cell: (run) => (
      <span title={run.reason ?? undefined} className="text-muted">
        {run.reason ?? "None"}
      </span>
    ),
  },
  { id: "asks", header: "Calls held", width: "84px", numeric: true, cell: (run) => run.asks },
];

export function FindingsPage({ first, firstExperiment }: { first: Overview; firstExperiment?: string }): ReactNode {
  const [{ experiment, sample, ...selection }, setAddress] = useQueryStates(address, { history: "push" });
  const experimentId = experiment ?? undefined;
  const initialData = experimentId === firstExperiment ? first : undefined;
  const overview =
    useApi("GET /api/v1/security", { experimentId }, { initialData, placeholderData: keepPreviousData }).data ?? first;
  const { level, tool, model } = selection;
  const runs = usePages("GET /api/v1/security/findings", {
    experimentId,
    level: level ?? undefined,
    tool: tool ?? undefined,
    model: model ?? undefined,
  });

  if (overview.experiments.length === 0) {
    return (
      <SecurityPage current="/security">
        <EmptyState
          icon={Shield}
          title="No agent runs to audit yet"
          actions={<ButtonLink href="/security/approvals">Govern a live agent</ButtonLink>}
        >
          An agent that reads untrusted input, touches private data and can act, all in one run, can be steered into
          leaking. Drop in a log with tool calls, and Evalens shows where that happened.
        </EmptyState>
      </SecurityPage>
    );
  }
  const tables = { overview, selection, onSelect: (change: object) => void setAddress(change) };
  const chosen = Object.entries({ level: level && rules[level].name, tool, model }).filter(([, label]) => label);
  return (
    <SecurityPage
      current="/security"
      fill
      actions={
        <ExperimentSelect
          experiments={overview.experiments}
          value={experiment}
          onChange={(id) => void setAddress({ experiment: id, sample: null })}
        />
      }
    >
      {!sample && (
        <div className="grid max-h-[62%] shrink-0 grid-cols-1 gap-3 overflow-y-auto border-b p-4">
          <Headline overview={overview} />
          <div className="grid grid-cols-1 gap-3 md:grid-cols-[2fr_3fr] xl:grid-cols-2">
            <RuleTable {...tables} />
            <div className="relative max-md:h-80">
              <div className="absolute inset-0 flex flex-col gap-3 *:overflow-y-auto *:first:max-h-1/2 *:first:shrink-0">
                <ModelTable {...tables} />
                <ToolTable {...tables} />
              </div>
            </div>
          </div>
        </div>
      )}
      <WithOpenSample
        rows={runs.rows}
        sampleId={sample ?? ""}
        find=""
        onOpen={(id) => void setAddress({ sample: id || null })}
      >
        <div className="flex h-9 shrink-0 items-center gap-1.5 overflow-hidden border-b px-4 whitespace-nowrap">
          <h2 className="font-semibold">{chosen.length > 0 ? "Runs" : "Runs that would be stopped"}</h2>
          <span className="text-faint tabular-nums">{formatInteger(runs.total)}</span>
          {chosen.map(([facet, label]) => (
            <Button
              key={facet}
              size="sm"
              icon={X}
              aria-label={`Clear ${label}`}
              onClick={() => void setAddress({ [facet]: null })}
            >
              {label}
            </Button>
          ))}
        </div>
        {runs.error && (
          <Notice tone="bad" className="m-3">
            {runs.error.message}
          </Notice>
        )}
        <DataTable
          label="Runs with findings"
          columns={sample ? columns.slice(0, 2) : columns}
          rows={runs.rows}
          rowId={({ id }) => id}
          activeId={sample}
          onRowClick={({ id }) => void setAddress({ sample: id })}
          onEndReached={runs.loadMore}
          empty={runs.isStale ? <Loading /> : <p className="p-6 text-center text-faint">No run matches.</p>}
        />
      </WithOpenSample>
    </SecurityPage>
  );
}

function Headline({
  overview: { preset, policyVersion, flagged, runs, auditing, unlabelledTools },
}: {
  overview: Overview;
}): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
      <p>
        <strong className="text-base font-semibold">
          The {preset} policy would stop {formatInteger(flagged)} of {count(runs, "run")} with tool calls.
        </strong>{" "}
        <span className="text-muted">
          {auditing > 0
            ? `Auditing ${count(auditing, "experiment")} under version ${policyVersion}…`
            : "A finding is exposure, not proof of an attack."}
        </span>
      </p>
      {unlabelledTools > 0 && (
        <Notice tone="warn">
          {count(unlabelledTools, "unlabelled tool counts", "unlabelled tools count")} as all three.{" "}
          <Link href="/security/policy" className="underline">
            Label {unlabelledTools === 1 ? "it" : "them"}
          </Link>
        </Notice>
      )}
    </div>
  );
}
