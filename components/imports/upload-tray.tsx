"use client";

import { CircleAlert, CircleCheck, CircleSlash, X } from "lucide-react";
import Link from "next/link";
import { useEffect, type ReactNode } from "react";
import { count } from "@/lib/model/format";
import { useReload } from "../data/use-api";
import { MappingPrompt } from "../mapping/mapping-prompt";
import { Button, IconButton } from "../ui/button";
import { cn } from "../ui/cn";
import { ProgressBar } from "../ui/feedback";
import { clearFinishedUploads, useUploads, type Upload } from "./uploads";

const MOST_SHOWN = 50;
const LINGER_MS = 6000;
const order = { failed: 0, running: 1, skipped: 2, done: 3, cancelled: 4 };

export function UploadTray(): ReactNode {
  const uploads = useUploads();
  const reload = useReload();
  const running = uploads.filter(({ status }) => status === "running");
  const failed = uploads.filter(({ status }) => status === "failed").length;
  const imported = uploads.filter(({ status }) => status === "done").length;
  const skipped = uploads.filter(({ status }) => status === "skipped").length;
  const isSettled = uploads.length > 0 && running.length === 0;

  useEffect(() => {
    if (!isSettled) return;
    reload();
    const timer = failed + skipped === 0 ? setTimeout(clearFinishedUploads, LINGER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isSettled, failed, skipped, reload]);

  if (uploads.length === 0) return null;
  return (
    <section aria-label="Imports" className="floating fixed right-4 bottom-4 z-40 w-96 max-w-[calc(100vw-2rem)]">
      <MappingPrompt />
      <header className="flex h-9 items-center justify-between border-b pr-1.5 pl-3">
        <h2 aria-live="polite" className="font-medium">
          {isSettled ? `${count(imported, "file")} imported` : `Importing ${count(running.length, "file")}`}
          {failed > 0 && <span className="text-bad">, {failed} failed</span>}
          {skipped > 0 && <span className="text-muted">, {skipped} skipped</span>}
        </h2>
        {isSettled ? (
          <IconButton size="sm" icon={X} label="Dismiss" onClick={clearFinishedUploads} />
        ) : (
          <Button size="sm" variant="ghost" onClick={() => running.forEach((upload) => upload.cancel())}>
            Cancel
          </Button>
        )}
      </header>
      <ul tabIndex={0} className="grid max-h-64 grid-cols-1 gap-2 overflow-y-auto p-3">
        {uploads
          .toSorted((a, b) => order[a.status] - order[b.status])
          .slice(0, Math.max(MOST_SHOWN, failed))
          .map((upload) => (
            <UploadRow key={upload.id} upload={upload} />
          ))}
      </ul>
    </section>
  );
}

function UploadRow({ upload: { name, status, progress, experiments, error } }: { upload: Upload }): ReactNode {
  const [first] = experiments;
  const samples = experiments.reduce((sum, experiment) => sum + experiment.samples, 0);
  return (
    <li className="grid grid-cols-1 gap-1 text-xs">
      <div className="flex items-center gap-1.5">
        {status === "done" && <CircleCheck className="size-3.5 shrink-0 text-good" />}
        {status === "failed" && <CircleAlert className="size-3.5 shrink-0 text-bad" />}
        {(status === "cancelled" || status === "skipped") && <CircleSlash className="size-3.5 shrink-0 text-faint" />}
        <span className="truncate" title={name}>
          {name}
        </span>
        {first && status !== "cancelled" && (
          <Link
            href={experiments.length > 1 ? "/experiments" : `/experiments/${first.id}`}
            prefetch={false}
            className="link ml-auto shrink-0 tabular-nums"
          >
            {experiments.length > 1 ? count(experiments.length, "experiment") : count(samples, "sample")}
          </Link>
        )}
      </div>
      {status === "running" && <ProgressBar value={progress} label={`Importing ${name}`} />}
      {error && <p className={cn("pl-5 wrap-anywhere", status === "skipped" ? "text-muted" : "text-bad")}>{error}</p>}
    </li>
  );
}
