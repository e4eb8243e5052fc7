"use client";

import { X } from "lucide-react";
import dynamic from "next/dynamic";
import { useQueryStates, type SetValues } from "nuqs";
import { memo, useState, type ReactNode } from "react";
import type { Experiment } from "@/lib/api/experiments";
import { formatInteger } from "@/lib/model/format";
import { ForEditors } from "../accounts/for-editors";
import { CompareAction } from "../compare/compare-action";
import { ExperimentMenu } from "../experiment-settings/experiment-menu";
import { StatusBadge } from "../experiments/status-badge";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Notice } from "../ui/feedback";
import { Page } from "../ui/page";
import { Segmented } from "../ui/tabs";
import { usualColumns } from "./columns";
import { SampleActions } from "./sample-actions";
import { SampleBrowser } from "./sample-browser";
import { useLiveExperiment } from "./use-live-experiment";
import { useSampleList, type FirstRows } from "./use-sample-list";
import { pageParsers, selectionOf, type PageState } from "./view-state";

const ExperimentDetails = dynamic(
  async () => (await import("../experiment-settings/experiment-details")).ExperimentDetails,
);

const tabs = [
  { value: "", label: "Samples" },
  { value: "details", label: "Details" },
];

interface ExperimentPageProps {
  experiment: Experiment;
  first: FirstRows;
}

export function ExperimentPage({ experiment: drawn, first }: ExperimentPageProps): ReactNode {
  const [state, setState] = useQueryStates(pageParsers);
  return <Content experiment={useLiveExperiment(drawn)} first={first} state={state} setState={setState} />;
}

/** Apart from the hook above, which renders twice more while a change makes its way into the URL. */
const Content = memo(function Content({
  experiment,
  first,
  state,
  setState,
}: ExperimentPageProps & { state: PageState; setState: SetValues<typeof pageParsers> }): ReactNode {
  const [ticked, setTicked] = useState<string[]>([]);
  const list = useSampleList(experiment, state, first);
  const change = (changes: Partial<PageState>): void => {
    // Back undoes a filter or closes the pane. It does not retrace each sample read, or each letter typed.
    const continues = (changes.sample && state.sample) || (changes.q && state.q && changes.filter === undefined);
    void setState(changes, { history: continues ? "replace" : "push" });
  };

  const { name, dataset, datasetId, importing } = experiment;
  const datasetCrumb = dataset ? [{ label: dataset, href: `/datasets/${datasetId}` }] : [];
  const columnIds =
    state.columns.length > 0
      ? state.columns
      : usualColumns(experiment, first?.page.data.length ? first.page.data : list.rows);
  const selection = ticked.length > 0 ? { sampleIds: ticked } : selectionOf(state);
  const aside = (
    <>
      <StatusBadge experiment={experiment} />
      {experiment.isBaseline && <Badge>Baseline</Badge>}
      <Segmented label="Show" value={state.tab} options={tabs} onChange={(tab) => change({ tab })} />
    </>
  );
  const actions = !importing && (
    <>
      {ticked.length > 0 && (
        <Button
          variant="ghost"
          icon={X}
          className="bg-accent-soft text-accent"
          title="Untick all"
          onClick={() => setTicked([])}
        >
          {formatInteger(ticked.length)} ticked
        </Button>
      )}
      <SampleActions
        experiment={experiment}
        selection={selection}
        count={ticked.length || (list.total ?? 0)}
        sort={state.sort}
      />
      <CompareAction experiment={experiment} />
      <ForEditors>
        <ExperimentMenu experiment={experiment} />
      </ForEditors>
    </>
  );

  return (
    <Page
      fill
      title={name}
      crumbs={[{ label: "Experiments", href: "/experiments" }, ...datasetCrumb]}
      aside={aside}
      actions={actions}
    >
      {state.tab === "details" ? (
        <ExperimentDetails experiment={experiment} />
      ) : (
        <>
          {experiment.error && (
            <Notice tone="bad" className="rounded-none px-4">
              <p className="line-clamp-2">The run failed: {experiment.error}</p>
            </Notice>
          )}
          <SampleBrowser
            experiment={experiment}
            list={list}
            columnIds={columnIds}
            state={state}
            onChange={change}
            ticked={ticked}
            onTick={setTicked}
          />
        </>
      )}
    </Page>
  );
});
