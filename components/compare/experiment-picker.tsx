"use client";

import { useEffect, useState, type ReactNode } from "react";
import { usePages } from "../data/use-api";
import { matches, timeOf } from "../experiments/listing";
import { Badge } from "../ui/badge";
import { Loading, Notice } from "../ui/feedback";
import { Input } from "../ui/form";
import { Popover } from "../ui/popover";
import { Time } from "../ui/time";

interface ChoicesProps {
  /** Its runs come first, and its baseline before them. */
  datasetId: string | null;
  without: string[];
  onPick(id: string): void;
}

const MOST_SHOWN = 100;

export function ExperimentPicker({
  label,
  trigger,
  onPick,
  ...choices
}: ChoicesProps & { label: string; trigger: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  const pick = (id: string): void => {
    setOpen(false);
    onPick(id);
  };
  return (
    <Popover label={label} trigger={trigger} open={open} onOpenChange={setOpen} className="w-md max-w-[90vw] p-1.5">
      <Choices {...choices} onPick={pick} />
    </Popover>
  );
}

function Choices({ datasetId, without, onPick }: ChoicesProps): ReactNode {
  const { rows, loadMore, isStale, error } = usePages("GET /api/v1/experiments", { limit: 200 });
  useEffect(loadMore, [loadMore]);
  const [filter, setFilter] = useState("");
  const shown = rows
    .filter((row) => !without.includes(row.id) && matches(row, filter))
    .sort(
      (a, b) =>
        Number(b.datasetId === datasetId) - Number(a.datasetId === datasetId) ||
        Number(b.isBaseline) - Number(a.isBaseline),
    )
    .slice(0, MOST_SHOWN);
  return (
    <>
      <Input
        aria-label="Find an experiment"
        placeholder="Find an experiment"
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
        onKeyDown={({ key, nativeEvent }) =>
          key === "Enter" && !nativeEvent.isComposing && shown[0] && onPick(shown[0].id)
        }
      />
      <div className="mt-1 grid max-h-80 grid-cols-1 overflow-y-auto">
        {shown.map((row) => (
          <button
            key={row.id}
            type="button"
            className="flex h-7 items-center gap-2 rounded px-2 text-left hover:bg-hover"
            onClick={() => onPick(row.id)}
          >
            <span className="truncate font-medium">{row.name}</span>
            {row.isBaseline && <Badge>Baseline</Badge>}
            {row.tags[0] && <Badge className="max-w-32 truncate font-normal">{row.tags[0]}</Badge>}
            <span className="min-w-0 flex-1 truncate text-xs text-faint">{row.dataset}</span>
            <span className="text-xs text-faint">
              <Time value={timeOf(row)} />
            </span>
          </button>
        ))}
        {error && <Notice tone="bad">{error.message}</Notice>}
        {!error &&
          shown.length === 0 &&
          (isStale ? <Loading /> : <p className="p-2 text-faint">No other experiment matches.</p>)}
      </div>
    </>
  );
}
