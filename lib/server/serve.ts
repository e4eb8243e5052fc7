import next from "next";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { UserError } from "@/lib/model/errors";
import { accountsAreOn, publicUrl, requestHeaders, turnAccountsOn } from "@/lib/runtime/accounts";
import { givePrecedence } from "@/lib/runtime/give-way";
import { packagePath } from "@/lib/runtime/paths";
import { inviteFirstAdmin } from "@/lib/services/accounts/invitations";
import { startServices } from "@/lib/services/lifecycle";
import { assetServer } from "./assets";
import { answerDirectly } from "./direct-routes";
import { observe } from "./observe";
import { isLoopback, refusalOf, setSecurityHeaders } from "./request-guard";

const polls = /^\/api\/(health|metrics|v1\/(revision|imports\/|guard\/))/;

export interface RunningServer {
  url: string;
  stop(): Promise<void>;
}

export async function serve({ host, port }: { host: string; port: number }): Promise<RunningServer> {
  if (!isLoopback(host)) turnAccountsOn();
  const { EVALENS_PUBLIC_URL: address } = process.env;
  if (address && !(/^https?:\/\/[^/]+\/?$/.test(address) && URL.canParse(address))) {
    throw new UserError(`EVALENS_PUBLIC_URL must be like https://evals.example.com, with no path, but is ${address}.`);
  }
  const dev = process.env.NODE_ENV === "development";
  const server = createServer({
    // A large log may take long to arrive, so a sender that has vanished is found by probing its connection instead.
    requestTimeout: 0,
    keepAlive: true,
    keepAliveInitialDelay: 60_000,
    // Longer than proxies keep a connection, or they would now and then send on one that is just being closed.
    keepAliveTimeout: 75_000,
  });
  const app = next({ dev, dir: packagePath(), httpServer: server });
  const [stopServices] = await Promise.all([startServices(), app.prepare()]);

  const handle = app.getRequestHandler();
  const sendAsset = dev ? undefined : assetServer();
  server.on("request", (request, response) => {
    observe(request, response);
    if (request.method === "GET" && !polls.test(request.url ?? "")) response.once("close", givePrecedence());
    // Where only this machine can ask, compressing a page takes longer than sending it.
    if (!accountsAreOn() && !request.url?.startsWith("/_next/")) delete request.headers["accept-encoding"];
    // Once it is stopping, a connection that is kept alive must bring no further requests.
    response.once("finish", () => server.listening || request.socket.end());
    request.headers[requestHeaders.address] = request.socket.remoteAddress;
    request.headers[requestHeaders.path] = request.url?.replace(/[?&]_rsc=[^&]*/, "");
    setSecurityHeaders(request, response, dev);
    const error = refusalOf(request);
    if (error) response.writeHead(403, { "content-type": "application/json" }).end(JSON.stringify({ error }));
    else if (!sendAsset?.(request, response) && !answerDirectly(request, response)) void handle(request, response);
  });
  await listen(server, host, port).catch(async (error: unknown) => {
    await stopServices();
    throw error;
  });

  const url = `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  const setupPath = accountsAreOn() && (await inviteFirstAdmin());
  if (setupPath)
    console.log(
      `Make the first admin with this link, which works once: ${publicUrl() ?? url.replace(/0\.0\.0\.0|\[::\]/, "localhost")}${setupPath}`,
    );

  return {
    url,
    async stop() {
      server.close();
      const impatience = setTimeout(() => server.closeAllConnections(), dev ? 0 : 5000);
      await once(server, "close");
      clearTimeout(impatience);
      await stopServices();
    },
  };
}

async function listen(server: Server, host: string, port: number): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    throw new UserError(`Port ${port} is in use. Stop what is using it, or pass another --port.`);
  }
}
