"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { CircleCheck, Scale } from "lucide-react";
import { parseAsFloat, parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import type { Experiment } from "@/lib/api/experiments";
import type { Disagreement } from "@/lib/api/review";
import { count, formatScore } from "@/lib/model/format";
import type { Answer } from "@/lib/model/label";
import type { Cut } from "@/lib/rubric/calibration-report";
import { ForEditors } from "../accounts/for-editors";
import { useApi } from "../data/use-api";
import { WithOpenSample } from "../samples/open-sample";
import { Button } from "../ui/button";
import { DataTable, type Column } from "../ui/data-table";
import { EmptyState, Loading, Notice } from "../ui/feedback";
import { Input, Select } from "../ui/form";
import { Page } from "../ui/page";
import { Confusion, Figures, Verdict, type Report } from "./calibration-figures";
import { ReviewAction } from "./review-action";

const inUrl = {
  judge: parseAsString,
  threshold: parseAsFloat,
  humanThreshold: parseAsFloat,
  sample: parseAsString.withDefault(""),
};
const shown = (answer: Answer): string => (typeof answer === "number" ? formatScore(answer) : answer);

const columns: Column<Disagreement>[] = [
  {
    id: "key",
    header: "Sample",
    width: "minmax(70px, 1fr)",
    cell: ({ key }) => <span className="font-mono text-xs text-muted">{key}</span>,
  },
  { id: "human", header: "People", width: "84px", numeric: true, cell: ({ human }) => shown(human) },
  { id: "judge", header: "Judge", width: "84px", numeric: true, cell: ({ judge }) => shown(judge) },
  { id: "output", header: "Output", width: "minmax(80px, 5fr)", cell: ({ output }) => output },
  { id: "comment", header: "Comment", width: "minmax(80px, 3fr)", cell: ({ comment }) => comment },
];

export function CalibrationPage({ experiment, question }: { experiment: Experiment; question: string }): ReactNode {
  const { id, name } = experiment;
  const [{ sample, judge, threshold, humanThreshold }, set] = useQueryStates(inUrl);
  const input = {
    id,
    question,
    judge: judge ?? undefined,
    threshold: threshold ?? undefined,
    humanThreshold: humanThreshold ?? undefined,
  };
  const { data: report, error } = useApi("GET /api/v1/experiments/{id}/calibration", input, {
    placeholderData: keepPreviousData,
    staleTime: 0,
  });
  const crumbs = [
    { label: "Review", href: "/review" },
    { label: name, href: `/experiments/${id}` },
  ];
  const actions = (
    <ForEditors>
      <ReviewAction experimentId={id} question={question}>
        Review more
      </ReviewAction>
    </ForEditors>
  );
  const numeric = report?.numeric;
  const suggested =
    numeric?.suggested && numeric.suggested.kappa > (report?.kappa ?? 0) + 0.005 ? numeric.suggested : null;
  return (
    <Page title={`Calibration on ${question}`} crumbs={crumbs} actions={actions} fill>
      {error && (
        <Notice tone="bad" className="m-4">
          {error.message}
        </Notice>
      )}
      {!report && !error && <Loading />}
      {report?.judge === null && (
        <EmptyState icon={Scale} title="There is no score to calibrate">
          Grade this experiment with a rubric first.
        </EmptyState>
      )}
      {report?.judge != null && (
        <>
          <div className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-1 border-b px-4 py-1.5">
            <label className="flex items-center gap-2 text-muted">
              Judge
              <Select
                className="w-64 text-ink"
                value={report.judge}
                onChange={({ target }) => void set({ judge: target.value, threshold: null })}
              >
                {report.judges.map((score) => (
                  <option key={score} value={score}>
                    {score}
                  </option>
                ))}
              </Select>
            </label>
            {numeric && (
              <Threshold who="It passes" cut={numeric.judge} onChange={(value) => void set({ threshold: value })} />
            )}
            {numeric && (
              <Threshold
                who="People pass"
                cut={numeric.human}
                onChange={(value) => void set({ humanThreshold: value })}
              />
            )}
            {suggested && (
              <Button
                size="sm"
                title="It fits these labels best, so expect a little less on new ones."
                onClick={() => void set({ threshold: suggested.threshold })}
              >
                Try {formatScore(suggested.threshold)}, for a kappa of {formatScore(suggested.kappa)}
              </Button>
            )}
          </div>
          <WithOpenSample
            rows={report.disagreements}
            sampleId={sample}
            find=""
            onOpen={(opened) => void set({ sample: opened })}
          >
            <Findings report={report} sample={sample} onOpen={(opened) => void set({ sample: opened })} />
          </WithOpenSample>
        </>
      )}
    </Page>
  );
}

function Threshold({
  who,
  cut,
  onChange,
}: {
  who: string;
  cut: Cut;
  onChange(threshold: number | null): void;
}): ReactNode {
  // Passes and fails need no threshold, but one that was set must stay within reach.
  if (cut.isBinary && cut.threshold === 0.5) return null;
  return (
    <label className="flex items-center gap-2 whitespace-nowrap text-muted">
      {who} {cut.lowerIsBetter ? "up to" : "from"}
      <Input
        key={cut.threshold}
        type="number"
        step="any"
        className="w-20 text-ink"
        defaultValue={cut.threshold}
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
        onBlur={({ target }) =>
          target.valueAsNumber !== cut.threshold && onChange(target.value === "" ? null : target.valueAsNumber)
        }
      />
    </label>
  );
}

function Findings({
  report,
  sample,
  onOpen,
}: {
  report: Report;
  sample: string;
  onOpen(sampleId: string): void;
}): ReactNode {
  const { pairs, labelled, split, agreement, disagreements, matrix, numeric } = report;
  if (!agreement && split > 0) {
    return (
      <EmptyState icon={Scale} title="The reviewers have no verdict to compare">
        They split evenly on {count(split, "sample")}. A further reviewer would decide those.
      </EmptyState>
    );
  }
  if (!agreement) {
    return (
      <EmptyState icon={Scale} title="No sample has both a label and this score">
        {labelled === 0 ? "Choose Review more to label some." : "Choose another score, or grade the labelled samples."}
      </EmptyState>
    );
  }
  const differing = Math.round(pairs * (1 - agreement.rate));
  const hasComments = disagreements.some(({ comment }) => comment);
  const notes = [
    numeric && differing > 1 && "Those on which the judge was surest come first.",
    differing > disagreements.length && `${disagreements.length} are listed.`,
    labelled - split > pairs && `The judge has no score for ${count(labelled - split - pairs, "labelled sample")}.`,
  ];
  return (
    <>
      <div tabIndex={0} className="grid max-h-3/5 shrink-0 grid-cols-1 gap-3 overflow-y-auto border-b p-4 outline-none">
        <Verdict report={report} />
        {!sample && (
          <div className="flex flex-wrap gap-2">
            <Confusion label="Confusion matrix" matrix={matrix} />
            {numeric?.ratings && <Confusion label="Ratings" matrix={numeric.ratings} />}
            <Figures report={report} />
          </div>
        )}
      </div>
      <div className="flex shrink-0 items-baseline gap-2 border-b px-4 py-2">
        <h2 className="font-semibold whitespace-nowrap">{count(differing, "disagreement")}</h2>
        <p className="truncate text-xs text-faint">{notes.filter(Boolean).join(" ")}</p>
      </div>
      <DataTable
        label="Disagreements"
        columns={columns.filter(({ id }) => (id === "output" ? !sample : id !== "comment" || hasComments))}
        rows={disagreements}
        rowId={(row) => row.id}
        activeId={sample}
        onRowClick={(row) => onOpen(row.id)}
        empty={<EmptyState icon={CircleCheck} title="They agree on every labelled sample" />}
      />
    </>
  );
}
