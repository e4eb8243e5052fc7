"use client";

import copyToClipboard from "copy-to-clipboard";
import { Check, Copy } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { IconButton } from "./button";

/** Says whether it worked. The browser's own clipboard object is absent from a team's server on plain HTTP. */
export async function copyText(text: string): Promise<boolean> {
  const isCopied = await copyToClipboard(text, { format: "text/plain" });
  if (!isCopied) toast.error("The browser did not allow copying.");
  return isCopied;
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
    setCopied(await copyText(typeof text === "string" ? text : await text()));
    setTimeout(() => setCopied(false), 1200);
  };
  return <IconButton size="sm" icon={copied ? Check : Copy} label={label} onClick={copy} />;
}

export function CommandLine({ children }: { children: string }): ReactNode {
  return (
    <div className="flex items-start gap-2 rounded-md border bg-subtle py-1 pr-1 pl-2.5 text-left">
      <code className="min-w-0 flex-1 py-[3px] text-xs whitespace-pre-wrap wrap-anywhere">{children}</code>
      <CopyButton text={children} />
    </div>
  );
}
