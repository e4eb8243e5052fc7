"use client";

import copyToClipboard from "copy-to-clipboard";
import { Check, Copy } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { IconButton } from "./button";

/** The browser's own clipboard object is absent from a team's server on plain HTTP. */
export async function copyText(text: string): Promise<void> {
  if (!(await copyToClipboard(text, { format: "text/plain" }))) throw new Error("The browser did not allow copying.");
}

/** `text` may be a function, for a text that has to be fetched first. */
export function CopyButton({
  text,
  label = "Copy",
}: {
  text: string | (() => Promise<string>);
  label?: string;
}): ReactNode {
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await copyText(typeof text === "string" ? text : await text());
    setCopied(true);
    setTimeout(() => setCopied(false), 1200);
  };
  return (
    <IconButton
      size="sm"
      icon={copied ? Check : Copy}
      label={label}
      onClick={() => copy().catch((error: Error) => toast.error(error.message))}
    />
  );
}

export function CommandLine({ children }: { children: string }): ReactNode {
  return (
    <div className="flex items-start gap-2 rounded-md border bg-subtle py-1 pr-1 pl-2.5 text-left">
      <code className="min-w-0 flex-1 py-[3px] text-xs whitespace-pre-wrap wrap-anywhere">{children}</code>
      <CopyButton text={children} />
    </div>
  );
}
