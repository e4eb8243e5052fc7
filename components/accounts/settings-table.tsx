import type { ReactNode } from "react";
import { Table, Td, Th } from "../ui/table";

interface SettingsTableProps<Row> {
  label: string;
  rows: Row[];
  /** What each column shows of a row, by its heading. */
  columns: Record<string, (row: Row) => ReactNode>;
  /** The buttons that end a row. */
  actions?(row: Row): ReactNode;
}

export function SettingsTable<Row extends { id: string | number }>({
  label,
  rows,
  columns,
  actions,
}: SettingsTableProps<Row>): ReactNode {
  return (
    <Table aria-label={label}>
      <thead>
        <tr>
          {Object.keys(columns).map((heading) => (
            <Th key={heading}>{heading}</Th>
          ))}
          {actions && (
            <Th>
              <span className="sr-only">Actions</span>
            </Th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id}>
            {Object.entries(columns).map(([heading, cell]) => (
              <Td key={heading}>{cell(row)}</Td>
            ))}
            {actions && <Td numeric>{actions(row)}</Td>}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
