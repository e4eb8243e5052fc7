"use client";

import { ClipboardCheck, Trash2, Upload } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import type { OutputOf } from "@/lib/api/client";
import type { Queue } from "@/lib/api/review";
import { formatInteger } from "@/lib/model/format";
import { ForEditors } from "../accounts/for-editors";
import { useAction, useApi } from "../data/use-api";
import { Button, ButtonLink, IconButton } from "../ui/button";
import { ConfirmDialog } from "../ui/dialog";
import { EmptyState, ProgressBar } from "../ui/feedback";
import { Page, Section } from "../ui/page";
import { timeColumn } from "../ui/list-columns";
import { ListTable } from "../ui/list-table";
import { calibrationUrl } from "./addresses";
import { LabelsDialog } from "./labels-dialog";
import { scaleNames } from "./question-fields";
import { ReviewAction } from "./review-action";

interface ReviewPageProps {
  queues: OutputOf<"GET /api/v1/review-queues">;
  questions: OutputOf<"GET /api/v1/review-questions">;
}

export function ReviewPage(first: ReviewPageProps): ReactNode {
  const queues = useApi("GET /api/v1/review-queues", {}, { initialData: first.queues }).data?.data ?? [];
  const questions = useApi("GET /api/v1/review-questions", {}, { initialData: first.questions }).data?.data ?? [];
  const [isImporting, setIsImporting] = useState(false);
  const hasLabels = questions.some(({ experiments }) => experiments.length > 0);
  const actions = (
    <ForEditors>
      <Button icon={Upload} onClick={() => setIsImporting(true)}>
        Import labels
      </Button>
      <ReviewAction>New queue</ReviewAction>
    </ForEditors>
  );
  return (
    <Page title="Review" actions={actions}>
      {queues.length === 0 && !hasLabels && (
        <EmptyState icon={ClipboardCheck} title="How far can you trust your judge?">
          Start a queue and label some samples without seeing their scores, or import labels that you have. Evalens then
          measures any score against them.
        </EmptyState>
      )}
      {queues.length > 0 && <Queues queues={queues} />}
      {hasLabels && <Labels questions={questions} />}
      {isImporting && <LabelsDialog onClose={() => setIsImporting(false)} />}
    </Page>
  );
}

function ExperimentLink({ id, name, dataset }: { id: string; name: string; dataset: string | null }): ReactNode {
  return (
    <Link href={`/experiments/${id}`} prefetch={false} className="hover:underline">
      {dataset !== name && <span className="text-faint">{dataset} · </span>}
      {name}
    </Link>
  );
}

function Queues({ queues }: { queues: Queue[] }): ReactNode {
  const [doomed, setDoomed] = useState<Queue | null>(null);
  const remove = useAction("DELETE /api/v1/review-queues/{id}", { onSuccess: () => setDoomed(null) });
  return (
    <Section title="Queues" note="Reviewers see no scores">
      <ListTable<Queue>
        label="Queues"
        rows={queues}
        rowKey={({ id }) => id}
        columns={[
          { header: "Question", className: "font-medium", cell: ({ question }) => question.name },
          {
            header: "Experiment",
            cell: (queue) => <ExperimentLink id={queue.experimentId} name={queue.experiment} dataset={queue.dataset} />,
          },
          { header: "Samples", className: "wrap-anywhere text-muted", cell: ({ drawn }) => drawn },
          {
            header: "Labelled",
            cell: ({ labelled, size }) => (
              <div className="flex items-center gap-2 whitespace-nowrap tabular-nums">
                <ProgressBar label="Labelled" value={labelled / size} className="w-16" />
                {formatInteger(labelled)} of {formatInteger(size)}
              </div>
            ),
          },
          timeColumn("Created", ({ createdAt }) => createdAt),
          {
            cell: (queue) => (
              <>
                <ButtonLink size="sm" href={`/review/${queue.id}`}>
                  {queue.labelled < queue.size ? "Continue" : "Open"}
                </ButtonLink>
                <ForEditors>
                  <IconButton size="sm" icon={Trash2} label="Delete the queue" onClick={() => setDoomed(queue)} />
                </ForEditors>
              </>
            ),
          },
        ]}
      />
      {doomed && (
        <ConfirmDialog
          title="Delete this queue?"
          action="Delete"
          busy={remove.isPending}
          onClose={() => setDoomed(null)}
          onConfirm={() => remove.mutate({ id: doomed.id })}
        >
          Its labels stay.
          {doomed.isRandom &&
            " They no longer count as drawn at random, so they stop correcting the judge’s pass rate."}
        </ConfirmDialog>
      )}
    </Section>
  );
}

function Labels({ questions }: { questions: ReviewPageProps["questions"]["data"] }): ReactNode {
  return (
    <Section title="Labels" note="From queues, files and single samples">
      <ListTable
        label="Labels"
        rows={questions.flatMap((question) => question.experiments.map((experiment) => ({ ...question, experiment })))}
        rowKey={({ name, experiment }) => `${name} ${experiment.id}`}
        columns={[
          { header: "Question", className: "font-medium", cell: ({ name }) => name },
          { header: "Experiment", cell: ({ experiment }) => <ExperimentLink {...experiment} /> },
          { header: "Answered with", className: "text-muted", cell: ({ scale }) => scaleNames[scale] },
          { header: "Samples", numeric: true, cell: ({ experiment }) => formatInteger(experiment.labelled) },
          {
            cell: ({ name, experiment }) => (
              <ButtonLink size="sm" href={calibrationUrl(experiment.id, name)}>
                Calibrate
              </ButtonLink>
            ),
          },
        ]}
      />
    </Section>
  );
}
