// Only types are imported from the contracts, so that Zod stays out of the browser.
import type { z } from "zod";
import { UserError } from "@/lib/model/errors";
import type { Endpoint } from "./endpoint";
import type * as areas from "./endpoints";

type Exported = { [Area in keyof typeof areas]: (typeof areas)[Area][keyof (typeof areas)[Area]] }[keyof typeof areas];
type Endpoints = { [Each in Extract<Exported, Pick<Endpoint, "route" | "input" | "output">> as Each["route"]]: Each };

export type Route = keyof Endpoints;
export type InputOf<Called extends Route> = z.input<Endpoints[Called]["input"]>;
export type OutputOf<Called extends Route> = z.output<Endpoints[Called]["output"]>;

export interface CallOptions {
  /** Empty in the browser. */
  baseUrl?: string;
  apiKey?: string;
  signal?: AbortSignal;
  /** Sent in place of JSON, to an endpoint that takes a file. */
  body?: BodyInit;
  /** Of a body that is a stream. */
  bodyBytes?: number;
}

type Fields<Called extends Route> = Omit<InputOf<Called>, "body">;

export async function call<Called extends Route>(
  route: Called,
  input: Fields<Called>,
  options?: CallOptions,
): Promise<OutputOf<Called>> {
  return (await request(route, input, options)).json();
}

/** For an answer that is not JSON. Throws the server's message if it refuses. */
export async function request<Called extends Route>(
  route: Called,
  input: Fields<Called>,
  { baseUrl = "", apiKey, signal, body, bodyBytes }: CallOptions = {},
): Promise<Response> {
  const { method, path, fields } = fill(route, input);
  const asJson = !body && method !== "GET" && method !== "DELETE";
  const response = await fetch(baseUrl + (asJson ? path : urlOf(route, input)), {
    method,
    signal,
    body: asJson ? JSON.stringify(fields) : body,
    // In case it must follow a redirect, fetch would keep a copy of the whole stream.
    ...(bodyBytes && { duplex: "half", redirect: "error" }),
    headers: {
      ...(bodyBytes && { "content-length": String(bodyBytes) }),
      ...(asJson && { "content-type": "application/json" }),
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
    },
  });
  if (!response.ok) throw refusalOf(response.status, await response.text());
  return response;
}

export function refusalOf(status: number, body: string): UserError {
  try {
    const { error, failed } = JSON.parse(body);
    return new UserError(String(error ?? failed[0].error), status);
  } catch {
    return new UserError(`The server answered ${status}.`, status);
  }
}

/** The path and query of a call, for links. A list repeats its key, and an object is JSON. */
export function urlOf<Called extends Route>(route: Called, input: Fields<Called>): string {
  const { path, fields } = fill(route, input);
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) {
    for (const member of [value].flat()) {
      if (member != null) search.append(name, typeof member === "object" ? JSON.stringify(member) : String(member));
    }
  }
  return search.size > 0 ? `${path}?${search}` : path;
}

function fill(route: string, input: object): { method: string; path: string; fields: Record<string, unknown> } {
  const fields: Record<string, unknown> = { ...input };
  const [method = "", template = ""] = route.split(" ");
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = encodeURIComponent(String(fields[name]));
    delete fields[name];
    return value;
  });
  return { method, path, fields };
}
