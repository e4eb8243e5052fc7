import { z } from "zod";
import { changeSchema, clueSchema, comparisonSchema, sliceSchema, verdictSchema } from "@/lib/compare/comparison";
import { groupSchema } from "@/lib/compare/grid";
import { difficultySchema } from "@/lib/compare/heat-map";
import { MOST_CANDIDATES, MOST_HEAT_MAP_RUNS } from "@/lib/compare/limits";
import { sideBySide } from "@/lib/compare/step-shapes";
import { gridCellSchema, gridRowSchema } from "@/lib/compare/stored/grid-page";
import { done, endpoint, pageInput, pageOf, type Page } from "./endpoint";
import { sampleSelection } from "./samples";

const comparisonInput = z.object({
  baseline: z.string(),
  candidate: z.array(z.string()).min(1).max(MOST_CANDIDATES),
  cluster: z.string().optional().describe("A metadata key. Items that share its value count as one unit."),
});
export type ComparisonInput = z.infer<typeof comparisonInput>;

const focusInput = comparisonInput.extend({
  focus: z.string().optional().describe("One of the candidates. Defaults to the first that regressed, else the first."),
  score: z.string().optional().describe("Defaults to the score that fell most clearly, else the first."),
});
export type FocusInput = z.infer<typeof focusInput>;

const pagePlace = z.object({ offset: z.number(), previousCursor: z.string().nullable() });
export type NumberedPage = z.infer<typeof pagePlace> & Omit<Page<never>, "data">;

const facetSchema = sliceSchema.pick({ source: true, key: true });

export const getComparison = endpoint({
  route: "GET /api/v1/comparisons",
  summary: "Compare candidates with a baseline",
  access: "read",
  input: comparisonInput,
  output: z.object({ comparisons: z.array(comparisonSchema) }),
});

export const getSlices = endpoint({
  route: "GET /api/v1/comparisons/slices",
  summary: "Find the slices where a change concentrates",
  access: "read",
  input: focusInput.extend({ by: facetSchema.optional().describe("Lists this facet's groups, significant or not.") }),
  output: z.object({ slices: z.array(sliceSchema), facets: z.array(facetSchema).describe("What was searched.") }),
});

export const getClues = endpoint({
  route: "GET /api/v1/comparisons/clues",
  summary: "Find what sets the regressed samples apart",
  access: "read",
  input: focusInput,
  output: z.object({ clues: z.array(clueSchema) }),
});

const comparedItemSchema = gridRowSchema.extend({
  input: z.string(),
  target: z.string(),
  cells: z.array(gridCellSchema.extend({ output: z.string(), error: z.string().nullable() }).nullable()),
});
export type ComparedItem = z.infer<typeof comparedItemSchema>;

const itemsInput = focusInput.extend({
  ...sampleSelection.pick({ filter: true, q: true }).shape,
  show: groupSchema.optional().describe("Defaults to the regressed, where there are any."),
  slice: sliceSchema.pick({ source: true, key: true, value: true }).optional(),
});
export type ItemsInput = z.infer<typeof itemsInput>;

export const listComparedItems = endpoint({
  route: "GET /api/v1/comparisons/items",
  summary: "List the items of a comparison, with each experiment's result",
  access: "read",
  input: itemsInput.extend({
    ...pageInput.shape,
    around: z.string().optional().describe("An item's key. The page that holds it is returned."),
  }),
  output: pageOf(comparedItemSchema).extend({
    show: groupSchema,
    counts: z.record(groupSchema, z.number()),
    ...pagePlace.shape,
  }),
});

export const selectComparedSamples = endpoint({
  route: "GET /api/v1/comparisons/selection",
  summary: "Name one sample for each item in a group, as a dataset is made from",
  access: "read",
  input: itemsInput.extend({ show: groupSchema.exclude(["all"]) }),
  output: z.object({
    experimentId: z.string().describe("The candidate for added and changed items, else the baseline."),
    sampleIds: z.array(z.string()),
  }),
});

export const getSideBySide = endpoint({
  route: "GET /api/v1/comparisons/traces",
  summary: "Align two samples' traces step by step",
  access: "read",
  input: z.object({
    baseline: z.string().optional().describe("A sample's id."),
    candidate: z.string().optional(),
    from: z.int().min(0).optional().describe("The first step. Defaults to shortly before the first divergence."),
  }),
  output: sideBySide,
});

const explanationSchema = z.object({
  slices: z.array(sliceSchema),
  clues: z.array(clueSchema),
  regressedKeys: z.array(z.string()),
  lostKeys: z.array(z.string()),
});

export const getReport = endpoint({
  route: "GET /api/v1/comparisons/report",
  summary: "Compare, with slices and clues for every score",
  access: "read",
  input: comparisonInput.extend({
    only: z.array(z.string()).optional().describe("The scores to compare."),
    directions: z.record(z.string(), z.boolean()).optional().describe("By score, true where lower is better."),
  }),
  output: z.object({
    sections: z.array(z.object({ comparison: comparisonSchema, explanations: z.array(explanationSchema) })),
  }),
});

export const baselineVerdictSchema = z.object({
  baselineId: z.string(),
  verdict: verdictSchema.describe("Regressed if any score did, else improved if any did."),
  change: changeSchema
    .omit({ passK: true })
    .nullable()
    .describe("The score that decides it. Null where the runs share none."),
});
export type BaselineVerdict = z.infer<typeof baselineVerdictSchema>;

export const listVerdicts = endpoint({
  route: "GET /api/v1/verdicts",
  summary: "Get each experiment's verdict against its dataset's baseline",
  access: "read",
  input: z.object({ datasetId: z.string().optional() }),
  output: z.object({
    verdicts: z
      .record(z.string(), baselineVerdictSchema.nullable())
      .describe("By experiment. Null while it is worked out."),
  }),
});

export const pinBaseline = endpoint({
  route: "PUT /api/v1/datasets/{id}/baseline",
  summary: "Pin a dataset's baseline, or unpin it",
  access: "write",
  input: z.object({ id: z.string(), experimentId: z.string().nullable() }),
  output: done,
});

export const getDirections = endpoint({
  route: "GET /api/v1/datasets/{id}/directions",
  summary: "Get which way each of a dataset's scores is better",
  access: "read",
  input: z.object({ id: z.string() }),
  output: z.object({ lowerIsBetter: z.array(z.string()) }),
});

export const setDirection = endpoint({
  route: "PUT /api/v1/datasets/{id}/directions",
  summary: "Set which way a score is better, for all of a dataset's experiments",
  access: "write",
  input: z.object({ id: z.string(), score: z.string().min(1).max(600), lowerIsBetter: z.boolean() }),
  output: done,
});

const heatCellSchema = z.object({
  value: z.number().nullable(),
  shade: z.number().nullable().describe("From 0, the worst value, to 1, the best."),
  sampleId: z.string(),
});

export const getHeatMap = endpoint({
  route: "GET /api/v1/comparisons/heat-map",
  summary: "List items, the hardest first, with each experiment's score",
  access: "read",
  input: pageInput.extend({
    experiment: z.array(z.string()).min(1).max(MOST_HEAT_MAP_RUNS),
    score: z.string(),
    show: difficultySchema.optional(),
  }),
  output: pageOf(z.object({ key: z.string(), input: z.string(), cells: z.array(heatCellSchema.nullable()) })).extend({
    counts: z.record(difficultySchema, z.number()),
    ...pagePlace.shape,
  }),
});
