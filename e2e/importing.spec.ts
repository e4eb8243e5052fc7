import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { Agent, createServer, request } from "node:http";
import { expect, expectAccessible, test, visit } from "./support/browser";
import { dropFiles } from "./support/drop";
import { inspectEval, inspectFixture } from "./support/inspect-log";
import { runCli } from "./support/server";

const listed = async (url: string) => (await fetch(`${url}/api/v1/experiments`)).json();

test("an empty install offers an example, which can be removed again", async ({ page }) => {
  await visit(page, "/");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Load the example" }).click();
  await expect(page.getByRole("row", { name: /new prompt/ })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Remove the example" }).click();
  await expect(page.getByText("Drop logs or folders anywhere")).toBeVisible();
});

test("a dropped folder is imported, and a cut file in it is named without stopping the others", async ({
  page,
}, info) => {
  const folder = info.outputPath("logs");
  mkdirSync(`${folder}/nested`, { recursive: true });
  copyFileSync(inspectFixture("sums-baseline.eval"), `${folder}/nested/baseline.eval`);
  writeFileSync(`${folder}/cut.eval`, readFileSync(inspectFixture("tools.eval")).subarray(0, 4000));
  writeFileSync(`${folder}/logs.json`, "{}");

  await visit(page, "/experiments");
  await dropFiles(page, folder, inspectFixture("sums-candidate.eval"));
  const tray = page.getByRole("region", { name: "Imports" });
  await expect(tray).toContainText("2 files imported, 1 failed");
  await expect(tray.getByRole("listitem").first()).toContainText(/logs\/cut.eval.*cut short/);
  await expect(page.getByRole("row", { name: /mockllm\/baseline/ })).toContainText("0.90");
  await expect(page.getByRole("row", { name: /mockllm\/candidate/ })).toContainText("0.45");
});

test("the list is in the server's HTML, and follows an import from the command line", async ({ page, app }) => {
  expect(await (await fetch(`${app.url}/experiments`)).text()).toMatch(/<a [^>]*>mockllm\/baseline<\/a>/);
  await visit(page, "/experiments");
  const { status, stdout } = await app.cli("import", inspectFixture("errored.eval"), "missing.eval", "--json");
  expect(status).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject({
    experiments: [
      {
        dataset: "sums",
        model: "mockllm/flaky",
        status: "success",
        samples: 4,
        scores: { match: { mean: 1, scored: 3 } },
      },
    ],
    failed: [{ file: "missing.eval", error: expect.stringContaining("does not exist") }],
  });
  await expect(page.getByRole("row", { name: /mockllm\/flaky/ })).toBeVisible();
});

function largeLog(file: string, id: string) {
  const samples = Array.from({ length: 40 }, (_, id) => ({ id, output: randomBytes(40_000).toString("hex") }));
  writeFileSync(file, inspectEval({ id, task: id, samples }));
  return file;
}
const isStored = { status: 0, stdout: expect.stringContaining("40 samples") };

test("the command links a large file where it can, else uploads it, and leaves the file as it was", async ({ app }) => {
  const folder = app.env.EVALENS_DATA_DIR;
  const asked: string[] = [];
  const relay = createServer((incoming, answer) => {
    const { method, headers, url = "" } = incoming;
    if (method === "POST") asked.push(url.split("?")[0]!);
    incoming.pipe(request(app.url + url, { method, headers }, (got) => got.pipe(answer.writeHead(got.statusCode!))));
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const routesOf = async (name: string, dataFolder: string) => {
    const file = largeLog(`${folder}/${name}.eval`, name);
    const content = readFileSync(file);
    mkdirSync(`${dataFolder}/uploads`, { recursive: true });
    const env = { EVALENS_URL: `http://127.0.0.1:${relay.address().port}`, EVALENS_DATA_DIR: dataFolder };
    expect(await runCli(["import", file], env)).toMatchObject(isStored);
    await expect.poll(() => statSync(file).nlink).toBe(1);
    expect(readFileSync(file).equals(content)).toBe(true);
    return asked.splice(0);
  };
  const [link, upload] = ["/api/v1/linked-imports", "/api/v1/imports"];
  expect(await routesOf("near", folder)).toEqual(app.env.DATABASE_URL ? [link, upload] : [link]);
  expect(await routesOf("far", `${folder}/another-install`)).toEqual([link, upload]);
  relay.close();

  const body = JSON.stringify({ filename: "near.eval", link: "../near.eval" });
  const escaping = await fetch(app.url + link, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body,
  });
  expect(escaping.status).toBe(400);
});

test("the command streams a large file, and names a server's redirect as the cause of a failure", async ({ app }) => {
  const file = largeLog(test.info().outputPath("streamed.eval"), "streamed");
  const elsewhere = { EVALENS_URL: app.url, EVALENS_DATA_DIR: test.info().outputPath("none") };
  expect(await runCli(["import", file], elsewhere)).toMatchObject(isStored);

  const redirecting = createServer((asked, answer) =>
    asked.resume().on("end", () => answer.writeHead(308, { location: app.url + asked.url }).end()),
  );
  await once(redirecting.listen(0, "127.0.0.1"), "listening");
  const { stderr } = await runCli(
    ["import", file, "--url", `http://127.0.0.1:${redirecting.address().port}`],
    elsewhere,
  );
  redirecting.close();
  expect(stderr).toContain("redirects to another address");
});

test("the palette goes to an experiment, and ? lists the keys", async ({ page }) => {
  await visit(page, "/experiments");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Filter experiments");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").fill("flaky");
  await page.getByRole("option", { name: /mockllm\/flaky/ }).click();
  await expect(page).toHaveURL(/experiments\/\w+/);
});

test("an upload that was accepted is stored once, even if the server is killed", async ({ app }) => {
  const samples = Array.from({ length: 5000 }, (_, id) => ({ id }));
  const response = await fetch(`${app.url}/api/v1/imports?filename=big.eval`, {
    method: "POST",
    body: inspectEval({ task: "big", samples }),
  });
  expect(response.status).toBe(202);
  const { url } = await response.json();
  await app.restart("SIGKILL");
  // On a shared PostgreSQL, another server might still be at work on it, so this one waits half a minute.
  await expect.poll(async () => (await (await fetch(url)).json()).status, { timeout: 80_000 }).toBe("done");
  expect((await listed(app.url)).data.filter(({ dataset }) => dataset === "big")).toMatchObject([{ samples: 5000 }]);
});

test.describe("by default", () => {
  const send = (url: string, method: string, headers: Record<string, string>, body = "" as string | Buffer) =>
    new Promise<{ status?: number; text: string }>((resolve, reject) =>
      request(url, { method, headers }, async (answer) =>
        resolve({ status: answer.statusCode, text: (await answer.toArray()).join("") }),
      )
        .on("error", reject)
        .end(body),
    );

  test("a foreign Host is refused, with the setting that allows it", async ({ app }) => {
    const answer = await send(`${app.url}/api/v1/experiments`, "GET", { host: "other.example" });
    expect(answer).toEqual({ status: 403, text: expect.stringContaining("EVALENS_PUBLIC_URL") });
  });

  test("another site can neither import nor delete", async ({ app }) => {
    const before = await listed(app.url);
    const log = readFileSync(inspectFixture("tools.eval"));
    for (const headers of [
      { origin: "https://other.example", "content-type": "text/plain" },
      { origin: "http://127.0.0.1:1", "content-type": "multipart/form-data; boundary=x" },
      { "sec-fetch-site": "same-site" },
    ]) {
      expect((await send(`${app.url}/api/v1/imports?wait=true`, "POST", headers, log)).status).toBe(403);
      expect((await send(`${app.url}/api/v1/experiments/${before.data[0].id}`, "DELETE", headers)).status).toBe(403);
    }
    expect(await listed(app.url)).toEqual(before);
  });

  test("a connection still serves after its request was too large", async ({ app }) => {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    const post = async (body: string) => {
      const sent = request(`${app.url}/api/v1/views`, { method: "POST", agent }).end(body);
      const [response] = await once(sent, "response");
      return [response.resume().statusCode, sent.socket];
    };
    const [[first, socket], [second, again]] = await Promise.all([post(" ".repeat(40 * 2 ** 20)), post("{}")]);
    expect([first, second, socket === again]).toEqual([413, 400, true]);
    agent.destroy();
  });

  test("a page cannot be framed, and runs no script but its own", async ({ page }) => {
    const response = await page.goto("/experiments");
    expect(response!.headers()["content-security-policy"]).toContain("frame-ancestors 'none'");
    const blocked = page.evaluate(
      () =>
        new Promise((resolve) => {
          document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
          document.body.insertAdjacentHTML("beforeend", `<img src="/icon.svg" onload="document.title = 'ran'">`);
        }),
    );
    expect(await blocked).toBe("script-src-attr");
  });

  test("a second server is refused the same data directory", async ({ app }) => {
    test.skip(app.env.DATABASE_URL !== "", "Servers may share a PostgreSQL.");
    const { status, stderr } = await runCli(["serve", "--port", "0"], app.env);
    expect([status, stderr]).toEqual([2, expect.stringContaining("Another Evalens is using")]);
  });
});
