"use client";

import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { formatScore } from "@/lib/model/format";
import type { Score } from "@/lib/model/score";
import type { Excerpt, Path } from "@/lib/trace/excerpt";
import type { Change, SampleFacts, ScoreView } from "@/lib/trace/sample-view";
import { useHitWithin } from "../content/content-context";
import { Disclosure } from "../content/disclosure";
import { Findable } from "../content/hit-text";
import { JsonTree } from "../content/json-tree";
import { LongText } from "../content/long-text";
import { Badge } from "../ui/badge";
import { cn } from "../ui/cn";
import { Notice } from "../ui/feedback";

/** Only a grade is coloured. Whether a bare number is good depends on the scorer. */
export function ScoreBadge({
  value,
  label,
  status,
}: Pick<Score, "value" | "label"> & Partial<Pick<Score, "status">>): ReactNode {
  if (value === null && label === null)
    return <Badge>{status === "not_applicable" ? "Not applicable" : "Unscored"}</Badge>;
  const grade = label !== null && /^(C|I|pass|fail)$/i.test(label) ? value : null;
  return (
    <Badge
      tone={grade === 1 ? "good" : grade === 0 ? "bad" : "neutral"}
      title={label ?? String(value)}
      className={cn("max-w-40 tabular-nums", grade === null && "text-ink")}
    >
      {grade === 1 && <Check aria-hidden />}
      {grade === 0 && <X aria-hidden />}
      <span className="truncate">{label ?? formatScore(value, Number.isInteger(value) ? 0 : 2)}</span>
    </Badge>
  );
}

interface ScoreListProps {
  sample: Pick<SampleFacts, "scores" | "target" | "error" | "limit">;
  isShown?(score: ScoreView): boolean;
}

/** A sample's error, target and scores with their reasons. It must be inside `SampleContent`. */
export function ScoreList({ sample, isShown = () => true }: ScoreListProps): ReactNode {
  const { scores, target, error, limit } = sample;
  const hit = useHitWithin(["sample", "scores"]);
  return (
    <div className="grid grid-cols-1 gap-2.5">
      {error && (
        <Notice tone="bad">
          <LongText excerpt={error} style="terminal" lines={6} />
        </Notice>
      )}
      {limit && <Notice tone="warn">Stopped at its {limit} limit.</Notice>}
      {target.length > 0 && <Labelled label="Target" excerpt={target} />}
      {scores.map(
        (score, at) =>
          (isShown(score) || hit?.path[2] === at) && (
            <ScoreEntry key={score.name} score={score} path={["sample", "scores", at]} />
          ),
      )}
      {scores.length === 0 && <p className="text-faint">This sample has no score.</p>}
    </div>
  );
}

function ScoreEntry({ score, path }: { score: ScoreView; path: Path }): ReactNode {
  const { name, answer, nearMiss, explanation, metadata } = score;
  const hit = useHitWithin(path);
  // Simple scorers give the answer again as their explanation.
  const isRepeat = explanation?.length === answer?.length && explanation?.text === answer?.text;
  return (
    <section data-score={name} className="grid grid-cols-1 gap-1 not-first:border-t not-first:pt-2.5">
      <div className="flex items-start justify-between gap-2">
        <h3 className="font-semibold wrap-anywhere">
          <Findable path={[...path, "name"]} text={name} />
        </h3>
        {hit?.path[3] === "label" ? <Findable path={hit.path} text={score.label ?? ""} /> : <ScoreBadge {...score} />}
      </div>
      {answer && <Labelled label="Answer" excerpt={answer} />}
      {nearMiss && <NearMiss changes={nearMiss} />}
      {explanation && (!isRepeat || hit?.path[3] === "explanation") && (
        <div className="text-muted">
          <LongText excerpt={explanation} lines={8} lineLength={42} />
        </div>
      )}
      {metadata && (
        <Disclosure label="Score metadata" path={metadata.path}>
          <JsonTree view={metadata} />
        </Disclosure>
      )}
    </section>
  );
}

const labelled = "grid grid-cols-[2.75rem_minmax(0,1fr)] gap-x-2";

/** Answer and target are never drawn as Markdown: a scorer compared their characters. */
function Labelled({ label, excerpt }: { label: string; excerpt: Excerpt }): ReactNode {
  return (
    <div className={labelled} data-field={label}>
      <span className="text-xs text-faint">{label}</span>
      <LongText excerpt={excerpt} style="exact" lines={3} />
    </div>
  );
}

function NearMiss({ changes }: { changes: Change[] }): ReactNode {
  const showSpaces = (text: string): string => text.replaceAll("\n", "↵").replaceAll("\t", "⇥").replace(/\s/g, "␣");
  return (
    <div className={labelled} data-field="Differs">
      <span className="text-xs text-faint">Differs</span>
      <p className="font-mono text-xs whitespace-pre-wrap wrap-anywhere">
        {changes.map(({ text, only }, at) => {
          if (!only) return text;
          const Changed = only === "answer" ? "ins" : "del";
          return (
            <Changed key={at} title={`Only in the ${only}`} className="bg-warn-soft text-warn">
              {showSpaces(text)}
            </Changed>
          );
        })}
      </p>
    </div>
  );
}
