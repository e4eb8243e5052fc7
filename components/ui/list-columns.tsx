import Link from "next/link";
import type { ListColumn } from "./list-table";
import { Time } from "./time";

/** The row's name, which leads to its page. */
export function nameColumn<Row extends { id: string; name: string }>(header: string, path: string): ListColumn<Row> {
  return {
    header,
    className: "max-w-72 truncate",
    cell: ({ id, name }) => (
      <Link href={`${path}/${id}`} className="font-medium hover:underline">
        {name}
      </Link>
    ),
  };
}

export function timeColumn<Row>(header: string, timeOf: (row: Row) => string): ListColumn<Row> {
  return { header, numeric: true, className: "text-muted", cell: (row) => <Time value={timeOf(row)} /> };
}
