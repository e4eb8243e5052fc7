"use client";

import { FlaskConical, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { ForEditors } from "../accounts/for-editors";
import { chooseFiles } from "../imports/choose-files";
import { Button } from "../ui/button";
import { CommandLine } from "../ui/copy";
import { EmptyState } from "../ui/feedback";
import { ExampleOffer } from "./example";

export function Welcome(): ReactNode {
  const empty = (
    <EmptyState icon={FlaskConical} title="No experiments yet">
      They appear here once an editor of this project imports some.
    </EmptyState>
  );
  return (
    <ForEditors instead={empty}>
      <WaysIn />
    </ForEditors>
  );
}

function WaysIn(): ReactNode {
  return (
    <div className="mx-auto mt-[8vh] grid w-full max-w-xl gap-6">
      <div>
        <h2 className="text-xl font-semibold tracking-tight">Did the change make the model worse?</h2>
        <p className="mt-1 text-base text-muted">
          Bring in two runs, and see whether it did, on which samples, and why.
        </p>
      </div>
      <div className="grid justify-items-center gap-1 rounded-xl border border-dashed border-line-strong bg-subtle px-6 py-10 text-center">
        <Upload className="mb-1 size-5 text-faint" />
        <p className="text-base font-medium">Drop logs or folders anywhere</p>
        <p className="max-w-sm text-muted">
          Inspect, promptfoo, lm-evaluation-harness, Foundry, OpenAI evals, OpenTelemetry, Langfuse, or any table.
        </p>
        <div className="mt-3 flex gap-2">
          <Button variant="primary" onClick={() => chooseFiles()}>
            Choose files
          </Button>
          <Button onClick={() => chooseFiles({ folder: true })}>Choose a folder</Button>
        </div>
      </div>
      <div className="grid gap-1.5">
        <p className="text-muted">Or from a terminal:</p>
        <CommandLine>evalens import ./logs</CommandLine>
      </div>
      <ExampleOffer />
    </div>
  );
}
