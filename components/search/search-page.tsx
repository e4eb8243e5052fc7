"use client";

import { Search, SearchX } from "lucide-react";
import Link from "next/link";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import type { Page as ResultPage } from "@/lib/api/endpoint";
import type { SearchResult } from "@/lib/api/samples";
import { count, formatInteger } from "@/lib/model/format";
import { usePages } from "../data/use-api";
import { WithOpenSample } from "../samples/open-sample";
import { SearchBox } from "../samples/search-box";
import { pageParsers } from "../samples/view-state";
import { isAuditScore } from "../scores/audit-scores";
import { ScoreBadge } from "../trace/score-list";
import { Button } from "../ui/button";
import { cn } from "../ui/cn";
import { EmptyState, Loading, Notice } from "../ui/feedback";
import { Page } from "../ui/page";
import { SnippetText } from "./snippet-text";

const parsers = { q: pageParsers.q, sample: pageParsers.sample };

export function SearchPage({ first }: { first: { q: string; page?: ResultPage<SearchResult> } }): ReactNode {
  const [{ q, sample }, setState] = useQueryStates(parsers);
  const box = (
    <SearchBox
      autoFocus
      className="w-full max-w-xl flex-1"
      value={q}
      onChange={(q) => void setState({ q, sample: "" })}
    />
  );
  return (
    <Page fill title="Search" aside={box}>
      {q ? (
        <Results
          q={q}
          firstPage={q === first.q ? first.page : undefined}
          sampleId={sample}
          onOpen={(id) => void setState({ sample: id }, { history: sample ? "replace" : "push" })}
        />
      ) : (
        <EmptyState icon={Search} title="Search every trace">
          Type any part of a prompt, reply, tool call, result or explanation, in any script. Case is ignored, and every
          character stands for itself.
        </EmptyState>
      )}
    </Page>
  );
}

interface Opening {
  q: string;
  sampleId: string;
  onOpen(sampleId: string): void;
}

function Results({ firstPage, ...opening }: Opening & { firstPage?: ResultPage<SearchResult> }): ReactNode {
  const { q, sampleId, onOpen } = opening;
  const { rows, total = 0, error, isStale, loadMore } = usePages("GET /api/v1/search", { q }, firstPage);
  if (error)
    return (
      <Notice tone="bad" className="m-4">
        {error.message}
      </Notice>
    );
  if (rows.length === 0) {
    return isStale ? (
      <Loading>Searching…</Loading>
    ) : (
      <EmptyState icon={SearchX} title="No trace has this text">
        Try a shorter part of it.
      </EmptyState>
    );
  }
  return (
    <WithOpenSample rows={rows.flatMap(({ samples }) => samples)} sampleId={sampleId} find={q} onOpen={onOpen}>
      <div aria-busy={isStale} className="min-h-0 flex-1 overflow-y-auto">
        <p role="status" className="px-4 py-2 text-xs text-faint">
          {isStale ? "Searching…" : `Found in ${count(total, "experiment")}`}
        </p>
        {rows.map((result) => (
          <Result key={result.experiment.id} result={result} {...opening} />
        ))}
        {rows.length < total && (
          <Button className="m-4" onClick={loadMore}>
            Show more experiments
          </Button>
        )}
      </div>
    </WithOpenSample>
  );
}

function Result({
  result: { experiment, matches, samples },
  q,
  sampleId,
  onOpen,
}: Opening & { result: SearchResult }): ReactNode {
  return (
    <section aria-label={experiment.name} className="pb-2">
      <div className="flex h-8 items-center gap-2 border-y bg-subtle px-4 whitespace-nowrap">
        <h2 className="truncate font-medium">{experiment.name}</h2>
        <span className="truncate text-faint">{experiment.dataset}</span>
        <Link
          prefetch={false}
          className="link ml-auto text-xs"
          href={`/experiments/${experiment.id}?${new URLSearchParams({ q })}`}
        >
          {formatInteger(matches)} of {count(experiment.samples, "sample")}
        </Link>
      </div>
      {samples.map(({ id, key, snippet, input, scores }) => (
        <button
          key={id}
          ref={(element) => void (id === sampleId && element?.scrollIntoView({ block: "nearest" }))}
          type="button"
          aria-current={id === sampleId || undefined}
          className={cn(
            "flex h-7 w-full items-center gap-3 px-4 text-left",
            id === sampleId ? "bg-accent-soft" : "hover:bg-subtle",
          )}
          onClick={() => onOpen(id)}
        >
          <span className="w-20 shrink-0 truncate font-medium" title={key}>
            {key}
          </span>
          <span className="flex-1 truncate">
            {snippet && <SnippetText snippet={snippet} />}
            {/* A match that is a whole value, such as one in the metadata, says nothing of its sample. */}
            {!snippet?.before && !snippet?.after && (
              <span className={cn("text-muted", snippet && "ml-3")}>{input}</span>
            )}
          </span>
          {Object.entries(scores)
            .filter(([name]) => !isAuditScore(name))
            .slice(0, 1)
            .map(([name, score]) => (
              <ScoreBadge key={name} {...score} />
            ))}
        </button>
      ))}
    </section>
  );
}
