import type { ReadableStream as NodeStream } from "node:stream/web";
import type { z } from "zod";
import { download, type Download, type Endpoint } from "@/lib/api/endpoint";
import { isDeeperThan, tooDeep } from "@/lib/formats/io/records";
import { isUserError, messageOf, UserError } from "@/lib/model/errors";
import { limits } from "@/lib/model/limits";
import { log } from "@/lib/runtime/log";
import { readBounded } from "@/lib/runtime/read-bounded";
import { authorize, identifyCaller } from "@/lib/services/caller";
import { outageOf } from "@/lib/services/operations/outage";
import type { Service } from "@/lib/services/service";

interface Context {
  params: Promise<object>;
  /** The body, from a caller that can spare it the copies of a web stream. */
  body?: AsyncIterable<Uint8Array>;
}

export interface RouteHandler {
  (request: Request, context: Context): Promise<Response>;
  endpoint: Endpoint;
}

/** Serves a use case over HTTP, as its contract describes. */
export function route<Contract extends Endpoint>(service: Service<Contract>): RouteHandler {
  const { endpoint } = service;
  const handle = async (request: Request, { params, body = chunksOf(request) }: Context): Promise<Response> => {
    try {
      const caller = await identifyCaller(request.headers);
      // The service checks this too, but only after a stranger's body would have been read.
      authorize(caller, endpoint.access, endpoint.route);
      const input = { ...(await readInput(request, body, endpoint)), ...(await params) };
      const output = await service(caller, input as z.input<Contract["input"]>);
      const status = endpoint.status?.(output) ?? 200;
      if (endpoint.output === download) return downloadResponse(output as Download, status);
      return Response.json(output, { status, headers: { "cache-control": "no-store" } });
    } catch (error) {
      // Left half read, the body would stall the next request on this connection.
      request.body?.pipeTo(new WritableStream()).catch(() => {});
      return errorResponse(error);
    }
  };
  return Object.assign(handle, { endpoint });
}

export function errorResponse(err: unknown): Response {
  if (!isUserError(err)) {
    const outage = outageOf(err);
    if (outage) {
      log.warn(`A request was refused: ${messageOf(err)}`);
      return errorResponse(outage);
    }
    // A caller that hangs up is no fault of ours.
    if (messageOf(err) !== "aborted") log.error({ err }, "A request failed");
    return Response.json(
      { error: "Evalens met an error of its own. The server's log has the details." },
      { status: 500 },
    );
  }
  const headers = err.status === 429 || err.status === 503 ? { "retry-after": "1" } : undefined;
  return Response.json({ error: err.message }, { status: err.status, headers });
}

async function readInput(request: Request, stream: AsyncIterable<Uint8Array>, { input }: Endpoint): Promise<object> {
  const query = readQuery(new URL(request.url).searchParams, input);
  if ("body" in input.shape) return { ...query, body: { stream, headers: request.headers } };
  if (request.method === "GET" || request.method === "DELETE") return query;

  const tooLarge = (limit: string): Error => new UserError(`The limit for a request is ${limit}.`, 413);
  const body = await readBounded(stream, limits.requestBytes, tooLarge);
  return { ...query, ...(parseField("The request's body", body.toString() || "{}") as object) };
}

/** A reader that stops early leaves the body open, as the connection must live to carry the refusal. */
async function* chunksOf({ body }: Request): AsyncGenerator<Uint8Array> {
  if (body) yield* (body as NodeStream<Uint8Array>).values({ preventCancel: true });
}

/** A query holds only text, so each value is read as the type that its field has. */
function readQuery(search: URLSearchParams, input: z.ZodObject): object {
  const read = (name: string, schema: z.ZodType, texts: string[]): unknown => {
    const { type, innerType, element } = schema.def as { type: string; innerType?: z.ZodType; element?: z.ZodType };
    if (innerType) return read(name, innerType, texts);
    if (element) return texts.map((text) => read(name, element, [text]));
    const text = texts.at(-1)!;
    if (type === "number") return text.trim() === "" ? NaN : Number(text);
    if (type === "boolean")
      return { true: true, 1: true, "": true, false: false, 0: false }[text.toLowerCase()] ?? text;
    return type === "object" || type === "record" ? parseField(name, text) : text;
  };
  const given = Object.entries<z.ZodType>(input.shape).filter(([name]) => search.has(name));
  return Object.fromEntries(given.map(([name, schema]) => [name, read(name, schema, search.getAll(name))]));
}

function parseField(name: string, text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${name} is not valid JSON: ${messageOf(error)}`);
  }
  if (isDeeperThan(value, limits.jsonDepth)) throw new UserError(tooDeep(name).message);
  return value;
}

async function downloadResponse(
  { contentType, fileName, headers, cookies = [], body }: Download,
  status: number,
): Promise<Response> {
  const encodedName = fileName && encodeURIComponent(fileName.toWellFormed()).replace(/['()*]/g, "_");
  const disposition = encodedName && { "content-disposition": `attachment; filename*=UTF-8''${encodedName}` };
  const content = typeof body === "string" || body instanceof Uint8Array ? body : await toStream(body);
  return new Response(content as BodyInit, {
    status,
    headers: [
      ...Object.entries<string>({ "content-type": contentType, ...disposition, ...headers }),
      ...cookies.map((cookie): [string, string] => ["set-cookie", cookie]),
    ],
  });
}

/** Takes the first chunk before the answer begins, so that an early error still gets its status. */
async function toStream(chunks: AsyncIterable<string | Uint8Array>): Promise<ReadableStream<Uint8Array>> {
  const iterator = chunks[Symbol.asyncIterator]();
  const pending = [await iterator.next()];
  return new ReadableStream({
    async pull(controller) {
      const next = pending.pop() ?? (await iterator.next());
      if (next.done) controller.close();
      else controller.enqueue(typeof next.value === "string" ? Buffer.from(next.value) : next.value);
    },
    cancel: async () => void (await iterator.return?.()),
  });
}
