"use client";

import { ListFilter, X } from "lucide-react";
import { useId, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { combine, conditionsOf, termsOf, type Filter } from "@/lib/filter/filter";
import { parseFilter } from "@/lib/filter/parse";
import { printFilter } from "@/lib/filter/print";
import { messageOf } from "@/lib/model/errors";
import { cn } from "../ui/cn";
import { Notice } from "../ui/feedback";
import { useHotkey } from "../ui/hotkeys";
import { tryParse } from "./filter-text";
import { isComposing } from "./search-box";
import { useSuggestions } from "./use-suggestions";

interface FilterInputProps {
  /** Whose fields and values are suggested. */
  experimentId: string;
  value: string;
  onChange(filter: string): void;
  /** What Enter would apply, for loading ahead. Searches of text cost too much to run for each letter. */
  onDraft?(filter: string): void;
}

/** A chip for each condition that must hold, and a line on which to type more. */
export function FilterInput({ experimentId, value, onChange, onDraft }: FilterInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const listId = useId();
  const [typed, setTyped] = useState("");
  const [editing, setEditing] = useState<string | null>(null);
  const [isOpen, setOpen] = useState(false);
  const [marked, setMarked] = useState(-1);
  const [fault, setFault] = useState("");
  const { gap, suggestions } = useSuggestions(experimentId, value, typed, isOpen);
  useHotkey("F", "Filter samples", () => input.current?.focus());

  const parsed = tryParse(value);
  const chips = (parsed ? termsOf(parsed).map(printFilter) : [value]).filter((chip) => chip !== editing);
  const joined = (parts: string[]): string =>
    printFilter(
      combine(
        "and",
        parts.flatMap((part) => tryParse(part) ?? []),
      ),
    );

  const adding = (term: Filter): string => joined([...new Set([...chips, printFilter(term)])]);

  const type = (text: string, isSuggesting = true): void => {
    const draft = text.trim() && tryParse(text);
    if (draft && conditionsOf(draft).every(({ operator }) => !operator.includes("~"))) onDraft?.(adding(draft));
    setTyped(text);
    setMarked(-1);
    setFault("");
    setOpen(isSuggesting);
  };
  const finish = (): void => {
    type("", false);
    setEditing(null);
  };
  const apply = (text: string): void => {
    try {
      onChange(adding(parseFilter(text)));
      finish();
    } catch (error) {
      setFault(messageOf(error));
    }
  };
  const edit = (chip: string): void => {
    setEditing(chip);
    type(chip);
    input.current?.focus();
  };
  const accept = (suggestion: string, mayApply: boolean): void => {
    const text = typed.slice(0, gap.from) + suggestion;
    if (mayApply && gap.wants === "value" && tryParse(text)) apply(text);
    else type(`${text} `);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    const chosen = suggestions[marked];
    if (event.key === "Enter") {
      if (chosen) accept(chosen.text, true);
      else apply(typed);
    } else if (event.key === "Tab" && !event.shiftKey && (chosen || (gap.typed && suggestions[0]))) {
      accept((chosen ?? suggestions[0]!).text, false);
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      setOpen(true);
      setMarked(Math.min(Math.max(marked + (event.key === "ArrowDown" ? 1 : -1), -1), suggestions.length - 1));
    } else if (event.key === "Escape") {
      finish();
      input.current?.blur();
    } else if (event.key === "Backspace" && !typed && editing === null && chips.length > 0 && !event.repeat) {
      edit(chips.at(-1)!);
    } else return;
    event.preventDefault();
  };

  const isListed = suggestions.length > 0 && !fault;
  return (
    <div className="relative flex min-h-7 min-w-48 flex-[3] flex-wrap items-center gap-1 rounded-md border border-line-strong py-0.5 pr-1 pl-7 has-[input:focus]:border-accent">
      <ListFilter className="absolute top-1.5 left-2 size-3.5 text-faint" />
      {chips.map((chip, at) => (
        <span
          key={at}
          className={cn(
            "flex h-5 max-w-full items-center rounded font-mono text-xs",
            parsed ? "bg-accent-soft text-accent" : "bg-bad-soft text-bad",
          )}
        >
          <button type="button" title={`Edit ${chip}`} className="max-w-96 truncate pl-1.5" onClick={() => edit(chip)}>
            {chip}
          </button>
          <button
            type="button"
            aria-label={`Remove ${chip}`}
            className="h-full px-1 hover:text-ink"
            onClick={() => onChange(joined(chips.toSpliced(at, 1)))}
          >
            <X className="size-3" />
          </button>
        </span>
      ))}
      <input
        ref={input}
        role="combobox"
        aria-label="Filter"
        aria-autocomplete="list"
        aria-expanded={isListed}
        aria-controls={isListed ? listId : undefined}
        aria-activedescendant={isListed && marked >= 0 ? `${listId}${marked}` : undefined}
        aria-invalid={Boolean(fault)}
        autoComplete="off"
        spellCheck={false}
        placeholder={chips.length > 0 ? "" : "Filter by score, metadata, status, tokens…"}
        className="h-5 min-w-20 flex-1 font-mono text-xs outline-none placeholder:font-sans placeholder:text-sm placeholder:text-faint"
        style={{ flexBasis: `${typed.length}ch` }}
        value={typed}
        onChange={(event) => type(event.target.value)}
        onFocus={() => setOpen(true)}
        onClick={() => setOpen(true)}
        onBlur={() => (editing === null ? type(typed, false) : finish())}
        onKeyDown={onKeyDown}
      />
      {fault && (
        <div className="floating absolute top-full left-0 mt-1 w-md max-w-[80vw] p-1">
          <Notice tone="bad">{fault}</Notice>
        </div>
      )}
      {isListed && (
        <ul
          id={listId}
          role="listbox"
          aria-label="Suggestions"
          className="floating absolute top-full left-0 mt-1 max-h-80 w-md max-w-[80vw] overflow-y-auto p-1"
          onMouseDown={(event) => event.preventDefault()}
        >
          {suggestions.map(({ text, note }, at) => (
            <li
              key={text}
              id={`${listId}${at}`}
              ref={(element) => void (at === marked && element?.scrollIntoView({ block: "nearest" }))}
              role="option"
              aria-selected={at === marked}
              className="flex h-7 cursor-pointer items-center justify-between gap-4 rounded px-2 text-xs hover:bg-hover aria-selected:bg-hover"
              onClick={() => accept(text, true)}
            >
              <span className="truncate font-mono">{text}</span>
              <span className="shrink-0 text-faint tabular-nums">{note}</span>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
