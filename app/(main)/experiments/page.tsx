import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ExperimentsPage } from "@/components/experiments/experiments-page";
import { load } from "@/lib/server/page";
import { listVerdicts } from "@/lib/services/compare/verdicts";
import { listExperiments } from "@/lib/services/experiments/list-experiments";

export const metadata: Metadata = { title: "Experiments" };

export default async function Experiments(): Promise<ReactNode> {
  const input = { limit: 200, importing: true, histograms: false };
  const [firstPage, firstVerdicts] = await Promise.all([
    load(listExperiments, { ...input, limit: 100 }),
    load(listVerdicts, {}),
  ]);
  return <ExperimentsPage input={input} firstPage={JSON.stringify(firstPage)} firstVerdicts={firstVerdicts} />;
}
