"use client";

import type { ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { cn } from "./cn";

/** A list that fills its flex parent and, while there is a `pane`, shares the width or, if narrow, gives way. */
export function Split({
  pane,
  paneSize = "62%",
  children,
}: {
  pane: ReactNode;
  paneSize?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Group className={cn("min-h-0 flex-1", pane && "max-sm:*:not-last:hidden!")}>
      <Panel id="list" minSize={200} className="flex h-full flex-col">
        {children}
      </Panel>
      {pane && (
        <>
          <Separator
            aria-label="Resize the pane"
            className="w-px bg-line-strong outline-none hover:bg-accent focus-visible:bg-accent"
          />
          <Panel id="pane" defaultSize={paneSize} minSize={320} className="flex h-full flex-col">
            {pane}
          </Panel>
        </>
      )}
    </Group>
  );
}
