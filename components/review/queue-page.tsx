"use client";

import { ChevronLeft, ChevronRight, CircleCheck, EyeOff } from "lucide-react";
import { useRef, type ReactNode } from "react";
import type { Queued } from "@/lib/api/review";
import { count, formatInteger } from "@/lib/model/format";
import { answersTo } from "@/lib/model/label";
import { useApi } from "../data/use-api";
import { Badge, Kbd } from "../ui/badge";
import { Button, ButtonLink, IconButton } from "../ui/button";
import { EmptyState, Loading, Notice, ProgressBar } from "../ui/feedback";
import { useHotkey } from "../ui/hotkeys";
import { Page } from "../ui/page";
import { calibrationUrl } from "./addresses";
import { AnswerForm, type LabelChange } from "./answer-form";
import { BlindSample } from "./blind-sample";
import { firstUnanswered, useReview, type OpenQueue } from "./use-review";

const SCROLL_STEP = 240;

export function QueuePage({ queue }: { queue: OpenQueue }): ReactNode {
  const { samples, at, isSaving, go, change } = useReview(queue);
  const sample = samples[at];
  const left = samples.filter(({ answer }) => answer === null).length;
  useHotkey("ArrowLeft", "Previous sample", () => go(at - 1));
  useHotkey("ArrowRight", "Next sample", () => go(at + 1));

  const actions = (
    <>
      <ProgressBar label="Answered" value={1 - left / samples.length} className="w-24" />
      <span role="status" className="mr-2 text-xs text-muted tabular-nums">
        {formatInteger(samples.length - left)} of {formatInteger(samples.length)} answered
      </span>
      <IconButton icon={ChevronLeft} label="Previous sample" disabled={at === 0} onClick={() => go(at - 1)} />
      <IconButton icon={ChevronRight} label="Next sample" disabled={!sample} onClick={() => go(at + 1)} />
    </>
  );
  const blind = (
    <Badge title="No score or grader’s message is sent to this page.">
      <EyeOff />
      Blind
    </Badge>
  );
  const ending = (
    <>
      {left > 0 && <Button onClick={() => go(firstUnanswered(samples))}>Go to the first skipped</Button>}
      {isSaving ? (
        <Button busy>Saving</Button>
      ) : (
        <ButtonLink variant="primary" href={calibrationUrl(queue.experimentId, queue.question.name)}>
          Calibrate
        </ButtonLink>
      )}
    </>
  );
  return (
    <Page
      title={queue.question.name}
      crumbs={[{ label: "Review", href: "/review" }]}
      aside={blind}
      actions={actions}
      fill
    >
      {sample ? (
        <Reviewing key={sample.sampleId} queue={queue} sample={sample} number={at + 1} onChange={change} />
      ) : (
        <EmptyState
          icon={CircleCheck}
          title={left === 0 ? "Every sample is answered" : `You skipped ${count(left, "sample")}`}
          actions={ending}
        >
          Calibration shows how well a judge agrees with you, and where it does not.
        </EmptyState>
      )}
    </Page>
  );
}

interface ReviewingProps {
  queue: OpenQueue;
  sample: Queued;
  number: number;
  onChange(change: LabelChange): void;
}

function Reviewing({ queue: { question, instructions }, sample, number, onChange }: ReviewingProps): ReactNode {
  const { data, error } = useApi("GET /api/v1/samples/{id}/blind", { id: sample.sampleId });
  const [scroller, commentBox] = [useRef<HTMLDivElement>(null), useRef<HTMLTextAreaElement>(null)];
  const keys = question.scale === "pass" ? ["p", "f"] : [..."123456789"];
  useHotkey("c", "Comment", () => commentBox.current?.focus());
  useHotkey("j", "Scroll down", () => scroller.current?.scrollBy(0, SCROLL_STEP));
  useHotkey("k", "Scroll up", () => scroller.current?.scrollBy(0, -SCROLL_STEP));
  useHotkey("Backspace", "Take the answer back", sample.answer !== null && (() => onChange({ answer: null })));
  return (
    <div className="flex min-h-0 flex-1 max-md:flex-col">
      {/* Nobody can answer for a sample that has not been shown. */}
      {data &&
        answersTo(question)
          .slice(0, keys.length)
          .map((answer, at) => (
            <AnswerKey
              key={answer}
              name={keys[at]!}
              description={`Answer ${answer}`}
              run={() => onChange({ answer })}
            />
          ))}
      <div ref={scroller} tabIndex={0} className="relative min-w-0 flex-1 overflow-y-auto outline-none">
        {data ? (
          <BlindSample id={sample.sampleId} sample={data} />
        ) : error ? (
          <Notice tone="bad" className="m-3">
            {error.message}
          </Notice>
        ) : (
          <Loading />
        )}
      </div>
      <aside
        aria-label="Your answer"
        className="grid shrink-0 grid-cols-1 content-start gap-3 overflow-y-auto bg-subtle p-3 max-md:max-h-1/2 max-md:border-t md:w-72 md:border-l"
      >
        <h2 className="font-semibold">Sample {formatInteger(number)}</h2>
        {instructions && <p className="whitespace-pre-wrap wrap-anywhere text-muted">{instructions}</p>}
        <AnswerForm
          question={question}
          answer={sample.answer}
          comment={sample.comment}
          keys={keys}
          disabled={!data}
          commentRef={commentBox}
          onChange={onChange}
        />
        <p className="text-xs/5 text-faint">
          <Kbd>c</Kbd> comment, <Kbd>←</Kbd> <Kbd>→</Kbd> move, <Kbd>j</Kbd> <Kbd>k</Kbd> scroll. An answer is saved at
          once, and moves on.
        </p>
      </aside>
    </div>
  );
}

function AnswerKey({ name, description, run }: { name: string; description: string; run(): void }): null {
  useHotkey(name, description, run);
  return null;
}
