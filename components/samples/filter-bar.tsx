"use client";

import type { ReactNode } from "react";
import { FilterInput } from "./filter-input";
import { SearchBox } from "./search-box";
import type { FilterState } from "./view-state";

interface FilterBarProps {
  /** Whose fields and values are suggested. */
  experimentId: string;
  value: FilterState;
  onChange(change: Partial<FilterState>): void;
  onDraft?(filter: string): void;
}

/** The filter and the search, as two items of a flex row. `filterParsers` keeps them in the URL. */
export function FilterBar({ experimentId, value, onChange, onDraft }: FilterBarProps): ReactNode {
  return (
    <>
      <FilterInput
        experimentId={experimentId}
        value={value.filter}
        onChange={(filter) => onChange({ filter })}
        onDraft={onDraft}
      />
      <SearchBox className="max-w-64 min-w-36 flex-1" value={value.q} onChange={(q) => onChange({ q })} />
    </>
  );
}
