import { ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

interface PageProps {
  title: ReactNode;
  /** The pages above this one. */
  crumbs?: { label: string; href: string }[];
  /** Beside the title: badges or tabs. */
  aside?: ReactNode;
  actions?: ReactNode;
  /** The content fills the height and scrolls its own parts. Otherwise it is padded and scrolls as a whole. */
  fill?: boolean;
  children: ReactNode;
}

export function Page({ title, crumbs = [], aside, actions, fill, children }: PageProps): ReactNode {
  return (
    <>
      <header className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b px-4 py-1">
        <nav aria-label="Breadcrumbs" className="flex max-w-full min-w-0 items-center gap-1">
          {crumbs.map(({ label, href }) => (
            <span key={href} className="flex min-w-0 items-center gap-1 text-muted">
              <Link href={href} className="max-w-52 truncate hover:text-ink">
                {label}
              </Link>
              <ChevronRight className="size-3.5 shrink-0 text-faint" />
            </span>
          ))}
          <h1 className="max-w-md truncate font-semibold">{title}</h1>
        </nav>
        {aside}
        <div className="ml-auto flex flex-wrap items-center justify-end gap-1.5">{actions}</div>
      </header>
      {fill ? (
        <div className="flex min-h-0 flex-1 flex-col">{children}</div>
      ) : (
        <div tabIndex={0} className="relative min-h-0 flex-1 overflow-y-auto outline-none">
          <div className="grid grid-cols-1 gap-6 p-4">{children}</div>
        </div>
      )}
    </>
  );
}

interface SectionProps {
  title: ReactNode;
  note?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Section({ title, note, actions, className, children }: SectionProps): ReactNode {
  return (
    <section className={cn("grid min-w-0 grid-cols-1 content-start gap-2", className)}>
      <div className="flex min-h-7 flex-wrap items-center gap-x-2">
        <h2 className="font-semibold">{title}</h2>
        {note && <p className="text-xs text-faint">{note}</p>}
        <div className="ml-auto flex items-center gap-1.5">{actions}</div>
      </div>
      {children}
    </section>
  );
}

export function Card({ className, ...props }: ComponentProps<"div">): ReactNode {
  return <div className={cn("min-w-0 rounded-lg border p-3", className)} {...props} />;
}

/** Names and values, in two columns. A pair whose value is null is left out. */
export function Facts({
  items,
  className,
}: {
  items: [name: string, value: ReactNode][];
  className?: string;
}): ReactNode {
  return (
    <dl className={cn("grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1", className)}>
      {items
        .filter(([, value]) => value != null)
        .map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-faint">{name}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </div>
        ))}
    </dl>
  );
}
