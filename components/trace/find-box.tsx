"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { ChevronDown, ChevronUp, Search } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState, type KeyboardEvent, type ReactNode, type RefObject } from "react";
import { formatInteger } from "@/lib/model/format";
import { QUERY_LENGTH } from "@/lib/trace/address";
import { patternOf, type Found } from "@/lib/trace/find";
import { useApi } from "../data/use-api";
import { IconButton } from "../ui/button";
import { Input } from "../ui/form";
import { useHotkey } from "../ui/hotkeys";

interface FindBoxProps {
  sampleId: string;
  initialQuery?: string;
  /** Where the other matches are tinted. */
  within: RefObject<HTMLElement | null>;
  onFound(found: Found | null): void;
}

const TYPING_PAUSE_MS = 120;

/** The server searches, as the page holds only the rows on screen. */
export function FindBox({ sampleId, initialQuery = "", within, onFound }: FindBoxProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(initialQuery);
  const [isComposing, setComposing] = useState(false);
  const [search, setSearch] = useState({ q: initialQuery, position: 0 });
  useEffect(() => {
    if (isComposing || typed === search.q) return;
    const timer = setTimeout(() => setSearch({ q: typed, position: 0 }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, isComposing, search.q]);

  const { data, error, isPlaceholderData } = useApi(
    "GET /api/v1/samples/{id}/trace/find",
    search.q ? { id: sampleId, ...search } : null,
    { placeholderData: keepPreviousData },
  );
  const found = search.q ? data : undefined;
  const hasReported = useRef(false);
  const report = useEffectEvent(() => {
    if (found || hasReported.current) onFound(found ?? null);
    hasReported.current = Boolean(found);
  });
  useEffect(() => {
    if (!isPlaceholderData || !search.q) report();
  }, [search, found, isPlaceholderData]);
  useTint(within, search.q);

  const step = (by: number): void => {
    if (typed !== search.q) setSearch({ q: typed, position: 0 });
    else if (found?.total) setSearch({ q: typed, position: (search.position + by + found.total) % found.total });
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
    if (event.key !== "Escape") return;
    setTyped("");
    event.currentTarget.blur();
  };
  const focus = (): void => input.current?.select();
  useHotkey("f", "Find in the trace", focus);
  useHotkey("mod+f", "Find in the trace", focus);

  return (
    <div role="search" className="flex min-w-28 flex-1 items-center gap-0.5">
      <div className="relative max-w-56 min-w-20 flex-1">
        <Search aria-hidden className="pointer-events-none absolute top-[7px] left-2 size-3.5 text-faint" />
        <Input
          ref={input}
          aria-label="Find in the trace"
          placeholder="Find"
          maxLength={QUERY_LENGTH}
          value={typed}
          className="pl-7"
          onChange={(event) => setTyped(event.target.value)}
          onCompositionStart={() => setComposing(true)}
          onCompositionEnd={() => setComposing(false)}
          onKeyDown={onKeyDown}
        />
      </div>
      <span
        role="status"
        className="px-1 text-xs whitespace-nowrap text-faint tabular-nums"
        title={
          found &&
          `${found.inMessages} in messages, then ${found.inSample} beside the trace, ${found.inEvents} in events and ${found.inRequests} in requests and responses`
        }
      >
        {error?.message ??
          (found &&
            (found.total === 0
              ? "No matches"
              : `${formatInteger(search.position + 1)} of ${formatInteger(found.total)}`))}
      </span>
      {Boolean(found?.total) && (
        <>
          <IconButton size="sm" icon={ChevronUp} label="Previous match" onClick={() => step(-1)} />
          <IconButton size="sm" icon={ChevronDown} label="Next match" onClick={() => step(1)} />
        </>
      )}
      {/* Only when it is needed, as a new style sheet makes the browser go over the whole page. */}
      {search.q && (
        <style>{"::highlight(find){background:color-mix(in oklab,var(--color-warn) 25%,transparent)}"}</style>
      )}
    </div>
  );
}

const MOST_TINTED = 2000;

/** Tints the matches on screen without touching the DOM, which React owns. */
function useTint(within: RefObject<HTMLElement | null>, query: string): void {
  useEffect(() => {
    const root = within.current;
    if (!root || !query || !("highlights" in CSS)) return;
    const tint = (): void => {
      const highlight = new Highlight();
      const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node; highlight.size < MOST_TINTED && (node = texts.nextNode());) {
        for (const { 0: match, index } of node.nodeValue!.matchAll(patternOf(query))) {
          highlight.add(
            new StaticRange({
              startContainer: node,
              startOffset: index,
              endContainer: node,
              endOffset: index + match.length,
            }),
          );
        }
      }
      CSS.highlights.set("find", highlight);
    };
    const observer = new MutationObserver(tint);
    observer.observe(root, { subtree: true, childList: true, characterData: true });
    tint();
    return () => {
      observer.disconnect();
      CSS.highlights.delete("find");
    };
  }, [within, query]);
}
