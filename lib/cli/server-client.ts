import { request, type CallOptions, type InputOf, type OutputOf, type Route } from "@/lib/api/client";
import { messageOf, UserError } from "@/lib/model/errors";
import type { ServerOptions } from "./options";

export async function requestServer<Called extends Route>(
  { url }: ServerOptions,
  route: Called,
  input: Omit<InputOf<Called>, "body">,
  upload?: Pick<CallOptions, "body" | "bodyBytes">,
): Promise<Response> {
  try {
    return await request(route, input, {
      baseUrl: url.replace(/\/+$/, ""),
      apiKey: process.env.EVALENS_API_KEY,
      ...upload,
    });
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    if (messageOf(error.cause) === "unexpected redirect")
      throw new UserError(`${url} redirects to another address. Pass that one as --url.`, 503);
    throw new UserError(`No Evalens answers at ${url}. Start one with \`evalens serve\`, or pass its --url.`, 503);
  }
}

export async function callServer<Called extends Route>(
  ...call: Parameters<typeof requestServer<Called>>
): Promise<OutputOf<Called>> {
  return (await requestServer(...call)).json();
}
