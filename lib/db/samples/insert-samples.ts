import { ImportError } from "@/lib/model/errors";
import { costOf, type PriceTable } from "@/lib/model/price";
import type { SampleRow } from "@/lib/model/sample-row";
import { sumKnown, totalTokens } from "@/lib/model/usage";
import { releaseBytes } from "@/lib/runtime/release-bytes";
import { insertRows } from "../bulk";
import { toJsonb } from "../json";
import { insertNeededRates } from "../prices/needed-rates";
import { sql } from "../sql";
import { writeBulk } from "../write-bulk";

export interface PlacedRow {
  experimentId: string;
  position: number;
  row: SampleRow;
}

const HUGE_BYTES = 8 * 2 ** 20;

/** Within a transaction: writes a batch of samples, with their scores, in one statement. */
export async function insertSamples(placed: PlacedRow[], revision: number, prices: PriceTable): Promise<void> {
  const address = {
    experiment_id: ["text", ({ experimentId }) => experimentId],
    position: ["int4", ({ position }) => position],
  } satisfies Parameters<typeof insertRows<Omit<PlacedRow, "row">>>[2];

  const samples = insertRows("samples", placed, {
    ...address,
    key: ["text", ({ row }) => row.key],
    epoch: ["int4", ({ row }) => row.epoch],
    revision: ["text", ({ row }) => row.revision],
    errored: ["bool", ({ row }) => row.errorPreview !== null],
    tokens: ["float8", ({ row }) => totalTokens(row.usage)],
    input_tokens: ["float8", ({ row }) => sumKnown(row.usage.map((usage) => usage.inputTokens))],
    output_tokens: ["float8", ({ row }) => sumKnown(row.usage.map((usage) => usage.outputTokens))],
    cost_usd: ["float8", ({ row }) => costOf(prices, row.usage)],
    started_at: ["timestamptz", ({ row }) => row.startedAtMs],
    duration_ms: ["float8", ({ row }) => row.durationMs],
    input_length: ["int4", ({ row }) => row.inputLength],
    output_length: ["int4", ({ row }) => row.outputLength],
    stop_reason: ["text", ({ row }) => row.stopReason],
    limit_hit: ["text", ({ row }) => row.limit],
    tools: ["jsonb", ({ row }) => JSON.stringify(row.tools)],
    tool_errors: ["int4", ({ row }) => row.toolErrors],
    conversation_id: ["text", ({ row }) => row.conversationId],
    metadata: ["jsonb", ({ row }) => JSON.stringify(row.metadata)],
    written_in: ["int4", () => revision],
  });
  const previews = insertRows("sample_previews", placed, {
    ...address,
    input: ["text", ({ row }) => row.inputPreview],
    target: ["text", ({ row }) => row.targetPreview],
    output: ["text", ({ row }) => row.outputPreview],
    error: ["text", ({ row }) => row.errorPreview],
    usage: ["jsonb", ({ row }) => JSON.stringify(toJsonb(row.usage))],
  });
  const usual = placed.filter((each) => !isHuge(each));
  const sources = insertRows("sample_sources", usual, {
    ...address,
    codec: ["text", ({ row }) => row.source.codec],
    size: ["int4", ({ row }) => row.source.size],
    crc32: ["int4", ({ row }) => row.source.crc32 | 0],
    bytes: ["bytea", ({ row }) => row.source.bytes],
    record_id: ["text", ({ row }) => row.recordId],
  });
  const texts = insertRows("sample_texts", usual, { ...address, text: ["utf8", ({ row }) => row.searchText] });
  const scores = insertRows(
    "scores",
    placed.flatMap(({ experimentId, position, row }) => row.scores.map((score) => ({ experimentId, position, score }))),
    {
      ...address,
      name: ["text", ({ score }) => score.name],
      origin: ["text", () => "log"],
      status: ["text", ({ score }) => score.status],
      value: ["float8", ({ score }) => score.value],
      label: ["text", ({ score }) => score.label],
    },
  );
  const rates = insertNeededRates(placed);

  const statement = sql`
    WITH samples AS (${samples}), previews AS (${previews}), sources AS (${sources}), texts AS (${texts}),
      rates AS (${rates})
    ${scores} ON CONFLICT DO NOTHING`;
  await writeBulk(statement).catch(explainRepeat);
  releaseBytes(statement.values.filter(Buffer.isBuffer));
  for (const each of placed.filter(isHuge)) await insertHuge(each);
}

function isHuge({ row }: PlacedRow): boolean {
  return row.source.bytes.length + row.searchText.length > HUGE_BYTES;
}

/** One value at a time and outside any array, as Postgres holds several copies of all that a statement is given. */
async function insertHuge({ experimentId, position, row: { source, searchText, recordId } }: PlacedRow): Promise<void> {
  const { codec, size, crc32, bytes } = source;
  await writeBulk(sql`
    INSERT INTO sample_sources (experiment_id, position, codec, size, crc32, bytes, record_id)
    VALUES (${experimentId}, ${position}, ${codec}, ${size}, ${crc32 | 0},
      ${asBuffer(bytes)}, nullif(${recordId ?? ""}, ''))`);
  await writeBulk(sql`
    INSERT INTO sample_texts (experiment_id, position, text)
    VALUES (${experimentId}, ${position}, ${asBuffer(searchText)})`);
}

const asBuffer = ({ buffer, byteOffset, length }: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length);

function explainRepeat(error: { detail?: string }): never {
  const [, key, epoch] = /key, epoch\)=\(\w+, (.*), (-?\d+)\)/s.exec(error.detail ?? "") ?? [];
  throw key === undefined ? error : new ImportError(`Sample "${key}" occurs twice in epoch ${epoch}. Ids must differ.`);
}
