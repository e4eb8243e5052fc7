"use client";

import { GitCompareArrows, Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { useQueryState } from "nuqs";
import { useEffect, useMemo, useRef, useState, type ReactNode } from "react";
import type { InputOf, OutputOf } from "@/lib/api/client";
import type { Page as PageOf } from "@/lib/api/endpoint";
import type { Experiment } from "@/lib/api/experiments";
import { EXAMPLE_FILE } from "@/lib/model/example";
import { ForEditors } from "../accounts/for-editors";
import { comparisonUrl } from "../compare/compare-url";
import { useApiOnlyUpdates } from "../data/live-updates";
import { useApi, usePages } from "../data/use-api";
import { chooseFiles } from "../imports/choose-files";
import { Button } from "../ui/button";
import { Notice } from "../ui/feedback";
import { Input } from "../ui/form";
import { useHotkey } from "../ui/hotkeys";
import { Page } from "../ui/page";
import { ExampleNotice } from "./example";
import { ExperimentList } from "./experiment-list";
import { groupByDataset, matches } from "./listing";
import { Welcome } from "./welcome";

interface ExperimentsPageProps {
  input: InputOf<"GET /api/v1/experiments">;
  /** As JSON, which the server hands over several times faster than as many objects. */
  firstPage: string;
  firstVerdicts: OutputOf<"GET /api/v1/verdicts">;
}

export function ExperimentsPage({ input, firstPage, firstVerdicts }: ExperimentsPageProps): ReactNode {
  const [first] = useState(() => JSON.parse(firstPage) as PageOf<Experiment>);
  const { rows, loadMore, error } = usePages("GET /api/v1/experiments", input, first);
  useApiOnlyUpdates();
  // Grouping needs them all.
  useEffect(loadMore, [loadMore]);
  const { verdicts } = useApi("GET /api/v1/verdicts", {}, { initialData: firstVerdicts }).data ?? firstVerdicts;
  const router = useRouter();
  const filterInput = useRef<HTMLInputElement>(null);
  const [filter, setFilter] = useQueryState("q", { defaultValue: "" });
  const [tickedIds, setTickedIds] = useState<string[]>([]);
  const groups = useMemo(() => groupByDataset(rows.filter((row) => matches(row, filter))), [rows, filter]);

  const ticked = tickedIds.flatMap((id) => rows.find((row) => row.id === id) ?? []);
  const [baseline, ...candidates] = ticked;
  const compare =
    baseline &&
    candidates.length > 0 &&
    (() =>
      router.push(
        comparisonUrl(
          baseline.id,
          candidates.map(({ id }) => id),
        ),
      ));
  // Asked for now, the comparison is ready by the time that the button is pressed.
  const isPair = baseline && candidates.length === 1;
  useApi("GET /api/v1/comparisons", isPair ? { baseline: baseline.id, candidate: [candidates[0]!.id] } : null);
  useHotkey("c", "Compare the ticked experiments", compare);
  useHotkey("/", "Filter experiments", () => filterInput.current?.focus());
  useHotkey("Escape", "Untick all", ticked.length > 0 && (() => setTickedIds([])));

  if (rows.length === 0) {
    return (
      <Page title="Experiments">
        <Welcome />
      </Page>
    );
  }
  const actions = (
    <>
      <Input
        ref={filterInput}
        type="search"
        aria-label="Filter experiments"
        placeholder="Filter by dataset, model or tag"
        className="w-56"
        value={filter}
        onChange={(event) => void setFilter(event.target.value)}
      />
      <ForEditors>
        <Button icon={Upload} onClick={() => chooseFiles()}>
          Import
        </Button>
      </ForEditors>
      <Button variant="primary" icon={GitCompareArrows} disabled={!compare} onClick={compare || undefined}>
        Compare{compare && ` ${ticked.length}`}
      </Button>
    </>
  );
  const hint =
    ticked.length === 1
      ? "Tick another to compare with it."
      : compare
        ? `Against ${baseline.name}, which was ticked first.`
        : null;
  return (
    <Page title="Experiments" aside={<span className="text-xs text-faint">{hint}</span>} actions={actions} fill>
      {error && (
        <Notice tone="bad" className="m-4">
          {error.message}
        </Notice>
      )}
      {rows.some((row) => row.fileName === EXAMPLE_FILE) && <ExampleNotice />}
      <ExperimentList
        groups={groups}
        verdicts={verdicts}
        tickedIds={ticked.map(({ id }) => id)}
        onTick={(id) =>
          setTickedIds(tickedIds.includes(id) ? tickedIds.filter((other) => other !== id) : [...tickedIds, id])
        }
      />
    </Page>
  );
}
