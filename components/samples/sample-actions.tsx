"use client";

import { Download, FileJson, FileSpreadsheet } from "lucide-react";
import type { ReactNode } from "react";
import { urlOf } from "@/lib/api/client";
import type { Experiment } from "@/lib/api/experiments";
import type { SampleSelection } from "@/lib/api/samples";
import { count as countOf } from "@/lib/model/format";
import { ForEditors } from "../accounts/for-editors";
import { AddToDataset } from "../datasets/add-to-dataset";
import { GradeAction } from "../grading/grade-action";
import { ReviewAction } from "../review/review-action";
import { Button } from "../ui/button";
import { Menu, MenuItem } from "../ui/menu";

interface SampleActionsProps {
  experiment: Experiment;
  /** The ticked rows if there are any, else all that the filter and search match. */
  selection: SampleSelection;
  count: number;
  sort: string;
}

/** A download is a link, and more ids than this do not fit in one. */
const MOST_EXPORTED_TICKS = 250;

/** All that can be done with the samples in view. */
export function SampleActions({ experiment, selection, count, sort }: SampleActionsProps): ReactNode {
  const experimentId = experiment.id;
  return (
    <>
      <ForEditors>
        <GradeAction experimentId={experimentId} selection={selection} />
        <ReviewAction experimentId={experimentId} selection={selection} />
        <AddToDataset experimentId={experimentId} selection={selection} count={count} />
      </ForEditors>
      <ExportMenu experiment={experiment} selection={selection} count={count} sort={sort} />
    </>
  );
}

function ExportMenu({ experiment: { id }, selection, count, sort }: SampleActionsProps): ReactNode {
  const disabled = (selection.sampleIds?.length ?? 0) > MOST_EXPORTED_TICKS;
  const href = (format: "jsonl" | "csv"): string | undefined =>
    disabled
      ? undefined
      : urlOf("GET /api/v1/experiments/{id}/export", { id, ...selection, sort: sort || undefined, format });
  return (
    <Menu trigger={<Button icon={Download}>Export</Button>}>
      <p className="px-2 py-1 text-xs text-faint">
        {disabled
          ? `To export more than ${MOST_EXPORTED_TICKS} samples, filter rather than tick.`
          : countOf(count, "sample")}
      </p>
      <MenuItem icon={FileJson} disabled={disabled} href={href("jsonl")}>
        JSON Lines, exact
      </MenuItem>
      <MenuItem icon={FileSpreadsheet} disabled={disabled} href={href("csv")}>
        CSV, for spreadsheets
      </MenuItem>
    </Menu>
  );
}
