"use client";

import { SearchX } from "lucide-react";
import { useMemo, useRef, type ReactNode } from "react";
import type { Experiment } from "@/lib/api/experiments";
import type { ListedSample } from "@/lib/api/samples";
import { useApi, type Pages } from "../data/use-api";
import { SnippetText } from "../search/snippet-text";
import { usePrefetchSample } from "../trace/sample-pane";
import { Button } from "../ui/button";
import { DataTable, type Column } from "../ui/data-table";
import { EmptyState, Loading } from "../ui/feedback";
import { Checkbox } from "../ui/form";
import { useHotkey } from "../ui/hotkeys";
import { columnsOf } from "./columns";
import { useOpenSample } from "./open-sample";
import { keyColumnWidth, shortKey } from "./short-key";
import type { PageState } from "./view-state";

export interface SampleTableProps {
  experiment: Experiment;
  list: Pages<ListedSample>;
  columnIds: string[];
  state: PageState;
  onChange(change: Partial<PageState>): void;
  ticked: string[];
  onTick(sampleIds: string[]): void;
}

const SNIPPETS_AT_ONCE = 20;

export function SampleTable({
  experiment,
  list,
  columnIds,
  state,
  onChange,
  ticked,
  onTick,
}: SampleTableProps): ReactNode {
  const { rows } = list;
  const prefetch = usePrefetchSample();
  const openSample = useOpenSample();
  const lastTicked = useRef("");

  const tick = (row: ListedSample, isRange: boolean): void => {
    const here = rows.indexOf(row);
    const there = isRange ? rows.findIndex(({ id }) => id === lastTicked.current) : -1;
    const range = (there < 0 ? [row] : rows.slice(Math.min(here, there), Math.max(here, there) + 1)).map(
      ({ id }) => id,
    );
    lastTicked.current = row.id;
    onTick(ticked.includes(row.id) ? ticked.filter((id) => !range.includes(id)) : [...new Set([...ticked, ...range])]);
  };

  const open = rows.find(({ id }) => id === state.sample);
  useHotkey("x", "Tick the open sample", open && (() => tick(open, false)));

  const match: Column<ListedSample> = {
    id: "match",
    header: "Match",
    width: "minmax(280px, 5fr)",
    cell(row) {
      const start = Math.floor(rows.indexOf(row) / SNIPPETS_AT_ONCE) * SNIPPETS_AT_ONCE;
      const sampleIds = rows.slice(start, start + SNIPPETS_AT_ONCE).map(({ id }) => id);
      return !list.isStale && <Match sampleId={row.id} input={{ id: experiment.id, q: state.q, sampleIds }} />;
    },
  };
  const chosenIds = JSON.stringify(columnIds);
  const chosen = useMemo(() => columnsOf(JSON.parse(chosenIds) as string[], experiment), [chosenIds, experiment]);
  const firstText = chosen.findIndex(({ width }) => width.includes("fr"));
  const columns: Column<ListedSample>[] = [
    {
      id: "tick",
      header: <span className="sr-only">Tick</span>,
      width: "30px",
      cell: (row) => (
        <Checkbox
          className="flex h-6"
          aria-label={`Tick sample ${row.key}`}
          checked={ticked.includes(row.id)}
          readOnly
          onClick={(event) => tick(row, event.shiftKey)}
        />
      ),
    },
    {
      id: "key",
      header: "Sample",
      width: `${keyColumnWidth(rows)}px`,
      sortable: true,
      cell: (row) => (
        <button
          type="button"
          title={row.key}
          className="block max-w-full truncate font-medium"
          onClick={() => openSample(row.id)}
        >
          {shortKey(row.key)}
        </button>
      ),
    },
    ...(state.q ? chosen.toSpliced(firstText < 0 ? chosen.length : firstText, 0, match) : chosen),
  ];

  const isNarrowed = Boolean(state.filter || state.q);
  const empty =
    list.isStale || (experiment.importing && !isNarrowed) ? (
      <Loading />
    ) : isNarrowed ? (
      <EmptyState
        icon={SearchX}
        title="No sample matches"
        actions={<Button onClick={() => onChange({ filter: "", q: "" })}>Show all samples</Button>}
      />
    ) : (
      <EmptyState icon={SearchX} title="No samples">
        The log holds none so far. Import it again when it has grown.
      </EmptyState>
    );

  return (
    <DataTable
      listKey={JSON.stringify([state.filter, state.q, state.sort])}
      label="Samples"
      columns={columns}
      rows={rows}
      rowId={({ id }) => id}
      activeId={state.sample}
      onRowClick={({ id }) => openSample(id)}
      onRowAhead={({ id }) => prefetch(id)}
      sort={state.sort ? { column: state.sort.replace(/^-/, ""), descending: state.sort.startsWith("-") } : null}
      onSort={(sort) => onChange({ sort: sort ? (sort.descending ? "-" : "") + sort.column : "" })}
      onEndReached={list.loadMore}
      empty={empty}
    />
  );
}

/** Neighbouring rows ask with the same `input`, and so share one request. */
function Match({
  sampleId,
  input,
}: {
  sampleId: string;
  input: { id: string; q: string; sampleIds: string[] };
}): ReactNode {
  const snippet = useApi("GET /api/v1/experiments/{id}/snippets", input).data?.[sampleId];
  return snippet && <SnippetText snippet={snippet} />;
}
