import { expect, test } from "vitest";
import { seeded } from "@/lib/stats/random";
import { admit } from "./admit";
import { findIncident, hasRecovered, isCheckDue, RESULTS_NEEDED, type Incident } from "./detect";
import { webhookRequest } from "./webhook";

const HOUR_MS = 3600_000;

/** Runs a monitor over made-up traffic, checking whenever it would. Returns the hour of each alert. */
function simulate(
  seed: number,
  perHour: number,
  hours: number,
  rateAt: (hour: number) => number,
  floor: number | null,
) {
  const random = seeded(seed);
  const alerts: number[] = [];
  let [passes, unchecked, checkedMs, sinceAlert] = [[] as boolean[], 0, 0, 0];
  let open: Incident | null = null;
  let nextResultMs = 0;
  // A monitor looks when a result comes, and every five minutes besides.
  for (let nowMs = 0; nowMs < hours * HOUR_MS; nowMs = Math.min(nextResultMs, nowMs + 300_000)) {
    if (nowMs === nextResultMs) {
      passes.push(random() < rateAt(nowMs / HOUR_MS));
      [unchecked, sinceAlert] = [unchecked + 1, sinceAlert + 1];
      nextResultMs += (-Math.log(1 - random()) * HOUR_MS) / perHour;
    }
    if (!isCheckDue(unchecked, nowMs - checkedMs)) continue;
    const latest = passes.slice(-RESULTS_NEEDED).reverse();
    if (!open) {
      open = findIncident(latest, floor, nowMs - checkedMs);
      if (open) [sinceAlert] = [0, alerts.push(nowMs / HOUR_MS)];
    } else if (hasRecovered(open, latest.slice(0, sinceAlert), floor)) [open, passes] = [null, []];
    [unchecked, checkedMs] = [0, nowMs];
  }
  return alerts;
}

test.each([
  { perHour: 100, rate: 0.9, weeks: 20 },
  { perHour: 3, rate: 0.6, weeks: 60 },
])(
  "steady traffic at its very floor, $perHour an hour, raises an alert in at most 5% of weeks",
  ({ perHour, rate, weeks }) => {
    const alerted = Array.from(
      { length: weeks },
      (_, week) => simulate(week, perHour, 168, () => rate, rate).length > 0,
    );
    expect(alerted.filter(Boolean).length / weeks).toBeLessThanOrEqual(0.05);
  },
);

test.each([
  { to: 0.5, withinHours: 1 },
  { to: 0.8, withinHours: 10 },
])(
  "a lasting fall from 0.9 to $to raises one alert within $withinHours h, at 100 results an hour",
  ({ to, withinHours }) => {
    for (let seed = 0; seed < 10; seed++) {
      const alerts = simulate(seed, 100, 48, (hour) => (hour < 24 ? 0.9 : to), null);
      expect(alerts).toHaveLength(1);
      expect(alerts[0]! - 24).toBeGreaterThan(0);
      expect(alerts[0]! - 24).toBeLessThan(withinHours);
    }
  },
);

test("two incidents with a recovery between them are two alerts, and a rate that was always too low is one", () => {
  const twice = simulate(1, 100, 40, (hour) => (hour % 20 > 8 && hour % 20 < 12 ? 0.4 : 0.9), 0.8);
  expect(twice.map(Math.floor)).toEqual([8, 28]);
  expect(simulate(1, 100, 24, () => 0.5, 0.8)).toHaveLength(1);
});

test("sampling takes its share, the same items in any order, and the cap no more than its room", () => {
  const units = Array.from({ length: 2000 }, (_, index) => `item ${index}`);
  const admissions = admit(units, "seed", 0.25, 100);
  const tally = (wanted: string) => admissions.filter((admission) => admission === wanted).length;
  expect(tally("queued")).toBe(100);
  expect(tally("unsampled") / units.length).toBeCloseTo(0.75, 1);
  expect(admissions.lastIndexOf("queued")).toBeGreaterThan(1800);
  expect(admit(units.toReversed(), "seed", 0.25, 100)).toEqual(admissions.toReversed());
});

test("a name from a log stays text in Slack", () => {
  const webhook = { url: "", secret: "whsec_AAAA", format: "slack", origin: "http://127.0.0.1" } as const;
  const notice = { id: "a", kind: "drop", monitor: { id: "m", name: "Shop" }, path: "/m", createdAt: new Date(0) };
  const text = "*Shop*: &lt;!channel&gt; fell <http://127.0.0.1/m|Open in Evalens>";
  expect(JSON.parse(webhookRequest(webhook, { ...notice, message: "<!channel> fell" }, 0).body)).toEqual({
    text,
    blocks: [{ type: "section", text: { type: "mrkdwn", text, verbatim: true } }],
  });
});
