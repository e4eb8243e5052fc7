"use client";

import { Database, Plus, SearchX } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useQueryState } from "nuqs";
import { useEffect, useMemo, useState, type ReactNode } from "react";
import type { Dataset } from "@/lib/api/datasets";
import type { Page as PageOf } from "@/lib/api/endpoint";
import { formatInteger } from "@/lib/model/format";
import { foldCase } from "@/lib/model/text";
import { ForEditors } from "../accounts/for-editors";
import { usePages } from "../data/use-api";
import { Button } from "../ui/button";
import { DataTable, type Column } from "../ui/data-table";
import { EmptyState } from "../ui/feedback";
import { Input } from "../ui/form";
import { Page } from "../ui/page";
import { Time } from "../ui/time";
import { FileDialog } from "./file-dialog";

const columns: Column<Dataset>[] = [
  {
    id: "name",
    header: "Dataset",
    width: "minmax(200px, 1fr)",
    cell: ({ id, name, description }) => (
      <>
        <Link href={`/datasets/${id}`} prefetch={false} className="font-medium">
          {name}
        </Link>
        <span className="ml-3 text-faint">{description}</span>
      </>
    ),
  },
  { id: "items", header: "Items", width: "90px", numeric: true, cell: (row) => formatInteger(row.items) },
  { id: "versions", header: "Versions", width: "90px", numeric: true, cell: (row) => row.versions.length },
  { id: "runs", header: "Experiments", width: "110px", numeric: true, cell: (row) => formatInteger(row.experiments) },
  { id: "updated", header: "Updated", width: "140px", numeric: true, cell: (row) => <Time value={row.updatedAt} /> },
];

export function DatasetsPage({ limit, firstPage }: { limit: number; firstPage: PageOf<Dataset> }): ReactNode {
  const { rows, loadMore } = usePages("GET /api/v1/datasets", { limit }, firstPage);
  // Sorting and filtering need them all.
  useEffect(loadMore, [loadMore]);
  const router = useRouter();
  const [filter, setFilter] = useQueryState("q", { defaultValue: "" });
  const [isCreating, setIsCreating] = useState(false);
  const shown = useMemo(
    () =>
      rows
        .filter(({ name, description }) => foldCase(`${name} ${description}`).includes(foldCase(filter.trim())))
        .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt)),
    [rows, filter],
  );
  const actions = (
    <>
      <Input
        type="search"
        aria-label="Filter datasets"
        placeholder="Filter by name"
        className="w-56"
        value={filter}
        onChange={(event) => void setFilter(event.target.value)}
      />
      <ForEditors>
        <Button variant="primary" icon={Plus} onClick={() => setIsCreating(true)}>
          New dataset
        </Button>
      </ForEditors>
    </>
  );
  return (
    <Page title="Datasets" actions={actions} fill>
      {rows.length === 0 ? (
        <EmptyState icon={Database} title="No datasets yet">
          Drop a log anywhere, and its items become a dataset. Or choose New dataset to start from a CSV or JSON file.
        </EmptyState>
      ) : (
        <DataTable
          label="Datasets"
          columns={columns}
          rows={shown}
          rowId={(row) => row.id}
          rowHeight={32}
          onRowClick={({ id }) => router.push(`/datasets/${id}`)}
          empty={<EmptyState icon={SearchX} title="No dataset matches" />}
        />
      )}
      {isCreating && <FileDialog onClose={() => setIsCreating(false)} />}
    </Page>
  );
}
