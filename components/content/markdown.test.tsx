import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import * as fc from "fast-check";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import Markdown from "./markdown";
import { extractFormulas } from "./maths-syntax";

const html = (text: string): string =>
  renderToStaticMarkup(
    <QueryClientProvider client={new QueryClient()}>
      <Markdown text={text} />
    </QueryClientProvider>,
  );
const entities: Record<string, string> = { lt: "<", gt: ">", quot: '"', amp: "&", "#x27": "'" };
const shown = (text: string): string =>
  html(text)
    .replace(/<[^>]*>/g, "")
    .replace(/&(lt|gt|quot|amp|#x27);/g, (_, name: string) => entities[name]!);

test.each([
  "<rules>\n\tone  \n    two\n</rules>",
  "<!-- hidden --> &amp; C:\\_dir\\*",
  "def __init__(self): return 2*3*4",
  "[1]: https://example.invalid/source",
  "[^1]: a note that nothing refers to",
  "Title\n===",
  "[report](/api/x) and [run](javascript:alert(1))",
  "write to a@example.invalid",
])("shows %j as it was written", (text) => {
  expect(shown(text)).toBe(text);
});

test("no word is lost, whatever markup surrounds it", async () => {
  const markup = fc.constantFrom(
    ..."* ** _ __ ` # > - 1. [ ] ( ) < > $ \\ ~~ : & ! |".split(" "),
    " ",
    "\n",
    "\n\n",
    "\t",
  );
  await fc.assert(
    fc.property(fc.array(fc.array(markup, { maxLength: 4 }), { maxLength: 8 }), (gaps) => {
      const text = shown(gaps.map((gap, at) => `${gap.join("")}w${at}`).join(""));
      for (const at of gaps.keys()) expect(text).toContain(`w${at}`);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("draws emphasis, tables, numbered lists and web links", () => {
  expect(html("**bold**")).toContain("<strong>bold</strong>");
  expect(html("| a |\n|---|\n| b |")).toContain("<td>b</td>");
  expect(html("1. a\n7. b")).toContain('<li value="7">');
  expect(html("[a](https://example.invalid/)")).toContain('href="https://example.invalid/"');
});

test("a formula inside code stays code", () => {
  expect(html("```\n$x_1$\n```")).toContain("$x_1$</code>");
});

test.each([
  ["$x^2$ and \\(y\\)", ["x^2", "y"]],
  ["$$a*b*c$$ \\[d\\]", ["a*b*c", "d"]],
  ["costs $5 or $10, so $x$", ["x"]],
  ["$5-$10", []],
  ["$HOME and $PATH, $HOME/$USER, ${a}${b}, $(a)$(b)", []],
])("finds the formulas in %j", (text, formulas) => {
  expect(extractFormulas(text).formulas.map(({ tex }) => tex)).toEqual(formulas);
});
