"use client";

import { ChevronRight, Scale } from "lucide-react";
import dynamic from "next/dynamic";
import { useState, type ReactNode } from "react";
import type { Group } from "@/lib/compare/grid";
import { caveats, lostWords } from "@/lib/compare/wording";
import { count, formatInteger } from "@/lib/model/format";
import { isHumanScore } from "@/lib/model/label";
import { cn } from "../ui/cn";
import { Notice } from "../ui/feedback";
import { fromTheTop, useComparing, useView } from "./comparing";
import { revealGrid } from "./item-grid";

const SettingsDiff = dynamic(() => import("./settings-diff").then((module) => module.SettingsDiff));

const MOST_PATHS_NAMED = 3;

/** Whether like is compared with like: the items, the setups, and whatever dropped out. */
export function Fairness(): ReactNode {
  const { comparison, change } = useComparing();
  const [, setView] = useView();
  const [showsSettings, setShowsSettings] = useState(false);
  const { matched, added, removed, changed, settings, reruns } = comparison;
  const link = (show: Group, text: string): ReactNode => (
    <button
      type="button"
      className="link"
      onClick={() => void setView({ ...fromTheTop, show, slice: null }).then(revealGrid)}
    >
      {text}
    </button>
  );
  const unmatched = Object.entries({ added, removed, changed }).filter(([, items]) => items > 0) as [Group, number][];
  const lost = change && lostWords(change);
  const warnings = caveats(comparison, (text) => `“${text}”`);
  const paths = settings.slice(0, MOST_PATHS_NAMED).map(({ path }) => path);
  return (
    <section aria-label="Fairness" className="-mt-1 grid grid-cols-1 gap-2">
      <div className="flex flex-wrap items-center gap-x-2 px-1 text-muted">
        <Scale aria-hidden className="size-3.5 text-faint" />
        <span>
          {unmatched.length === 0
            ? `Both ran the same ${count(matched, "item")}`
            : `${count(matched, "item")} matched and tested`}
          {unmatched.map(([group, items]) => (
            <span key={group}>, {link(group, `${formatInteger(items)} ${group}`)}</span>
          ))}
          .{reruns > 0 && ` ${count(reruns, "rerun")} helped to mark flaky items.`}
        </span>
        {settings.length === 0 ? (
          <span>The logs show no difference in model, prompt or settings.</span>
        ) : (
          <button
            type="button"
            aria-expanded={showsSettings}
            className="flex min-w-0 items-center gap-1 hover:text-ink"
            onClick={() => setShowsSettings(!showsSettings)}
          >
            <span className="shrink-0 text-accent">
              {count(settings.length, "setting differs", "settings differ")}:
            </span>
            <span className="max-w-md truncate">
              {paths.join(", ")}
              {settings.length > paths.length && ", …"}
            </span>
            <ChevronRight aria-hidden className={cn("size-3.5 shrink-0 text-faint", showsSettings && "rotate-90")} />
          </button>
        )}
      </div>
      {showsSettings && settings.length > 0 && <SettingsDiff />}
      {lost && (
        <Notice tone="warn">
          {lost} Such items are left out of the verdict{isHumanScore(change.name) ? "" : ", and fail the gate"}.{" "}
          {link("lost", "Show them")}
        </Notice>
      )}
      {warnings.length > 0 && <Notice tone="warn">{warnings.join(" ")}</Notice>}
    </section>
  );
}
