import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { expectKept } from "./support/ledger";
import { startLoad } from "./support/load";
import { usePostgres } from "./support/postgres";
import { newInstall, Program, until } from "./support/program";
import { seededDraw } from "./support/random";

const KILLS = Number(process.env.EVALENS_FAULT_KILLS ?? 50);
const kinds = ["imports", "traces", "grading"] as const;
const postgres = usePostgres();

test.each(["embedded", "PostgreSQL"])(
  `${KILLS} kills during imports, live ingest and grading: %s`,
  async (database) => {
    const draw = seededDraw();
    const server = await Program.server(await newInstall(database === "embedded" ? "" : postgres.url));
    await server.start();
    const load = await startLoad([server.url]);
    const interrupted = { imports: 0, traces: 0, grading: 0 };

    for (let kill = 0; kill < KILLS; kill++) {
      // Each kind of work is aimed at in turn, so that a slow machine is not only ever killed while it warms up.
      const aim = kinds[kill % kinds.length]!;
      await until(() => load.busy[aim] > 0);
      await sleep(draw(aim === "traces" ? 200 : 1200));
      await until(() => load.busy[aim] > 0);
      for (const kind of kinds) if (load.busy[kind] > 0) interrupted[kind]++;
      await server.kill({ withDatabase: draw(4) > 0 });
      if (draw(8) === 0) {
        // Once more, while it recovers.
        server.launch();
        await sleep(draw(2500));
        await server.kill();
      }
      await server.start();
    }

    await load.stop();
    console.log("Kills that interrupted each kind of work:", interrupted);
    await expectKept(load.ledger, server.url);
    expect(load.errors.filter((error) => !error.startsWith("no answer"))).toEqual([]);
  },
);

test.each(["embedded", "PostgreSQL"])("SIGTERM under load ends in good order: %s", async (database) => {
  const draw = seededDraw();
  const server = await Program.server(await newInstall(database === "embedded" ? "" : postgres.url));
  await server.start();
  const load = await startLoad([server.url]);
  for (const aim of [...kinds, ...kinds]) {
    await until(() => load.busy[aim] > 0);
    await sleep(draw(500));
    expect(await server.stop()).toBe(0);
    await server.start();
  }
  await load.stop();
  await expectKept(load.ledger, server.url);
  expect(load.errors.filter((error) => !error.startsWith("no answer"))).toEqual([]);
  expect(server.complaints).toEqual([]);
});
