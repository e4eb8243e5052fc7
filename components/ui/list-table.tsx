import type { Key, ReactNode } from "react";
import { cn } from "./cn";
import { Table, Td, Th } from "./table";

export interface ListColumn<Row> {
  /** Without one, the column holds the row's buttons. */
  header?: string;
  numeric?: boolean;
  /** A width such as "w-full", out of what the other columns leave. Longer text is cut, and `title` gives it whole. */
  fills?: string;
  className?: string;
  title?(row: Row): string | undefined;
  cell(row: Row): ReactNode;
}

interface ListTableProps<Row> {
  label: string;
  rows: Row[];
  rowKey(row: Row): Key;
  columns: (ListColumn<Row> | false)[];
  className?: string;
}

/** A `Table` with a row for each thing. */
export function ListTable<Row>({ label, rows, rowKey, columns, className }: ListTableProps<Row>): ReactNode {
  const shown = columns.filter((column) => column !== false);
  return (
    <Table aria-label={label} className={className}>
      <thead>
        <tr>
          {shown.map(({ header, numeric, fills }, index) => (
            <Th key={index} numeric={numeric} className={cn(fills && [fills, "min-w-40"], !header && "sticky right-0")}>
              {header ?? <span className="sr-only">Actions</span>}
            </Th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={rowKey(row)}>
            {shown.map(({ header, numeric, fills, className, title, cell }, index) => (
              <Td
                key={index}
                numeric={numeric}
                title={title?.(row)}
                className={cn(
                  fills && "max-w-0 truncate",
                  !header && "sticky right-0 w-0 bg-canvas in-[tr:hover]:bg-subtle",
                  className,
                )}
              >
                {header ? cell(row) : <div className="flex justify-end gap-1">{cell(row)}</div>}
              </Td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
