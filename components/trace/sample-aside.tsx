"use client";

import Link from "next/link";
import { Fragment, memo, type ReactNode } from "react";
import type { SampleView } from "@/lib/api/traces";
import { formatCost, formatDuration } from "@/lib/model/format";
import { useContent } from "../content/content-context";
import { Disclosure } from "../content/disclosure";
import { Findable } from "../content/hit-text";
import { JsonTree } from "../content/json-tree";
import { LongText } from "../content/long-text";
import { cn } from "../ui/cn";
import { Facts } from "../ui/page";
import { Time } from "../ui/time";
import { sidePanels } from "./extensions";
import { ScoreList } from "./score-list";
import { usageText } from "./usage-text";

const alwaysShown = new Set<unknown>(["error", "target", "scores"]);

/** Beside the trace where there is room. In a narrow pane it is above it, and shows the scores alone until `expanded`. */
export const SampleAside = memo(function SampleAside({
  view,
  expanded: isAskedFor,
  isWhole,
}: {
  view: SampleView;
  expanded: boolean;
  isWhole: boolean;
}): ReactNode {
  const [root, member] = useContent().hit?.path ?? [];
  const expanded = isAskedFor || root === "details" || (root === "sample" && !alwaysShown.has(member));
  return (
    <aside
      aria-label="Scores and details"
      tabIndex={0}
      className={cn(
        "relative flex shrink-0 flex-wrap content-start gap-x-2 gap-y-3 overflow-y-auto border-b bg-subtle p-3",
        // Panels that are only a button share a line.
        "*:min-w-0 *:basis-full *:has-[>button:only-child]:basis-auto",
        "@3xl:order-last @3xl:max-h-none @3xl:w-68 @3xl:border-b-0 @3xl:border-l @6xl:w-80",
        expanded ? "max-h-2/3" : "max-h-1/3",
      )}
    >
      <h2 className="sr-only">Scores</h2>
      <ScoreList sample={view.sample} isShown={(score) => !sidePanels.some(({ explains }) => explains?.(score))} />
      {isWhole && <Details view={view} expanded={expanded} />}
    </aside>
  );
});

function Details({ view, expanded }: { view: SampleView; expanded: boolean }): ReactNode {
  const { sample, details, costUsd } = view;
  return (
    <>
      {sample.conversationId !== undefined && (
        <Link href={`/conversations/${view.id}`} prefetch={false} className="link w-fit">
          Read the whole conversation
        </Link>
      )}
      {sidePanels.map(({ Panel }, at) => (
        <Panel key={at} view={view} />
      ))}
      <div className={cn("grid-cols-1 gap-1.5 border-t pt-3 @3xl:grid", expanded ? "grid" : "hidden")}>
        <Facts
          className="text-xs"
          items={[
            ["Started", sample.startedAtMs === undefined ? null : <Time value={sample.startedAtMs} />],
            ["Duration", sample.durationMs === undefined ? null : formatDuration(sample.durationMs)],
            ["Stop reason", sample.stopReason && <Findable path={["sample", "stopReason"]} text={sample.stopReason} />],
            ["Cost", sample.usage.length === 0 ? null : costUsd === null ? "Unknown" : formatCost(costUsd)],
            [
              "Usage",
              sample.usage.length === 0
                ? null
                : sample.usage.map((usage, at) => (
                    <Fragment key={at}>
                      <p>
                        <Findable path={["sample", "usage", at, "model"]} text={usage.model ?? ""} />
                      </p>
                      <p className="text-muted">{usageText(usage)}</p>
                    </Fragment>
                  )),
            ],
          ]}
        />
        {sample.metadata && (
          <Disclosure label="Metadata" path={sample.metadata.path} initiallyOpen>
            <JsonTree view={sample.metadata} levels={1} />
          </Disclosure>
        )}
        {(["Input", "Output"] as const).map((label) => {
          const excerpt = label === "Input" ? sample.input : sample.output;
          return (
            excerpt.length > 0 && (
              <Disclosure key={label} label={label} path={excerpt.path}>
                <LongText excerpt={excerpt} style="exact" />
              </Disclosure>
            )
          );
        })}
        {details && (
          <Disclosure label="More from the log" path={details.path}>
            <JsonTree view={details} levels={1} />
          </Disclosure>
        )}
      </div>
    </>
  );
}
