import { CircleAlert, CircleCheck, Info, LoaderCircle, TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { softTone, type Tone } from "./tone";

export function ProgressBar({
  value,
  label,
  className,
}: {
  value: number;
  label: string;
  className?: string;
}): ReactNode {
  const percent = Math.round(Math.min(value, 1) * 100);
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className={cn("h-1 overflow-hidden rounded-full bg-line", className)}
    >
      <div className="h-full rounded-full bg-accent-solid transition-[width]" style={{ width: `${percent}%` }} />
    </div>
  );
}

export function Loading({ children = "Loading…" }: { children?: ReactNode }): ReactNode {
  return (
    <div role="status" className="flex items-center justify-center gap-2 p-6 text-faint">
      <LoaderCircle className="size-3.5 animate-spin" />
      {children}
    </div>
  );
}

const noticeIcons = { neutral: Info, accent: Info, good: CircleCheck, bad: CircleAlert, warn: TriangleAlert };

export function Notice({
  tone = "neutral",
  className,
  children,
}: {
  tone?: Tone;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const Icon = noticeIcons[tone];
  return (
    <div
      role={tone === "bad" ? "alert" : undefined}
      className={cn("flex gap-2 rounded-md px-2.5 py-1.5", softTone[tone], className)}
    >
      <Icon className="mt-[3px] size-3.5 shrink-0" />
      <div className="min-w-0 flex-1 wrap-anywhere">{children}</div>
    </div>
  );
}

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children?: ReactNode;
  actions?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, actions }: EmptyStateProps): ReactNode {
  return (
    <div className="mx-auto flex w-full max-w-md flex-col items-center gap-1.5 px-6 py-16 text-center">
      <Icon className="mb-1.5 size-9 rounded-lg border bg-subtle p-2 text-faint" />
      <h2 className="text-base font-semibold">{title}</h2>
      <div className="text-muted">{children}</div>
      {actions && <div className="mt-2.5 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}
