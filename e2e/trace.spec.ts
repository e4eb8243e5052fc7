import { expect, expectAccessible, test, visit } from "./support/browser";
import { agentLog, importSample, messageAt, openSample, toolTurn, user } from "./support/trace-log";

test("an agent's run reads as a conversation, beside its score", async ({ page, app }) => {
  const { id } = await app.importLog(agentLog);
  await visit(page, `/samples/${id}-0`);
  await expect(page.getByRole("region", { name: "Outline" })).toContainText("bash failed cat b");
  await expect(messageAt(page, 2)).toContainText("A mean needs both values.");
  await expect(messageAt(page, 3)).toContainText("ok a holds 3");
  await expect(page.locator('[data-score="model_graded_fact"]')).toContainText("as the expert does");
  await expect(page.getByRole("button", { name: "Approval reject wipe" })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Sub-agent: scout" }).click();
  await expect(page.locator("article[aria-current]")).toContainText("You look things up.");
  await expect(page.locator("article[aria-current]")).toBeInViewport();
  await expect(page.locator('[data-score="model_graded_fact"]')).toBeInViewport();

  await page.getByRole("button", { name: "Spans", exact: true }).click();
  await page.getByRole("button", { name: "4 incidents" }).click();
  await expect(page.locator("[data-span]")).toContainText(["No such file", "cat b", "reject wipe", "wipe"]);
  const transcript = await (await page.request.get(`/api/v1/samples/${id}-0/trace/transcript`)).text();
  expect(transcript).toMatch(/\[4\] assistant\nNow file b\.[^]+=== Sub-agent: scout ===/);

  await page.keyboard.press("]");
  await expect(page.getByRole("button", { name: "Epoch 2 of 2" })).toBeVisible();
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("button", { name: "Epoch 1 of 2" })).toBeVisible();
});

test("the activity view charts each agent, and leads from its history to the spans", async ({ page, app }) => {
  const { id } = await app.importLog(agentLog);
  await visit(page, `/samples/${id}-0?view=activity`);
  const activity = page.getByRole("region", { name: "Activity" });
  await expect(activity.getByRole("heading")).toHaveText([
    ...["8 model calls, 7 tool calls", "Context size", "Tokens used", "Working time", "Agents", "History"],
  ]);
  await expect(activity.getByRole("row", { name: "scout" })).toContainText("sub-agent");
  await expectAccessible(page);
  await expect(activity.getByText("1,400 in all")).toBeVisible();
  await activity.getByRole("checkbox", { name: "react" }).uncheck();
  await expect(activity.getByText("400 in all")).toBeVisible();

  await activity.getByRole("button", { name: "Turns" }).click();
  await activity.getByRole("img", { name: "The calls of scout" }).hover({ position: { x: 5, y: 5 } });
  await expect(page.getByRole("tooltip")).toContainText("scout · Turn 5");
  await activity.getByRole("button", { name: "Decision 1" }).click();
  await activity.getByRole("table", { name: "History" }).getByRole("button").click();
  await expect(page.locator("[data-span]", { hasText: "reject wipe" })).toContainText("Automatic decision");

  await visit(page, `/experiments/${id}?tab=details`);
  await expect(page.getByText("Finished 2")).toBeVisible();
  await expectAccessible(page);
});

