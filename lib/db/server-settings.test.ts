import pg from "pg";
import { expect, test } from "vitest";
import { serverSettings } from "./server-settings";

const ours = "-c TimeZone=UTC -c jit=off";

test.each([
  ["postgres://me@127.0.0.1/evals", { options: ours, host: "127.0.0.1" }],
  ["postgres://me@/evals?host=/run/postgresql", { options: ours, host: "/run/postgresql" }],
  [
    "postgres://me@127.0.0.1/evals?options=-c%20search_path%3Dteam&application_name=app",
    { options: `-c search_path=team ${ours}` },
  ],
])("the driver keeps our time zone and name beside what %s says", (url, expected) => {
  expect(new pg.Client(serverSettings(url, "evalens 1"))).toMatchObject({
    connectionParameters: { ...expected, database: "evals", application_name: "evalens 1" },
  });
});
