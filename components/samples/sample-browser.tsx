"use client";

import { PanelLeft } from "lucide-react";
import type { ReactNode } from "react";
import { togglePart } from "@/lib/filter/edit";
import { everything } from "@/lib/filter/filter";
import { count, formatInteger } from "@/lib/model/format";
import { ScoreStrip } from "../scores/score-strip";
import { IconButton } from "../ui/button";
import { Notice } from "../ui/feedback";
import { FacetPanel } from "./facet-panel";
import { FilterBar } from "./filter-bar";
import { editFilter, tryParse } from "./filter-text";
import { GroupTable } from "./group-table";
import { WithOpenSample } from "./open-sample";
import { SampleTable, type SampleTableProps } from "./sample-table";
import { usePrefetchFiltered } from "./use-sample-list";
import { ViewControls } from "./view-controls";

/** The score cards, the filter bar, and the samples or their groups. */
export function SampleBrowser(props: SampleTableProps): ReactNode {
  const { experiment, list, columnIds, state, onChange } = props;
  const filtering = { experimentId: experiment.id, value: state, onChange };
  const prefetch = usePrefetchFiltered(experiment.id, state);
  return (
    <>
      <ScoreStrip
        experiment={experiment}
        filter={tryParse(state.filter) ?? everything}
        onToggle={(part) => onChange({ filter: editFilter(state.filter, togglePart, part) })}
      />
      <div className="flex shrink-0 flex-wrap items-start gap-x-2 gap-y-1 border-b px-3 py-1.5">
        <IconButton
          icon={PanelLeft}
          label="Facets"
          aria-pressed={state.facets}
          onClick={() => onChange({ facets: !state.facets })}
        />
        <FilterBar {...filtering} onDraft={prefetch} />
        <p
          role="status"
          aria-label="Samples shown"
          className="min-w-20 text-right text-xs/7 whitespace-nowrap text-muted tabular-nums"
        >
          {tally(props)}
        </p>
        <ViewControls experimentId={experiment.id} view={state} columnIds={columnIds} onChange={onChange} />
      </div>
      <div className="flex min-h-0 flex-1">
        {state.facets && <FacetPanel {...filtering} />}
        <div className="flex min-w-0 flex-1 flex-col">
          {state.group ? (
            <GroupTable experiment={experiment} view={state} onChange={onChange} />
          ) : (
            <WithOpenSample
              rows={list.rows}
              sampleId={state.sample}
              find={state.q}
              onOpen={(sample) => onChange({ sample })}
            >
              {list.error && (
                <Notice tone="bad" className="m-4">
                  {list.error.message}{" "}
                  <button type="button" className="underline" onClick={() => onChange({ filter: "", q: "", sort: "" })}>
                    Show all samples
                  </button>
                </Notice>
              )}
              {(!list.error || list.rows.length > 0) && <SampleTable {...props} />}
            </WithOpenSample>
          )}
        </div>
      </div>
    </>
  );
}

function tally({ experiment, list: { total = 0, error, isStale }, state }: SampleTableProps): string {
  if (error) return "";
  if (isStale) return "Loading…";
  const isNarrowed = Boolean(state.filter || state.q) && !experiment.importing;
  return isNarrowed
    ? `${formatInteger(total)} of ${formatInteger(Math.max(experiment.samples, total))}`
    : count(total, "sample");
}
