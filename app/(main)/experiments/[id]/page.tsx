import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { ExperimentPage } from "@/components/samples/experiment-page";
import { listInputOf, readView } from "@/components/samples/view-state";
import { isUserError } from "@/lib/model/errors";
import { load, type PageProps } from "@/lib/server/page";
import { getExperiment } from "@/lib/services/experiments/list-experiments";
import { listSamples } from "@/lib/services/samples/list-samples";

const experimentOf = cache((id: string) => load(getExperiment, { id }));

export async function generateMetadata({ params }: PageProps<"id">): Promise<Metadata> {
  return { title: (await experimentOf((await params).id)).name };
}

export default async function Experiment({ params, searchParams }: PageProps<"id">): Promise<ReactNode> {
  const { id } = await params;
  const input = listInputOf(id, await readView(searchParams));
  // First, since the page takes its rows to be at least as new as this.
  const experiment = await experimentOf(id);
  // A faulty filter is reported in the page, where it can be mended.
  const page = await load(listSamples, input).catch((error) => (isUserError(error) ? null : Promise.reject(error)));
  return <ExperimentPage key={id} experiment={experiment} first={page && { input, page }} />;
}
