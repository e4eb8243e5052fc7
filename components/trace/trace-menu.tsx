"use client";

import { Braces, Copy, Ellipsis, FileText, ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { request, urlOf, type InputOf } from "@/lib/api/client";
import { messageOf } from "@/lib/model/errors";
import { IconButton } from "../ui/button";
import { copyText } from "../ui/copy";
import { Menu, MenuItem } from "../ui/menu";

const TRANSCRIPT = "GET /api/v1/samples/{id}/trace/transcript";
type Transcript = InputOf<typeof TRANSCRIPT>;

export const transcriptUrl = (input: Transcript): string => urlOf(TRANSCRIPT, input);

export function copyTranscript(input: Transcript, what: string): void {
  const copy = async (): Promise<void> => copyText(await (await request(TRANSCRIPT, input)).text());
  toast.promise(copy, { success: `Copied ${what}.`, error: messageOf });
}

interface TraceMenuProps {
  sampleId: string;
  of: "turns" | "spans";
  onSelect?(): void;
}

export function TraceMenu({ sampleId: id, of, onSelect }: TraceMenuProps): ReactNode {
  const all = of === "turns" ? "the conversation" : "all spans";
  return (
    <Menu trigger={<IconButton size="sm" icon={Ellipsis} label="Copy or save the trace" />}>
      <MenuItem icon={Copy} onSelect={() => copyTranscript({ id, of }, all)}>
        Copy {all}
      </MenuItem>
      <MenuItem icon={ListChecks} disabled={!onSelect} onSelect={onSelect}>
        Select {of} to copy
      </MenuItem>
      <MenuItem icon={FileText} href={transcriptUrl({ id, of })}>
        Open as text, to save or print
      </MenuItem>
      <MenuItem icon={Braces} href={urlOf("GET /api/v1/samples/{id}/source", { id })}>
        Source record
      </MenuItem>
    </Menu>
  );
}
