"use client";

import { useEffect, useState, type ReactNode } from "react";
import { count } from "@/lib/model/format";
import type { Path } from "@/lib/trace/excerpt";
import type { JsonView } from "@/lib/trace/json-view";
import type { MessageView } from "@/lib/trace/message-view";
import type { SpanDetail, ToolView } from "@/lib/trace/span-detail";
import { windowSize } from "@/lib/trace/window";
import { useContent, useRemembered } from "../content/content-context";
import { Disclosure } from "../content/disclosure";
import { Findable } from "../content/hit-text";
import { JsonTree } from "../content/json-tree";
import { LongText } from "../content/long-text";
import { Pager } from "../content/pager";
import { useApi } from "../data/use-api";
import { CopyButton } from "../ui/copy";
import { Segmented } from "../ui/tabs";
import { MessageCard } from "./message-card";
import { usageText } from "./usage-text";

interface CallProps {
  sampleId: string;
  span: number;
  detail: SpanDetail;
  isBrief: boolean;
}

type Tab = "messages" | "tools" | "settings" | "exchange";

/** Exactly what a model saw, with its tools and settings, and what it answered. */
export function ModelCall(props: CallProps): ReactNode {
  const { span, detail } = props;
  const { tools, details, exchange, usage } = detail;
  const [tab, setTab] = useRemembered<Tab>("tab", ["spans", span], "messages");
  const { hit } = useContent();
  const tabOfHit = hit && tabHolding(hit.path, span);
  useEffect(() => {
    if (tabOfHit) setTab(tabOfHit);
  }, [hit, tabOfHit, setTab]);
  const tabs: [Tab, string, unknown][] = [
    ["messages", "Messages", true],
    ["tools", `Tools (${tools.length})`, tools.length],
    ["settings", "Settings", details],
    ["exchange", "API", exchange],
  ];
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Segmented
          label="Part of the call"
          value={tab}
          options={tabs.flatMap(([value, label, isGiven]) => (isGiven ? { value, label } : []))}
          onChange={setTab}
        />
        {usage && <span className="text-xs text-faint">{usageText(usage)}</span>}
      </div>
      {tab === "messages" && <SpanMessages {...props} />}
      {tab === "tools" && tools.map((tool, at) => <Tool key={at} tool={tool} />)}
      {tab === "settings" && details && <JsonTree view={details} levels={3} />}
      {tab === "exchange" && exchange && (
        <div className="grid grid-cols-1 gap-3 @3xl:grid-cols-2">
          <Payload label="Request" view={exchange.request} />
          <Payload label="Response" view={exchange.response} />
        </div>
      )}
    </>
  );
}

function tabHolding([root, index, member]: Path, span: number): Tab | undefined {
  if (root === "tools") return "tools";
  if (root !== "spans" || index !== span) return undefined;
  return member === "details" ? "settings" : member === "exchange" ? "exchange" : undefined;
}

export function SpanMessages({ sampleId, span, detail, isBrief }: CallProps): ReactNode {
  const { inputCount, output } = detail;
  const [from, setFrom] = useState<number | null>(null);
  const { data: page, error } = useApi(
    "GET /api/v1/samples/{id}/trace/spans/{span}/input",
    from === null ? null : { id: sampleId, span, from, count: windowSize.input },
    { placeholderData: (previous) => previous },
  );
  // With every span open, earlier replies and tool results are already on the page.
  const recent = isBrief
    ? detail.input.slice(detail.input.findLastIndex(({ role }) => role === "assistant" || role === "tool") + 1)
    : detail.input;
  const earlier = inputCount - recent.length;
  const more =
    from === null
      ? earlier > 0 && (
          <button type="button" className="font-medium text-accent hover:underline" onClick={() => setFrom(0)}>
            Show the {earlier} earlier
          </button>
        )
      : inputCount > windowSize.input && (
          <Pager noun="Messages" from={from} size={windowSize.input} total={inputCount} onChange={setFrom} />
        );
  return (
    <>
      {inputCount > 0 && (
        <Messages title={`Input: ${count(inputCount, "message")}`} messages={page?.rows ?? recent}>
          {error?.message ?? more}
        </Messages>
      )}
      {output.length > 0 && <Messages title="Output" messages={output} />}
    </>
  );
}

function Messages({
  title,
  messages,
  children,
}: {
  title: string;
  messages: MessageView[];
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="divide-y rounded-md border">
      <div className="flex min-h-6.5 flex-wrap items-center gap-x-3 rounded-t-md bg-subtle px-3 text-xs">
        <span className="font-medium text-muted">{title}</span>
        {children}
      </div>
      {messages.map((message, at) => (
        <MessageCard key={`${at}:${message.index}`} message={message} />
      ))}
    </div>
  );
}

function Tool({ tool: { name, description, parameters, annotations } }: { tool: ToolView }): ReactNode {
  return (
    <div>
      <p className="font-mono text-xs font-semibold wrap-anywhere">
        <Findable path={description.path.with(-1, "name")} text={name} />
      </p>
      <div className="text-muted">
        <LongText excerpt={description} lines={3} />
      </div>
      {Object.entries({ Parameters: parameters, Options: annotations }).map(
        ([label, view]) =>
          view && (
            <Disclosure key={label} label={label} path={view.path}>
              <JsonTree view={view} levels={4} />
            </Disclosure>
          ),
      )}
    </div>
  );
}

function Payload({ label, view }: { label: string; view: JsonView }): ReactNode {
  const { source } = useContent();
  return (
    <div>
      <p className="flex items-center gap-1 text-xs font-medium text-faint">
        {label}
        <CopyButton label={`Copy the ${label.toLowerCase()}`} text={async () => (await source.text(view.path)).text} />
      </p>
      <JsonTree view={view} levels={3} />
    </div>
  );
}
