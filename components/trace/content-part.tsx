"use client";

import type { ReactNode } from "react";
import type { ContentView } from "@/lib/trace/message-view";
import { Disclosure } from "../content/disclosure";
import { asTree, JsonTree } from "../content/json-tree";
import { LongText } from "../content/long-text";
import { Media } from "../content/media";

/** Any part but a tool's call or result. */
export function ContentPart({ part, lines }: { part: ContentView; lines: number }): ReactNode {
  switch (part.type) {
    case "text":
      return part.text.length > 0 && <LongText excerpt={part.text} lines={lines} whole={asTree} />;
    case "reasoning":
      return (
        <div className="border-l-2 pl-2.5 text-muted">
          <p className="text-2xs font-medium text-faint">
            {!part.redacted
              ? "Reasoning"
              : part.text.length > 0
                ? "Summary of withheld reasoning"
                : "Reasoning, withheld by the provider"}
          </p>
          <LongText excerpt={part.text} lines={3} />
        </div>
      );
    case "media":
      return <Media media={part.media} />;
    case "json":
      return (
        <Disclosure label={part.label} path={part.value.path}>
          <JsonTree view={part.value} />
        </Disclosure>
      );
  }
}
