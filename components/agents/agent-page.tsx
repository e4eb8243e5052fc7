"use client";

import { Pencil, Sparkles, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { parseAsBoolean, parseAsInteger, useQueryState } from "nuqs";
import { useState, type ReactNode } from "react";
import type { OutputOf } from "@/lib/api/client";
import { ForEditors } from "../accounts/for-editors";
import { useAction } from "../data/use-api";
import { VersionSelect } from "../ui/version-select";
import { Button, ButtonLink, IconButton } from "../ui/button";
import { CopyButton } from "../ui/copy";
import { ConfirmDialog } from "../ui/dialog";
import { Checkbox } from "../ui/form";
import { Card, Page, Section } from "../ui/page";
import { TextDiff } from "../ui/text-diff";
import { AgentDialog, toolsText } from "./agent-dialog";

interface AgentPageProps {
  agent: OutputOf<"GET /api/v1/agents/{id}">;
  /** Further sections, below the agent's own. */
  children?: ReactNode;
}

export function AgentPage({ agent: { id, name, latest, versions }, children }: AgentPageProps): ReactNode {
  const router = useRouter();
  const [number, setNumber] = useQueryState("version", parseAsInteger.withOptions({ history: "push" }));
  const [showsChanges, setShowsChanges] = useQueryState("changes", parseAsBoolean.withDefault(false));
  const [dialog, setDialog] = useState<"edit" | "delete" | null>(null);
  const remove = useAction("DELETE /api/v1/agents/{id}", { onSuccess: () => router.push("/agents") });
  const version = versions.find((one) => one.number === number) ?? latest;
  const previous = versions.find((one) => one.number === version.number - 1);
  const before = (showsChanges && previous) || version;
  const close = (): void => setDialog(null);

  const aside = (
    <>
      <VersionSelect label="Version" versions={versions} value={version.number} onChange={setNumber} />
      {previous && (
        <Checkbox
          className="text-muted"
          checked={showsChanges}
          onChange={(event) => setShowsChanges(event.target.checked)}
        >
          Show changes
        </Checkbox>
      )}
    </>
  );
  const actions = (
    <ForEditors>
      <Button icon={Pencil} onClick={() => setDialog("edit")}>
        Edit
      </Button>
      <ButtonLink variant="primary" icon={Sparkles} href={`/rubrics/new?generate&agent=${id}`}>
        Generate a rubric
      </ButtonLink>
      <IconButton icon={Trash2} label="Delete agent" onClick={() => setDialog("delete")} />
    </ForEditors>
  );
  return (
    <Page title={name} crumbs={[{ label: "Agents", href: "/agents" }]} aside={aside} actions={actions}>
      <div className="grid grid-cols-1 gap-4 md:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <Section title="Instructions" note={version.note} actions={<CopyButton text={version.instructions} />}>
          <Card tabIndex={0} className="max-h-[45vh] overflow-y-auto">
            {version.instructions || before.instructions ? (
              <TextDiff before={before.instructions} after={version.instructions} />
            ) : (
              <span className="text-faint">None</span>
            )}
          </Card>
        </Section>
        <Section title="Tools">
          <Card tabIndex={0} className="grid max-h-[45vh] grid-cols-1 gap-2 overflow-y-auto">
            {toolsText(before.tools) === toolsText(version.tools) ? (
              version.tools.map((tool, index) => (
                <details key={index}>
                  <summary className="list-none">
                    <code className="text-xs font-medium">{tool.name}</code>
                    <span className="line-clamp-2 text-muted">{tool.description}</span>
                  </summary>
                  <pre className="text-xs whitespace-pre-wrap text-muted">
                    {JSON.stringify(tool.parameters, null, 2)}
                  </pre>
                </details>
              ))
            ) : (
              <code className="text-xs">
                <TextDiff before={toolsText(before.tools)} after={toolsText(version.tools)} />
              </code>
            )}
            {version.tools.length === 0 && <span className="text-faint">None</span>}
          </Card>
        </Section>
      </div>
      {children}
      {dialog === "edit" && <AgentDialog from={{ ...version, name }} onClose={close} />}
      {dialog === "delete" && (
        <ConfirmDialog
          title={`Delete ${name}?`}
          action="Delete"
          busy={remove.isPending}
          onConfirm={() => remove.mutate({ id })}
          onClose={close}
        >
          Its versions and its list of runs are deleted. Rubrics and experiments stay.
        </ConfirmDialog>
      )}
    </Page>
  );
}
