"use client";

import { Database, Download, Plus } from "lucide-react";
import { parseAsInteger, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useState, type ReactNode } from "react";
import type { Dataset } from "@/lib/api/datasets";
import { ForEditors } from "../accounts/for-editors";
import { useApi } from "../data/use-api";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/feedback";
import { Page } from "../ui/page";
import { Segmented } from "../ui/tabs";
import { DatasetMenu } from "./dataset-menu";
import { DownloadDialog } from "./download-dialog";
import { FileDialog } from "./file-dialog";
import { ItemsTab } from "./items-tab";
import { ResultsTab, type FirstResults } from "./results-tab";
import { VersionsTab } from "./versions-tab";

const tabs = [
  { value: "results" as const, label: "Results" },
  { value: "items" as const, label: "Items" },
  { value: "versions" as const, label: "Versions" },
];
const placeInUrl = { tab: parseAsStringLiteral(tabs.map(({ value }) => value)), version: parseAsInteger };

export function DatasetPage({ initial, results }: { initial: Dataset; results: FirstResults }): ReactNode {
  const dataset = useApi("GET /api/v1/datasets/{id}", { id: initial.id }, { initialData: initial }).data ?? initial;
  const [place, setPlace] = useQueryStates(placeInUrl, { history: "push" });
  const [dialog, setDialog] = useState<"file" | "download" | null>(null);
  const close = (): void => setDialog(null);
  const tab = place.tab ?? (initial.experiments > 0 ? "results" : "items");
  const version = dataset.versions.find(({ number }) => number === place.version)?.number ?? dataset.version;
  // The current version is left out of the URL, so that the page follows it through an edit.
  const onVersion = (number: number): void => void setPlace({ version: number === dataset.version ? null : number });
  const Tab = tab === "items" ? ItemsTab : VersionsTab;

  const actions = (
    <>
      <ForEditors>
        <Button icon={Plus} onClick={() => setDialog("file")}>
          Add items
        </Button>
      </ForEditors>
      <Button icon={Download} disabled={version === null} onClick={() => setDialog("download")}>
        Download
      </Button>
      <ForEditors>
        <DatasetMenu dataset={dataset} />
      </ForEditors>
    </>
  );
  return (
    <Page
      title={dataset.name}
      crumbs={[{ label: "Datasets", href: "/datasets" }]}
      aside={
        <Segmented label="View" value={tab} options={tabs} onChange={(chosen) => void setPlace({ tab: chosen })} />
      }
      actions={actions}
      fill={tab !== "results"}
    >
      {tab === "results" ? (
        <>
          {dataset.description && <p className="max-w-3xl whitespace-pre-wrap text-muted">{dataset.description}</p>}
          <ResultsTab dataset={dataset} first={results} />
        </>
      ) : version === null ? (
        <EmptyState icon={Database} title="No items yet">
          Add them from a file, or from an experiment’s samples.
        </EmptyState>
      ) : (
        <Tab dataset={dataset} version={version} onVersion={onVersion} />
      )}
      {dialog === "file" && <FileDialog name={dataset.name} onClose={close} />}
      {dialog === "download" && version !== null && (
        <DownloadDialog dataset={dataset} version={version} onClose={close} />
      )}
    </Page>
  );
}
