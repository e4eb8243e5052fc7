import type { Endpoint } from "@/lib/api/endpoint";
import { encodeMessage, encodingOf, PROTOBUF_TYPE } from "@/lib/formats/otlp/protobuf";
import type { Service } from "@/lib/services/service";
import { route, type RouteHandler } from "./route";

/** A route whose failures are as OTLP words them. The Collector shows a failure's cause only if it is. */
export function otlpRoute<Contract extends Endpoint>(service: Service<Contract>): RouteHandler {
  const handler = route(service);
  const handle = async (...[request, context]: Parameters<RouteHandler>): Promise<Response> => {
    const response = await handler(request, context);
    return response.ok ? response : asOtlpFailure(response, request.headers);
  };
  return Object.assign(handle, { endpoint: handler.endpoint });
}

/** A google.rpc.Status in the request's encoding. In JSON it has `error` too, like every failure of the API. */
export async function asOtlpFailure(failure: Response, requestHeaders: Headers): Promise<Response> {
  const { error } = (await failure.json()) as { error: string };
  const init = { status: failure.status, headers: new Headers(failure.headers) };
  if (encodingOf(requestHeaders) !== "protobuf") return Response.json({ message: error, error }, init);
  init.headers.set("content-type", PROTOBUF_TYPE);
  return new Response(encodeMessage("failure", { message: error }) as BodyInit, init);
}
