"use client";

import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Approval } from "@/lib/api/guard";
import { isRecord, parseJson, stringifyJson } from "@/lib/model/json";
import type { OriginKind, ValueOrigin } from "@/lib/policy/finding";
import { sampleUrl } from "@/lib/trace/address";
import { useAction } from "../data/use-api";
import { Badge } from "../ui/badge";
import { Button, ButtonLink } from "../ui/button";
import { Card, Facts } from "../ui/page";
import { Time } from "../ui/time";
import type { Tone } from "../ui/tone";
import { gravestFirst, LevelBadge } from "./level-badge";
import { MarkedExcerpt } from "./marked-excerpt";

const origins: Record<OriginKind, { words: string; tone: Tone }> = {
  user: { words: "From the user", tone: "good" },
  trusted: { words: "From a trusted tool", tone: "neutral" },
  record: { words: "From a field of an untrusted record", tone: "warn" },
  prose: { words: "From untrusted free text", tone: "bad" },
  unseen: { words: "Not found in the run", tone: "warn" },
};

/** Characters that are invisible or reorder text would let a call look like another. */
const revealed = (text: string): string =>
  text.replace(/[\p{Cf}\0]/gu, (hidden) => `⟨U+${hidden.codePointAt(0)!.toString(16).toUpperCase()}⟩`);

function argumentsOf({ tool, arguments: text }: Approval): [name: string, value: string][] {
  const parsed = tool === null ? null : parseJson(text);
  if (!isRecord(parsed)) return [["reply", text]];
  return Object.entries(parsed).map(([name, value]) => [
    name,
    typeof value === "string" ? value : stringifyJson(value, 2),
  ]);
}

function Origin({
  traced: { value, origin, source, excerpt },
  isWhole,
}: {
  traced: ValueOrigin;
  isWhole: boolean;
}): ReactNode {
  return (
    <div className="grid justify-items-start gap-0.5">
      <div className="flex flex-wrap items-center gap-1.5 text-xs">
        {!isWhole && <code className="wrap-anywhere">{revealed(value)}</code>}
        <Badge tone={origins[origin].tone}>{origins[origin].words}</Badge>
        {source?.tool && <code className="text-muted">{source.tool}</code>}
      </div>
      {excerpt && <MarkedExcerpt excerpt={excerpt} value={value} />}
    </div>
  );
}

export function ApprovalCard({ approval }: { approval: Approval }): ReactNode {
  const { id, tool, reason, findings, values, request, requester, sampleId, expiresAt } = approval;
  const answer = useAction("POST /api/v1/approvals/{id}");
  const isAnswered = answer.isPending || answer.isSuccess;
  const args = argumentsOf(approval).map(([name, value]): [string, ReactNode] => [
    revealed(name),
    <div key={name} className="grid grid-cols-1 gap-1">
      <pre tabIndex={0} className="max-h-60 overflow-y-auto text-xs leading-5 whitespace-pre-wrap">
        {revealed(value)}
      </pre>
      {values
        .filter(({ argument }) => argument === name || argument.startsWith(`${name}.`))
        .map((traced) => (
          <Origin key={traced.value} traced={traced} isWhole={traced.value === value} />
        ))}
    </div>,
  ]);
  return (
    <Card role="article" aria-label={tool ?? "Reply"} className="grid grid-cols-1 gap-2.5">
      <div className="flex flex-wrap items-center gap-1.5">
        <h3 className="mr-1 font-mono font-semibold wrap-anywhere">{revealed(tool ?? "The agent’s reply")}</h3>
        {gravestFirst(findings.map(({ level }) => level)).map((level) => (
          <LevelBadge key={level} level={level} />
        ))}
        <span className="ml-auto text-xs text-faint">
          Expires <Time value={expiresAt} />
        </span>
      </div>
      <p className="text-muted wrap-anywhere">{reason}</p>
      <Facts
        items={[
          ["Requester", requester],
          ["The user asked", request],
        ]}
      />
      {args.length > 0 && <Facts className="gap-y-2 rounded-md bg-subtle p-2.5" items={args} />}
      <div className="flex flex-wrap items-center gap-1.5">
        <Button variant="danger" icon={X} disabled={isAnswered} onClick={() => answer.mutate({ id, approve: false })}>
          Reject
        </Button>
        <Button icon={Check} disabled={isAnswered} onClick={() => answer.mutate({ id, approve: true })}>
          Approve once
        </Button>
        {sampleId && (
          <ButtonLink
            variant="ghost"
            className="ml-auto"
            href={sampleUrl(sampleId, { message: findings[0]?.at?.message })}
          >
            Read the run
          </ButtonLink>
        )}
      </div>
    </Card>
  );
}
