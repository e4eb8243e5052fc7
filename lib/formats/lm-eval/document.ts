import { z } from "zod";
import { asText, isRecord, toJson } from "@/lib/model/json";
import type { Sample } from "@/lib/model/sample";
import { toScore, type Score } from "@/lib/model/score";
import { textMessage, traceOfMessages, type Trace } from "@/lib/model/trace";
import { asMessages } from "../chat/messages";
import { anything, members, optionalText } from "../io/fields";

const lineShape = {
  doc_id: z.union([z.number(), z.string()]),
  doc: members,
  target: anything,
  arguments: anything,
  resps: z.array(z.unknown()),
  filtered_resps: z.array(z.unknown()),
  filter: optionalText,
  metrics: z.array(z.string()).optional(),
};

/** A document has one line for each of its task's filters. */
export const documentSchema = z.tuple([z.looseObject(lineShape)], z.looseObject(lineShape));
type Lines = z.infer<typeof documentSchema>;
type Line = Lines[number];

const questionFields = [
  "question",
  "query",
  "problem",
  "prompt",
  "input",
  "instruction",
  "goal",
  "ctx",
  "sentence",
  "text",
];

export function toSample(lines: Lines): Sample {
  const [line] = lines;
  const field = questionField(line);
  const { [field]: question, ...metadata } = line.doc;
  const choices = choicesOf(line);
  return {
    key: String(line.doc_id),
    epoch: 1,
    // Not the prompt, which changes with the few-shot examples and the chat template.
    input: asText(question ?? line.doc),
    target: targetOf(line, choices),
    metadata,
    output: repliesOf(line, choices)[0] ?? "",
    error: null,
    scores: lines.flatMap((each, index) =>
      scoresOf(each, each.filter ?? (lines.length > 1 ? `filter-${index + 1}` : "none")),
    ),
    usage: [],
    tools: [],
  };
}

export function toTrace([line]: Lines): Trace {
  const [context, settings] = requestsOf(line)[0] ?? [];
  // With a chat template, the context is a list that holds the messages as JSON text.
  const written =
    Array.isArray(context) && context.length === 1 && typeof context[0] === "string" ? context[0] : context;
  const prompt = asMessages(written) ?? [textMessage("user", asText(written ?? ""))];
  const choices = choicesOf(line);
  const trace = traceOfMessages([
    ...prompt,
    ...repliesOf(line, choices).map((reply) => textMessage("assistant", reply)),
  ]);
  trace.spans.push({
    parent: null,
    kind: "model",
    name: choices.length > 0 ? "loglikelihood" : "generate_until",
    input: [[0, prompt.length]],
    output: [[prompt.length, trace.messages.length]],
    details: toJson(choices.length > 0 ? { choices } : settings),
  });
  return trace;
}

/** A usual name for the question, else the longest text that is not the answer. */
function questionField({ doc, target }: Line): string {
  const texts = Object.keys(doc).filter((name) => typeof doc[name] === "string" && doc[name] !== target);
  const usual = questionFields.flatMap((wanted) => texts.filter((name) => name.toLowerCase() === wanted));
  return usual[0] ?? texts.sort((a, b) => String(doc[b]).length - String(doc[a]).length)[0] ?? "";
}

/** Each is a context with a continuation or with settings. Older files write lists, newer ones objects. */
function requestsOf(line: Line): unknown[][] {
  // By the numbers in the keys, as in "gen_args_10": a program that sorted the keys has put that before "gen_args_2".
  const numberIn = (key: string): number => Number(key.slice(key.lastIndexOf("_") + 1));
  const valuesOf = (held: unknown): unknown[] => {
    if (!isRecord(held)) return Array.isArray(held) ? held : [];
    const keys = Object.keys(held).sort((a, b) => numberIn(a) - numberIn(b));
    return keys.map((key) => held[key]);
  };
  return valuesOf(line.arguments).map(valuesOf);
}

interface Choice {
  text: string;
  logLikelihood: number;
}

/** Empty for a task that generates text. */
function choicesOf(line: Line): Choice[] {
  const all = requestsOf(line);
  const likelihoodOf = (index: number): number =>
    Number(asText([line.resps[index]].flat(2)[0]).replace(/^-inf$/, "-Infinity"));
  // A perplexity task gives the model one whole text, with neither a continuation nor settings.
  if (all.length === 1 && all[0]?.length === 1) return [{ text: "", logLikelihood: likelihoodOf(0) }];
  if (!all.every(([, continuation]) => typeof continuation === "string")) return [];
  // For `acc_mutual_info`, each choice is asked for again without its context.
  const requests = all.filter(([context]) => context !== "" || all[0]?.[0] === "");
  // Some tasks, such as Winogrande, vary the context and keep the continuation.
  const varies = requests.length > 1 && requests.every(([, continuation]) => continuation === requests[0]?.[1]) ? 0 : 1;
  return requests.map((request, index) => ({
    text: asText(request[varies]).trim(),
    logLikelihood: likelihoodOf(index),
  }));
}

/** With choices, nothing was generated: the answer is the likeliest one. */
function repliesOf(line: Line, choices: Choice[]): string[] {
  if (choices.length === 0) return line.resps.flat().map(asText);
  return choices.length === 1
    ? []
    : [choices.reduce((best, next) => (next.logLikelihood > best.logLikelihood ? next : best)).text];
}

/** A target may be the index of the right choice, unless the document holds that number as the answer's text. */
function targetOf({ target, doc }: Line, choices: Choice[]): string | null {
  const text = asText(target ?? "");
  const isChoice = choices.some((choice) => choice.text === text) && Object.values(doc).includes(text);
  return (
    (/^\d+$/.test(text) && !isChoice && choices.length > 1 ? choices[Number(text)]?.text : undefined) ?? (text || null)
  );
}

function scoresOf(line: Line, filter: string): Score[] {
  const names = line.metrics ?? Object.keys(line).filter((name) => !(name in lineShape) && !name.endsWith("_hash"));
  const answer = line.filtered_resps.length === 1 ? line.filtered_resps[0] : undefined;
  // Each of these is a text's log-likelihood beside its length, and they rise as it falls.
  const weighted = line.bits_per_byte ?? line.byte_perplexity ?? line.word_perplexity;
  const likelihood = Array.isArray(weighted) ? [toScore(`loglikelihood,${filter}`, weighted[0])] : [];
  const scores = names.flatMap((metric) => {
    const value = line[metric];
    // A list is either one verdict for each instruction, or the raw material of a corpus metric such as BLEU.
    const isVerdicts = Array.isArray(value) && value.length > 0 && value.every((each) => typeof each === "boolean");
    if (typeof value === "object" && value !== null && !isVerdicts) return [];
    // What a row holds under this name is the log-likelihood, for which higher is better.
    const name = `${metric === "perplexity" ? "loglikelihood" : metric},${filter}`;
    const score = toScore(name, isVerdicts ? value.filter(Boolean).length / value.length : value);
    return [typeof answer === "string" && filter !== "none" ? { ...score, answer } : score];
  });
  return [...scores, ...likelihood];
}
