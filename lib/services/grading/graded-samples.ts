import type { Experiment } from "@/lib/api/experiments";
import type { GradingRequest } from "@/lib/api/grading";
import type { SamplePick } from "@/lib/api/sampling";
import type { Caller } from "../caller";
import { findReadyExperiment } from "../experiments/find-experiments";
import type { LoadedSample } from "../samples/load-samples";
import { pickPositions } from "../sampling/pick-samples";
import { eachSample } from "./subjects";

export async function positionsToGrade(caller: Caller, request: GradingRequest): Promise<number[]> {
  await findReadyExperiment(caller, request.experimentId);
  return pickPositions(caller, request.experimentId, request);
}

export async function* someSamples(caller: Caller, { id }: Experiment, pick: SamplePick): AsyncGenerator<LoadedSample> {
  yield* eachSample(caller, id, await pickPositions(caller, id, { pick }));
}
