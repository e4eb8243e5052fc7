import * as fc from "fast-check";
import { expect, test } from "vitest";
import { toMessages } from "./messages";

const call = { type: "tool_call", id: "1", name: "search", arguments: '{"q":"a"}' };
const result = { role: "tool", parts: [{ type: "tool_result", callId: "1", name: "search", text: "found" }] };

test.each([
  [
    [
      {
        role: "assistant",
        content: null,
        tool_calls: [{ id: "1", function: { name: "search", arguments: '{"q":"a"}' } }],
      },
      { role: "tool", tool_call_id: "1", content: "found" },
    ],
  ],
  [
    [
      { role: "assistant", content: [{ type: "tool_use", id: "1", name: "search", input: { q: "a" } }] },
      {
        role: "user",
        content: [{ type: "tool_result", tool_use_id: "1", content: [{ type: "text", text: "found" }] }],
      },
    ],
  ],
  [
    [
      { type: "function_call", id: "fc", call_id: "1", name: "search", arguments: '{"q":"a"}' },
      { type: "function_call_output", call_id: "1", output: "found" },
    ],
  ],
  [
    [
      { role: "assistant", content: [{ type: "tool_call", tool_call_id: "1", name: "search", arguments: { q: "a" } }] },
      { role: "tool", tool_call_id: "1", content: [{ type: "tool_result", tool_result: "found" }] },
    ],
  ],
  [
    [
      { role: "assistant", tool_calls: [{ id: "1", type: "custom", custom: { name: "search", input: '{"q":"a"}' } }] },
      { role: "tool", tool_call_id: "1", content: "found" },
    ],
  ],
  [
    [
      { type: "custom_tool_call", call_id: "1", name: "search", input: '{"q":"a"}' },
      { type: "custom_tool_call_output", call_id: "1", output: "found" },
    ],
  ],
])("each provider's tool call reads the same (%#)", (written) => {
  expect(toMessages(written)).toEqual([{ role: "assistant", parts: [call] }, result]);
});

test.each([
  [[{ type: "mcp_call", id: "1", name: "search", arguments: '{"q":"a"}', output: "found", error: null }]],
  [
    [
      {
        role: "assistant",
        content: [
          { type: "server_tool_use", id: "1", name: "search", input: { q: "a" } },
          { type: "web_search_tool_result", tool_use_id: "1", content: "found" },
        ],
      },
    ],
  ],
  [
    [
      {
        role: "assistant",
        parts: [
          { type: "server_tool_call", id: "1", name: "search", server_tool_call: { q: "a" } },
          { type: "server_tool_call_response", id: "1", server_tool_call_response: "found" },
        ],
      },
    ],
  ],
])("a tool that the provider ran has its result in the reply (%#)", (written) => {
  expect(toMessages(written)).toMatchObject([{ role: "assistant", parts: [call, ...result.parts] }]);
});

test("a provider's own tools are named by their kind, and their failures are errors", () => {
  const written = [
    { type: "shell_call", id: "item", call_id: "1", action: { commands: ["ls"] } },
    { type: "shell_call_output", call_id: "1", output: [{ stdout: "a.txt" }] },
    { type: "web_search_call", id: "2", status: "completed", action: { query: "a" } },
    { type: "web_fetch_tool_result", tool_use_id: "3", content: { error_code: "url_not_accessible" } },
  ];
  expect(toMessages(written).flatMap(({ parts }) => parts)).toMatchObject([
    { type: "tool_call", id: "1", name: "shell", arguments: '{"commands":["ls"]}' },
    { type: "tool_result", callId: "1", name: "shell", text: '[{"stdout":"a.txt"}]' },
    { type: "tool_call", id: "2", name: "web_search", arguments: '{"query":"a"}' },
    { type: "tool_result", callId: "2", name: "web_search", text: "" },
    { type: "tool_result", callId: "3", error: "url_not_accessible" },
  ]);
});

test("a tool's result is kept apart from what the user says beside it", () => {
  const content = [
    { type: "tool_result", tool_use_id: "1", content: "denied", is_error: true },
    { type: "text", text: "Try again" },
  ];
  expect(toMessages([{ role: "user", content }])).toMatchObject([
    { role: "tool", parts: [{ text: "denied", error: "denied" }] },
    { role: "user", parts: [{ text: "Try again" }] },
  ]);
});

test("reasoning, images and unknown blocks are kept", () => {
  const content = [
    { type: "thinking", thinking: "Hm" },
    { type: "image", source: { type: "base64", media_type: "image/png", data: "AA" } },
    { type: "novel", a: 1 },
  ];
  expect(toMessages([{ role: "developer", content }])).toEqual([
    {
      role: "system",
      parts: [
        { type: "reasoning", text: "Hm" },
        { type: "media", kind: "image", source: "data:image/png;base64,AA" },
        { type: "opaque", label: "novel", value: { type: "novel", a: 1 } },
      ],
    },
  ]);
});

test("no message is dropped, whatever it holds", async () => {
  const block = fc.record({
    type: fc.constantFrom("text", "tool_use", "tool_result", "image", "thinking"),
    content: fc.jsonValue({ maxDepth: 2 }),
  });
  const message = fc.record({
    role: fc.constantFrom("user", "assistant", "tool", null),
    content: fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.array(block)),
    tool_calls: fc.jsonValue({ maxDepth: 2 }),
  });
  await fc.assert(
    fc.property(fc.array(message), (written) => toMessages(written).length >= written.length),
    { seed: 1 },
  );
});
