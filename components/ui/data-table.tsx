"use client";

import { tableFeatures, useTable, type ColumnDef } from "@tanstack/react-table";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { memo, useEffect, useMemo, useRef, type MouseEvent, type ReactNode } from "react";
import { cn } from "./cn";

export interface Column<Row> {
  id: string;
  header: ReactNode;
  /** A grid track: "80px", or "minmax(120px, 2fr)" to share what is left. */
  width: string;
  numeric?: boolean;
  sortable?: boolean;
  cell(row: Row): ReactNode;
}

export interface Sort {
  column: string;
  descending: boolean;
}

interface DataTableProps<Row> {
  label: string;
  columns: Column<Row>[];
  /** Sorted and filtered already. */
  rows: Row[];
  rowId(row: Row): string;
  rowHeight?: number;
  /** Another value starts the list from its top. */
  listKey?: string;
  /** The row that is open. It is marked, and kept in view. */
  activeId?: string | null;
  onRowClick?(row: Row): void;
  /** For fetching ahead of a click: the pointer has rested on the row, or is being pressed there. */
  onRowAhead?(row: Row): void;
  sort?: Sort | null;
  onSort?(sort: Sort | null): void;
  /** Called when the last rows come into view. */
  onEndReached?(): void;
  empty?: ReactNode;
}

const features = tableFeatures({});
const HEADER_HEIGHT = 30;
const REST_MS = 60;
/** The screen that the server assumes, so that the first rows are in its HTML. */
const initialRect = { width: 1200, height: 800 };

/** A virtualised table that fills the height of its flex parent. */
export function DataTable<Row extends object>(props: DataTableProps<Row>): ReactNode {
  const { label, columns, rows, rowId, rowHeight = 28, activeId, onRowClick, onRowAhead, onEndReached } = props;
  const definitions = useMemo(() => columns.map(({ id }): ColumnDef<typeof features, Row> => ({ id })), [columns]);
  const tableRows = useTable({ features, columns: definitions, data: rows, getRowId: rowId }).getRowModel().rows;
  const scroller = useRef<HTMLDivElement>(null);
  const resting = useRef<ReturnType<typeof setTimeout>>(undefined);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    scrollMargin: HEADER_HEIGHT,
    scrollPaddingStart: HEADER_HEIGHT,
    overscan: 3,
    initialRect,
  });
  const visible = virtualizer.getVirtualItems();

  const isNearEnd = rows.length > 0 && (visible.at(-1)?.index ?? 0) >= rows.length - 20;
  useEffect(() => {
    if (isNearEnd) onEndReached?.();
  }, [isNearEnd, onEndReached, rows.length]);

  useEffect(() => void scroller.current?.scrollTo({ top: 0 }), [props.listKey]);

  const activeIndex = activeId ? tableRows.findIndex((row) => row.id === activeId) : -1;
  useEffect(() => {
    if (activeIndex >= 0) virtualizer.scrollToIndex(activeIndex);
  }, [activeIndex, virtualizer]);

  const gridTemplateColumns = columns.map((column) => column.width).join(" ");
  const minWidth = columns.reduce((sum, { width }) => sum + Number(/(\d+)px/.exec(width)?.[1] ?? 0), 16);
  const click = (event: MouseEvent, row: Row): void => {
    if (!(event.target as Element).closest("a, button, label, input")) onRowClick?.(row);
  };

  return (
    <div ref={scroller} tabIndex={0} className="relative min-h-0 flex-1 overflow-auto outline-none">
      <div role="table" aria-label={label} aria-rowcount={rows.length + 1} style={{ minWidth }}>
        <div
          role="row"
          className="sticky top-0 z-10 grid border-b bg-subtle px-2"
          style={{ gridTemplateColumns, height: HEADER_HEIGHT }}
        >
          {columns.map((column) => (
            <HeaderCell key={column.id} column={column} sort={props.sort} onSort={props.onSort} />
          ))}
        </div>
        <div role="rowgroup" className="relative" style={{ height: virtualizer.getTotalSize() }}>
          {visible.map(({ index, start }) => {
            const { id, original } = tableRows[index]!;
            return (
              <div
                key={id}
                role="row"
                aria-rowindex={index + 2}
                aria-current={id === activeId || undefined}
                onClick={(event) => click(event, original)}
                onPointerEnter={() => (resting.current = setTimeout(() => onRowAhead?.(original), REST_MS))}
                onPointerLeave={() => clearTimeout(resting.current)}
                onPointerDown={() => onRowAhead?.(original)}
                className={cn(
                  "absolute inset-x-0 grid items-center border-b border-line/60 px-2 contain-strict",
                  onRowClick && "cursor-pointer",
                  id === activeId ? "bg-accent-soft" : "hover:bg-subtle",
                )}
                style={{ gridTemplateColumns, height: rowHeight, top: start - HEADER_HEIGHT }}
              >
                {columns.map((column) => (
                  <Cell key={column.id} column={column} row={original} />
                ))}
              </div>
            );
          })}
        </div>
      </div>
      {rows.length === 0 && props.empty}
    </div>
  );
}

/** Drawn again only for another row or another column object. */
const Cell = memo(function Cell({ column, row }: { column: Column<object>; row: object }): ReactNode {
  return (
    <div role="cell" className={column.numeric ? "truncate px-2 text-right tabular-nums" : "truncate px-2"}>
      {column.cell(row)}
    </div>
  );
});

function HeaderCell<Row>({
  column,
  sort,
  onSort,
}: { column: Column<Row> } & Pick<DataTableProps<Row>, "sort" | "onSort">): ReactNode {
  const current = sort?.column === column.id ? sort : null;
  const Arrow = current?.descending ? ArrowDown : ArrowUp;
  const title = (
    <span className="truncate" title={typeof column.header === "string" ? column.header : undefined}>
      {column.header}
    </span>
  );
  return (
    <div
      role="columnheader"
      aria-sort={current ? (current.descending ? "descending" : "ascending") : undefined}
      className={cn("flex min-w-0 items-center px-2 text-xs font-medium text-faint", column.numeric && "justify-end")}
    >
      {column.sortable && onSort ? (
        <button
          type="button"
          className={cn("flex h-full min-w-0 items-center gap-1 hover:text-ink", current && "text-ink")}
          onClick={() => onSort(current?.descending ? null : { column: column.id, descending: current !== null })}
        >
          {title}
          {current && <Arrow className="size-3 shrink-0" />}
        </button>
      ) : (
        title
      )}
    </div>
  );
}
