"use client";

import { ArrowRight, ChevronDown, GitCompareArrows } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import type { Experiment } from "@/lib/api/experiments";
import { distinctNames } from "@/lib/compare/distinct-names";
import { useApi } from "../data/use-api";
import { groupByDataset } from "../experiments/listing";
import { chooseFiles } from "../imports/choose-files";
import { Button } from "../ui/button";
import { EmptyState, Notice } from "../ui/feedback";
import { Page, Section } from "../ui/page";
import { comparisonUrl } from "./compare-url";
import { ExperimentPicker } from "./experiment-picker";
import { RunName } from "./marks";

interface ChoosePageProps {
  experiments: Experiment[];
  baseline: string | null;
  candidate?: string;
  /** Why the comparison that was asked for cannot be shown. */
  problem?: string;
}

const MOST_SUGGESTIONS = 12;

export function ChoosePage({ experiments, baseline, candidate, problem }: ChoosePageProps): ReactNode {
  const router = useRouter();
  const [ids, setIds] = useState([baseline, candidate ?? null]);
  const [before, after] = [useExperiment(ids[0]), useExperiment(ids[1])];
  const chosenNames = before && after ? distinctNames([before, after]) : [before?.name, after?.name];
  const suggestions = groupByDataset(experiments).flatMap(({ name, experiments: runs }) => {
    const from = runs.find(({ isBaseline }) => isBaseline) ?? runs[1];
    const to = runs.find((run) => run !== from);
    return from && to ? [{ name, from, to, names: distinctNames([from, to]) }] : [];
  });
  const picker = (index: number, label: string): ReactNode => (
    <ExperimentPicker
      label={label}
      datasetId={(before ?? after)?.datasetId ?? null}
      without={ids.flatMap((id) => id ?? [])}
      onPick={(id) => setIds(ids.with(index, id))}
      trigger={
        <Button className="w-52 justify-between">
          <RunName index={index} name={chosenNames[index] ?? label} />
          <ChevronDown className="text-faint" />
        </Button>
      }
    />
  );
  const form = (
    <div className="flex justify-center max-sm:flex-wrap items-center gap-2">
      {picker(0, "Choose a baseline")}
      <ArrowRight className="size-3.5 text-faint" />
      {picker(1, "Choose a candidate")}
      <Button
        variant="primary"
        disabled={!before || !after}
        onClick={() => router.push(comparisonUrl(before!.id, [after!.id]))}
      >
        Compare
      </Button>
    </div>
  );
  const canCompare = experiments.length >= 2;
  return (
    <Page title="Compare">
      {problem && <Notice tone="bad">{problem}</Notice>}
      <EmptyState
        icon={GitCompareArrows}
        title="Did a change make the model worse?"
        actions={
          canCompare ? (
            form
          ) : (
            <Button variant="primary" onClick={() => chooseFiles()}>
              Import logs
            </Button>
          )
        }
      >
        {canCompare ? "Choose" : "Import"} two runs of the same items, and see whether the difference is more than
        noise, which samples broke, and why.
      </EmptyState>
      {suggestions.length > 0 && (
        <Section
          title="Latest runs"
          note="Against the pinned baseline, or else the run before"
          className="mx-auto w-full max-w-2xl"
        >
          <div className="divide-y overflow-hidden rounded-lg border">
            {suggestions.slice(0, MOST_SUGGESTIONS).map(({ name, from, to, names }) => (
              <Link
                key={to.id}
                prefetch={false}
                href={comparisonUrl(from.id, [to.id])}
                className="grid h-9 grid-cols-[minmax(0,1fr)_minmax(0,1fr)_auto_minmax(0,1fr)] items-center gap-3 px-3 hover:bg-subtle"
              >
                <span className="truncate font-medium">{name}</span>
                <RunName index={0} name={names[0]!} className="text-muted" />
                <ArrowRight className="size-3.5 text-faint" />
                <RunName index={1} name={names[1]!} className="text-muted" />
              </Link>
            ))}
          </div>
        </Section>
      )}
    </Page>
  );
}

function useExperiment(id: string | null | undefined): Experiment | undefined {
  return useApi("GET /api/v1/experiments/{id}", id ? { id } : null).data;
}
