"use client";

import { Download, Ellipsis, Pencil, Sparkles, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { parseAsInteger, useQueryState } from "nuqs";
import { useState, type ReactNode } from "react";
import { urlOf } from "@/lib/api/client";
import type { GraderResults, RubricEntry } from "@/lib/api/rubrics";
import type { Rubric } from "@/lib/rubric/rubric";
import { ForEditors } from "../accounts/for-editors";
import { useAction } from "../data/use-api";
import { levelLabels } from "../grading/fields";
import { GradeButton } from "../grading/grade-button";
import { RunList, useGradingRuns } from "../grading/grading-runs";
import { Badge } from "../ui/badge";
import { ButtonLink, IconButton } from "../ui/button";
import { ConfirmDialog } from "../ui/dialog";
import { Menu, MenuItem } from "../ui/menu";
import { Card, Page, Section } from "../ui/page";
import { ListTable } from "../ui/list-table";
import { DimensionChart } from "./dimension-chart";
import { VersionDiff } from "./version-diff";
import { VersionSelect } from "../ui/version-select";

export function RubricPage({ entry, graders }: { entry: RubricEntry; graders: GraderResults[] }): ReactNode {
  const { id, name, versions } = entry;
  const router = useRouter();
  const [number, setNumber] = useQueryState("version", parseAsInteger.withOptions({ history: "push" }));
  const [againstNumber, setAgainst] = useQueryState("against", parseAsInteger);
  const [isRemoving, setIsRemoving] = useState(false);
  const remove = useAction("DELETE /api/v1/rubrics/{id}", { onSuccess: () => router.push("/rubrics") });
  const runs = useGradingRuns({ rubricId: id });

  const version = versions.find((one) => one.number === number) ?? entry.latest;
  const earlier = versions.filter((one) => one.number < version.number);
  const against = earlier.find((one) => one.number === againstNumber) ?? earlier[0];
  const results = graders.filter((grader) => grader.version === version.number);
  const editUrl = `/rubrics/${id}/edit?version=${version.number}`;

  const aside = (
    <>
      <VersionSelect label="Version" versions={versions} value={version.number} onChange={setNumber} />
      {entry.archived && <Badge>Removed from the catalogue</Badge>}
    </>
  );
  const actions = (
    <>
      <ForEditors>
        <ButtonLink href={editUrl} icon={Pencil}>
          Edit
        </ButtonLink>
        {!entry.archived && <GradeButton variant="primary" scope={{ rubricVersionId: version.id }} />}
      </ForEditors>
      <Menu trigger={<IconButton icon={Ellipsis} label="More" />}>
        <ForEditors>
          <MenuItem icon={Sparkles} onSelect={() => router.push(`${editUrl}&generate`)}>
            Generate the next version
          </MenuItem>
        </ForEditors>
        <MenuItem icon={Download} href={urlOf("GET /api/v1/rubrics/{id}/export", { id, version: version.number })}>
          Export as Foundry JSON
        </MenuItem>
        <ForEditors>
          <MenuItem danger icon={Trash2} disabled={entry.archived} onSelect={() => setIsRemoving(true)}>
            Remove
          </MenuItem>
        </ForEditors>
      </Menu>
    </>
  );
  return (
    <Page title={name} crumbs={[{ label: "Rubrics", href: "/rubrics" }]} aside={aside} actions={actions}>
      {results.map((grader) => (
        <Section
          key={grader.name}
          title={`Judged by ${grader.judge}`}
          note={`${levelLabels[grader.level]}. Means with 95% intervals; dimensions run from 1 to 5.`}
          actions={<code className="text-xs text-faint">{grader.name}</code>}
        >
          <DimensionChart results={grader} rubric={version.rubric} />
        </Section>
      ))}
      <Section title="Dimensions" note={entry.description}>
        <Definition rubric={version.rubric} />
        {results.length === 0 && (
          <p className="text-xs text-faint">Grade an experiment with this version to see its results here.</p>
        )}
      </Section>
      {against && (
        <Section
          title="Changes"
          note={version.note}
          actions={
            <>
              <span className="text-xs text-faint">since</span>
              <VersionSelect label="Changes since" versions={earlier} value={against.number} onChange={setAgainst} />
            </>
          }
        >
          <VersionDiff before={against.rubric} after={version.rubric} />
        </Section>
      )}
      {runs.length > 0 && (
        <Section title="Latest runs">
          <Card className="py-0">
            <RunList runs={runs} by="experiment" />
          </Card>
        </Section>
      )}
      {isRemoving && (
        <ConfirmDialog
          title={`Remove ${name}?`}
          action="Remove"
          busy={remove.isPending}
          onConfirm={() => remove.mutate({ id })}
          onClose={() => setIsRemoving(false)}
        >
          It leaves the catalogue. The scores that it gave stay, and still link to it.
        </ConfirmDialog>
      )}
    </Page>
  );
}

function Definition({ rubric }: { rubric: Rubric }): ReactNode {
  return (
    <>
      <ListTable
        label="Dimensions"
        className="[&_td]:py-1.5 [&_td]:align-top"
        rows={rubric.dimensions}
        rowKey={({ id }) => id}
        columns={[
          { header: "Id", className: "w-56 font-medium", cell: ({ id }) => id },
          {
            header: "Description",
            className: "whitespace-pre-wrap wrap-anywhere",
            cell: ({ description }) => description,
          },
          { header: "Weight", numeric: true, cell: ({ weight }) => weight },
          {
            header: "Applies",
            className: "whitespace-nowrap text-muted",
            cell: ({ alwaysApplicable }) => (alwaysApplicable ? "Always" : "Where relevant"),
          },
        ]}
      />
      <p className="text-muted">
        A sample passes with a score of {rubric.passThreshold} or more
        {rubric.failOnOne && ", unless a dimension scores 1"}.
        {rubric.showTarget && " The judge is shown each item's target."}
      </p>
    </>
  );
}
