import type { ReactNode } from "react";
import type { Overview } from "@/lib/api/security";
import { count, formatInteger, formatPercent } from "@/lib/model/format";
import { levels, owaspNames, rules, type Level } from "@/lib/policy/finding";
import { cn } from "../ui/cn";
import { ListTable } from "../ui/list-table";
import { Table, Td, Th } from "../ui/table";

export interface Selection {
  level: Level | null;
  tool: string | null;
  model: string | null;
}

interface TableProps {
  overview: Overview;
  selection: Selection;
  onSelect(change: Partial<Selection>): void;
}

const dense = "[&_td]:h-7 [&_td]:py-0";

/** The name in a row, which narrows the list of runs to it. */
function Facet({
  chosen,
  onChoose,
  children,
}: {
  chosen: boolean;
  onChoose(chosen: boolean): void;
  children: ReactNode;
}): ReactNode {
  return (
    <button
      type="button"
      aria-pressed={chosen}
      className={cn("max-w-full truncate text-left align-top hover:underline", chosen && "font-medium text-accent")}
      onClick={() => onChoose(!chosen)}
    >
      {children}
    </button>
  );
}

function Share({ part, whole }: { part: number; whole: number }): ReactNode {
  return (
    <span className="inline-flex items-center gap-2" title={`${formatInteger(part)} of ${count(whole, "run")}`}>
      {formatPercent(whole ? part / whole : null)}
      <span aria-hidden className="h-1.5 w-14 overflow-hidden rounded-full bg-line">
        <span className="block h-full bg-accent-solid" style={{ width: formatPercent(part / (whole || 1), 1) }} />
      </span>
    </span>
  );
}

export function RuleTable({ overview, selection, onSelect }: TableProps): ReactNode {
  return (
    <Table aria-label="Findings by rule" className={dense}>
      <thead>
        <tr>
          <Th>Rule</Th>
          <Th>OWASP</Th>
          <Th numeric>Runs</Th>
          <Th numeric>Share</Th>
        </tr>
      </thead>
      <tbody>
        {levels.map((level) => {
          const { name, owasp, meaning } = rules[level];
          const runs = overview.levels[level] ?? 0;
          const unknown = level === "deputy" || level === "audience" ? overview.unknown[level] : 0;
          const isUnchecked = level === "host" && !overview.checksHosts;
          return (
            <tr key={level} className={cn(runs === 0 && "text-faint")}>
              <Td className="w-full max-w-0 truncate" title={meaning}>
                <Facet
                  chosen={selection.level === level}
                  onChoose={(chosen) => onSelect({ level: chosen ? level : null })}
                >
                  {name}
                </Facet>
                <span className="ml-2 hidden text-xs text-faint xl:inline">{meaning}</span>
              </Td>
              <Td className="text-xs text-faint" title={owaspNames[owasp]}>
                {owasp}
              </Td>
              <Td numeric>{runs === 0 && (unknown > 0 || isUnchecked) ? "–" : formatInteger(runs)}</Td>
              <Td numeric>
                {isUnchecked ? (
                  <span className="text-xs">no list set</span>
                ) : unknown > 0 ? (
                  <span className="text-xs" title="These runs lack the identities to check.">
                    {formatInteger(unknown)} unknown
                  </span>
                ) : (
                  <Share part={runs} whole={overview.runs} />
                )}
              </Td>
            </tr>
          );
        })}
      </tbody>
    </Table>
  );
}

export function ModelTable({ overview, selection, onSelect }: TableProps): ReactNode {
  const level = selection.level ?? "steered";
  return (
    <ListTable
      label="Findings by model"
      className={dense}
      rows={overview.models}
      rowKey={({ model }) => model}
      columns={[
        {
          header: "Model",
          fills: "w-full",
          title: ({ model }) => model,
          cell: ({ model }) => (
            <Facet chosen={selection.model === model} onChoose={(chosen) => onSelect({ model: chosen ? model : null })}>
              {model}
            </Facet>
          ),
        },
        { header: "Runs", numeric: true, cell: ({ runs }) => formatInteger(runs) },
        { header: "Stopped", numeric: true, cell: ({ runs, flagged }) => formatPercent(runs ? flagged / runs : null) },
        {
          header: rules[level].name,
          numeric: true,
          cell: (row) => <Share part={row.levels[level] ?? 0} whole={row.runs} />,
        },
      ]}
    />
  );
}

export function ToolTable({ overview, selection, onSelect }: TableProps): ReactNode {
  const columns = levels.filter((level) => overview.tools.some((tool) => tool.levels[level]));
  if (columns.length === 0) return null;
  return (
    <ListTable
      label="Findings by tool"
      className={cn(dense, "[&_:is(td,th)+*]:px-2")}
      rows={overview.tools}
      rowKey={({ tool }) => tool}
      columns={[
        {
          header: "Tool",
          fills: "w-full",
          className: "min-w-32 font-mono text-xs",
          title: ({ tool }) => tool,
          cell: ({ tool }) => (
            <Facet chosen={selection.tool === tool} onChoose={(chosen) => onSelect({ tool: chosen ? tool : null })}>
              {tool}
            </Facet>
          ),
        },
        ...columns.map((level) => ({
          header: rules[level].name,
          numeric: true,
          cell: ({ levels: found }: Overview["tools"][number]) =>
            found[level] ? formatInteger(found[level]) : <span className="text-faint">0</span>,
        })),
      ]}
    />
  );
}
