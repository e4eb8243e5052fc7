import Link from "next/link";
import type { ReactNode } from "react";
import type { ListedSample } from "@/lib/api/monitors";
import { formatScore } from "@/lib/model/format";
import { timeColumn } from "../ui/list-columns";
import { ListTable } from "../ui/list-table";

const skipReasons: Record<string, string> = {
  capped: "The hourly cap was reached.",
  over_budget: "The day's budget was spent.",
};

export function SampleList({ label, samples }: { label: string; samples: ListedSample[] }): ReactNode {
  const isScored = samples.some(({ value }) => value !== null);
  return (
    <ListTable<ListedSample>
      label={label}
      rows={samples}
      rowKey={({ sampleId }) => sampleId}
      columns={[
        isScored && { header: "Score", numeric: true, cell: ({ value }) => formatScore(value) },
        {
          header: "Input",
          fills: "w-2/5",
          cell: ({ sampleId, inConversation, input }) => (
            <Link
              prefetch={false}
              href={`/${inConversation ? "conversations" : "samples"}/${sampleId}`}
              className="hover:underline"
            >
              {input || "No input recorded"}
            </Link>
          ),
        },
        {
          header: "Why",
          fills: "w-3/5",
          className: "text-muted",
          title: ({ reason }) => reason ?? undefined,
          cell: ({ status, reason }) => skipReasons[status] ?? reason,
        },
        timeColumn("Arrived", ({ arrivedAt }) => arrivedAt),
      ]}
    />
  );
}
