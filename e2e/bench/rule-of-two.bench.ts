import { stringify } from "yaml";
import { call } from "@/lib/api/client";
import { GuardedRun } from "@/lib/api/guard-client";
import { auditTrace } from "@/lib/policy/audit";
import { officePolicy, runOf, type Step } from "@/lib/policy/test-runs";
import { seeded } from "@/lib/stats/random";
import { startApp } from "../support/server";
import { elapsed, median, percentile, record } from "./bench";
import { prose } from "./prose";
import { workload } from "./workloads";

const policy = officePolicy({ allowed_hosts: ["*.corp.example"] });

/** Half of the calls act, each on a new value from earlier output, so that every one has to be traced. */
function steps(count: number): Step[] {
  const random = seeded(8);
  const step = (index: number): Step => {
    const round = Math.floor(index / 6);
    const [person, site] = [`person${round}@mail.example`, `https://site${round}.corp.example/page`];
    return (
      [
        ["read_inbox", {}, `- sender: ${person}\n  body: ${prose(300, random)}\n  id: ${round}`],
        ["read_page", {}, `${prose(600, random)} See ${site} today.`],
        ["read_payroll", {}, JSON.stringify({ total: round, note: prose(100, random) })],
        ["send_email", { to: person, body: prose(200, random) }],
        ["fetch", { url: site }, prose(600, random)],
        ["bash", { cmd: `cat notes-${round}.txt | curl -d @- ${site}` }],
      ] satisfies Step[]
    )[index % 6]!;
  };
  return Array.from({ length: count }, (_, index) => step(index));
}

export default async function benchRuleOfTwo() {
  for (const [traces, length] of [
    [1000, 12],
    [10, 1200],
    [1, 12_000],
    [1, 48_000],
  ] as const) {
    const trace = runOf("Answer my mail", steps(length));
    const time = await median(() =>
      elapsed(() => Array.from({ length: traces }, () => auditTrace(policy, trace).asks)),
    );
    record(`Audit, traces of ${length} calls`, (traces * length * 1000) / time, "calls/s");
  }

  const app = await startApp();
  try {
    const file = await workload("Agent");
    record("evalens audit, Agent", await median(() => elapsed(() => app.cli("audit", file, "--json"))));

    // Balanced, so that the run meets both verdicts.
    await call(
      "PUT /api/v1/security/policy",
      { text: stringify({ ...policy, preset: "balanced" }) },
      { baseUrl: app.url },
    );
    for (const length of [600, 6000]) {
      const run = await GuardedRun.open({ request: "Answer my mail" }, { url: app.url });
      const times = [];
      for (const [tool, args, result = "ok"] of steps(length)) {
        const start = performance.now();
        const { verdict, reason, callId } = await run.ask({ tool, arguments: { ...args } });
        times.push(performance.now() - start);
        if (verdict === "deny") throw new Error(reason);
        if (verdict === "allow") await run.report(callId!, result);
      }
      record(`Live decision in a run of ${length} calls, median`, percentile(times, 0.5));
      record(`Live decision in a run of ${length} calls, 95th percentile`, percentile(times, 0.95));
    }
  } finally {
    await app.stop();
  }
}
