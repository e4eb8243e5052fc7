"use client";

import { Download, Upload } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { call } from "@/lib/api/client";
import type { SeenTool, StoredPolicy } from "@/lib/api/security";
import { messageOf } from "@/lib/model/errors";
import { squidConfiguration } from "@/lib/policy/squid";
import { useAction } from "../data/use-api";
import { Button } from "../ui/button";
import { Notice } from "../ui/feedback";
import { Select, Textarea } from "../ui/form";
import { Segmented } from "../ui/tabs";
import { PolicySettings } from "./policy-settings";
import { ReplayPanel } from "./replay-panel";
import { SecurityPage } from "./security-page";
import { ToolLabels } from "./tool-labels";
import { useDraft } from "./use-draft";

function download(fileName: string, text: () => string): void {
  try {
    const href = URL.createObjectURL(new Blob([text()]));
    Object.assign(document.createElement("a"), { href, download: fileName }).click();
    URL.revokeObjectURL(href);
  } catch (error) {
    toast.error(messageOf(error));
  }
}

export function PolicyEditor({ stored, tools }: { stored: StoredPolicy; tools: SeenTool[] }): ReactNode {
  // What the draft started from. `stored` moves on when someone else saves, and saving over that is refused.
  const [base, setBase] = useState(stored);
  const { text, setText, policy, mistake, edit } = useDraft(stored.text);
  const [view, setView] = useState<"form" | "file">("form");
  const picker = useRef<HTMLInputElement>(null);
  const save = useAction("PUT /api/v1/security/policy", {
    onSuccess(saved) {
      setBase(saved);
      toast.success(`Version ${saved.version} is in force. Runs are being audited again.`);
    },
  });
  const isChanged = text !== base.text;
  useEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    if (isChanged) window.addEventListener("beforeunload", warn);
    return () => window.removeEventListener("beforeunload", warn);
  }, [isChanged]);
  const loadVersion = (version: number): Promise<unknown> =>
    call("GET /api/v1/security/policy", { version }).then(
      (old) => setText(old.text),
      (error) => toast.error(messageOf(error)),
    );

  const actions = (
    <>
      <span className="text-xs text-faint">
        {isChanged
          ? "Unsaved changes"
          : base.version > 0
            ? `Version ${base.version} is in force`
            : "Live agents are denied until a policy is saved"}
      </span>
      {isChanged && (
        <Button variant="ghost" onClick={() => setText(base.text)}>
          Discard
        </Button>
      )}
      <Button
        variant="primary"
        busy={save.isPending}
        disabled={!policy || (!isChanged && base.version > 0)}
        onClick={() => save.mutate({ text, basedOn: base.version })}
      >
        Save as version {base.version + 1}
      </Button>
    </>
  );
  const views = [
    { value: "form" as const, label: "Form" },
    { value: "file" as const, label: "File" },
  ];
  return (
    <SecurityPage current="/security/policy" actions={actions} fill>
      <div className="flex min-h-0 flex-1 flex-col-reverse xl:flex-row">
        <div className="grid min-w-0 flex-1 grid-cols-1 content-start gap-4 overflow-y-auto p-4">
          <div className="flex flex-wrap items-center gap-1.5">
            <Segmented<typeof view> label="Editor" value={policy ? view : "file"} options={views} onChange={setView} />
            <span className="flex-1" />
            {stored.versions.length > 1 && (
              <Select
                aria-label="Load an earlier version"
                className="w-36"
                value=""
                onChange={(event) => void loadVersion(Number(event.target.value))}
              >
                <option value="">Load a version…</option>
                {stored.versions.map(({ version, createdAt, author }) => (
                  <option key={version} value={version}>
                    {version} · {createdAt.slice(0, 10)} · {author}
                  </option>
                ))}
              </Select>
            )}
            <input
              ref={picker}
              hidden
              type="file"
              aria-label="Policy file"
              accept=".yaml,.yml,.json"
              onChange={async ({ target }) => {
                setText((await target.files?.[0]?.text()) ?? text);
                target.value = "";
              }}
            />
            <Button icon={Upload} onClick={() => picker.current?.click()}>
              Open a file
            </Button>
            <Button icon={Download} onClick={() => download("policy.yaml", () => text)}>
              policy.yaml
            </Button>
            <Button
              icon={Download}
              disabled={!policy}
              title="Deny by default, the allowed hosts, and a placeholder for each credential"
              onClick={() => policy && download("squid.conf", () => squidConfiguration(policy))}
            >
              squid.conf
            </Button>
          </div>
          {policy && view === "form" ? (
            <>
              <PolicySettings policy={policy} edit={edit} />
              <ToolLabels policy={policy} seen={tools} edit={edit} />
            </>
          ) : (
            <>
              <Textarea
                aria-label="Policy as YAML or JSON"
                aria-invalid={mistake !== null}
                spellCheck={false}
                className="h-[65vh] font-mono text-xs"
                value={text}
                onChange={(event) => {
                  setView("file");
                  setText(event.target.value);
                }}
              />
              {mistake && <Notice tone="bad">{mistake}</Notice>}
            </>
          )}
        </div>
        <aside
          aria-label="Replay"
          className="shrink-0 overflow-y-auto bg-subtle p-4 max-xl:max-h-1/2 max-xl:border-b max-xl:py-2 xl:w-72 xl:border-l 2xl:w-88"
        >
          <ReplayPanel draft={policy ? text : null} />
        </aside>
      </div>
    </SecurityPage>
  );
}