test("ticked turns and spans are copied, and no others", async ({ page, app, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await visit(page, `/samples/${(await app.importLog(agentLog)).id}-0`);
  const copy = async (what: string) => {
    await page.getByRole("group", { name: "Selection" }).getByRole("button", { name: "Copy" }).click();
    await expect(page.getByText(`Copied ${what}.`)).toBeVisible();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await page.keyboard.press("s");
  await page.getByRole("checkbox", { name: "Select message 1", exact: true }).click();
  await page.getByRole("checkbox", { name: "Select message 4", exact: true }).click({ modifiers: ["Shift"] });
  await page.getByRole("checkbox", { name: "Select message 2", exact: true }).click();
  expect((await copy("2 turns")).match(/^\[\d+] \w+/gm)).toEqual(["[1] user", "[4] assistant", "[5] tool"]);

  await page.keyboard.press("t");
  await page.getByRole("button", { name: "Copy or save the trace" }).click();
  await page.getByRole("menuitem", { name: "Select spans to copy" }).click();
  await page.getByRole("checkbox", { name: "Select wipe" }).click();
  expect(await copy("1 span")).toMatch(
    /^--- tool: wipe ---\nError: Automatic decision\.\nwipe\({}\)\n\[7] tool\n.*\n$/,
  );
});

test("find reaches what stands beside the trace, tool definitions and raw requests", async ({ page, app }) => {
  const sent = [{ role: "user", content: "Go.", cache: "kiwi" }];
  const call = (messages: object[], response: object) => ({
    ...{ event: "model", model: "m", input: [user("Go.")], call: { request: { messages }, response } },
    tools: [{ name: "peel", description: "Peels a kiwi." }],
  });
  await page.setViewportSize({ width: 900, height: 800 });
  await openSample(page, app, {
    messages: [user("Go.")],
    scores: { taste: { value: 1, explanation: "Like a kiwi." } },
    metadata: { basket: { bottom: ["kiwi"] } },
    events: [
      call(sent, {}),
      call([...sent, { role: "user", content: "On." }], { ids: { first: { of: { all: "kiwi-7" } } } }),
    ],
  });
  await page.keyboard.press("f");
  await page.keyboard.type("kiwi");
  const places = ['[data-score="taste"]', "aside", '[data-span="0"]', '[data-span="0"]', '[data-span="1"]'];
  const texts = ["Like a kiwi.", "kiwi", "Peels a kiwi.", "kiwi", "kiwi-7"];
  for (const [at, place] of places.entries()) {
    await expect(page.getByRole("search").getByRole("status")).toHaveText(`${at + 1} of 5`);
    await expect(page.locator(`${place} :has(> mark)`)).toHaveText(texts[at]!);
    await expect(page.locator("mark")).toBeInViewport();
    await page.keyboard.press("Enter");
  }
});

test("a model call shows what the model saw, its tools and its settings", async ({ page, app }) => {
  const { id } = await app.importLog(agentLog);
  await page.emulateMedia({ colorScheme: "dark" });
  await visit(page, `/samples/${id}-0`);
  await messageAt(page, 6).getByTitle("Show what the model saw").click();
  const call = page.locator("[data-span]", { hasText: "Input: 6 messages" });
  await call.getByRole("button", { name: "Show the 3 earlier" }).click();
  await expect(call.locator("article")).toHaveCount(7);
  await expect(call.locator("article").first()).toContainText("You work in a shell.");
  await expectAccessible(page);

  await page.reload();
  await page.locator("html[data-ready]").waitFor({ state: "attached" });
  await page.getByRole("button", { name: "Tools (4)" }).click();
  await expect(page.getByText("Delete the notes.")).toBeVisible();
  await page.getByRole("button", { name: "Settings" }).click();
  await expect(page.getByRole("region", { name: "Spans" })).toContainText("temperature:0.25");
});

test("each message has a URL that the server draws, and keys move between turns", async ({ page, app, request }) => {
  const messages = [
    user("Go."),
    ...Array.from({ length: 300 }, (_, turn) => toolTurn(`n${turn}`, "a\nb\nc\nd\ne")).flat(),
  ];
  const id = await openSample(page, app, { messages, events: [{ event: "info" }] });
  await expect(messageAt(page, 11)).toBeInViewport({ ratio: 0.9 });

  const url = `/samples/${id}?message=402`;
  expect(await (await request.get(url)).text()).toContain(">Step n200<");
  await visit(page, url);
  await expect(messageAt(page, 402)).toHaveAttribute("aria-current", "true");
  await expect(messageAt(page, 402)).toBeInViewport();
  await page.keyboard.press("j");
  await expect(page).toHaveURL(/message=403$/);
  await page.keyboard.press("k");
  await expect(page).toHaveURL(/message=401$/);
  await page.getByRole("button", { name: "Spans", exact: true }).click();
  await page.keyboard.press("t");
  await expect(messageAt(page, 401)).toBeInViewport();
  await page.keyboard.press("End");
  await expect(messageAt(page, 600)).toBeInViewport({ ratio: 0.9 });

  await visit(page, `/samples/${id}?message=101&quote=run+n50`);
  await expect(page.locator("mark")).toHaveText("run n50");
});

test("pages that are open on an experiment say so when it is deleted", async ({ page, app, request }) => {
  const id = await importSample(app, {
    messages: [user("Soon gone")],
    events: Array(9).fill({ event: "info", data: "Here" }),
  });
  const experiment = id.split("-")[0]!;
  const beside = await page.context().newPage();
  const errors: string[] = [];
  beside.on("pageerror", (error) => errors.push(error.message));
  await visit(page, `/samples/${id}?view=spans`);
  await page.getByRole("button", { name: "Contents" }).click();
  await visit(beside, `/experiments/${experiment}?sample=${id}`);
  await expect(messageAt(beside, 0)).toBeVisible();
  await request.delete(`/api/v1/experiments/${experiment}`);
  for (const open of [page, beside]) await expect(open.getByText("It may have been deleted").first()).toBeVisible();
  expect(errors).toEqual([]);
});

test("the same item opens in another experiment", async ({ page, app }) => {
  await openSample(page, app, { id: "twice", messages: [user("First run")] });
  await openSample(page, app, { id: "twice", messages: [user("Second run")] });
  await page.getByRole("button", { name: "Other runs" }).click();
  await page.getByRole("menuitem", { name: "mockllm/model" }).click();
  await expect(messageAt(page, 0)).toContainText("First run");
});
