"use client";

import { ListChecks, Plus, Sparkles, Upload } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { RubricEntry } from "@/lib/api/rubrics";
import { starters } from "@/lib/rubric/starters";
import { ForEditors } from "../accounts/for-editors";
import { useReload } from "../data/use-api";
import { ButtonLink } from "../ui/button";
import { EmptyState, Notice } from "../ui/feedback";
import { FileButton } from "../ui/file-button";
import { Page, Section } from "../ui/page";
import { nameColumn, timeColumn } from "../ui/list-columns";
import { ListTable } from "../ui/list-table";
import { useUpload } from "./use-upload";

export function RubricCatalogue({ rubrics }: { rubrics: RubricEntry[] }): ReactNode {
  const router = useRouter();
  const reload = useReload();
  const upload = useUpload("POST /api/v1/rubrics/import", ({ id }) => {
    router.push(`/rubrics/${id}`);
    reload();
  });
  const actions = (
    <ForEditors>
      <FileButton accept=".json" icon={Upload} title="Foundry's JSON" busy={upload.isPending} onFiles={upload.mutate}>
        Import
      </FileButton>
      <ButtonLink href="/rubrics/new" icon={Plus}>
        Write one
      </ButtonLink>
      <ButtonLink href="/rubrics/new?generate" variant="primary" icon={Sparkles}>
        Generate
      </ButtonLink>
    </ForEditors>
  );
  return (
    <Page title="Rubrics" actions={actions}>
      {upload.error && <Notice tone="bad">{upload.error.message}</Notice>}
      {rubrics.length === 0 ? (
        <EmptyState icon={ListChecks} title="No rubrics yet">
          A rubric lists what good work is, as weighted dimensions, and a judge model scores each conversation on them.
          Generate one from your agent's prompt, policies or traces, or take a starter.
        </EmptyState>
      ) : (
        <ListTable<RubricEntry>
          label="Rubrics"
          rows={rubrics}
          rowKey={({ id }) => id}
          columns={[
            nameColumn("Rubric", "/rubrics"),
            {
              header: "What it measures",
              fills: "w-full",
              className: "text-muted",
              cell: ({ description, latest }) =>
                description || latest.rubric.dimensions.map(({ id }) => id).join(" · "),
            },
            { header: "Dimensions", numeric: true, cell: ({ latest }) => latest.rubric.dimensions.length },
            { header: "Passes at", numeric: true, cell: ({ latest }) => latest.rubric.passThreshold.toFixed(2) },
            { header: "Version", numeric: true, cell: ({ latest }) => latest.number },
            timeColumn("Saved", ({ latest }) => latest.createdAt),
          ]}
        />
      )}
      <Section title="Starters" note="Open one, fit it to your agent, and save it.">
        <div className="grid grid-cols-1 gap-2 sm:grid-cols-2 xl:grid-cols-4">
          {starters.map(({ name, description, rubric }) => (
            <Link
              key={name}
              prefetch={false}
              href={`/rubrics/new?starter=${encodeURIComponent(name)}`}
              className="grid content-start gap-1 rounded-lg border p-3 hover:bg-subtle"
            >
              <span className="font-medium">{name}</span>
              <span className="text-muted">{description}</span>
              <span className="text-xs text-faint">{rubric.dimensions.map(({ id }) => id).join(" · ")}</span>
            </Link>
          ))}
        </div>
      </Section>
    </Page>
  );
}
