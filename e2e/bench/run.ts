// npm run bench -- [NAME…] [--small] runs the NAME.bench.ts files, by default all, and prints a Markdown table.
import { readdirSync } from "node:fs";
import makeTemplate from "../support/template";
import { figures, release, type Figure } from "./bench";
import { targets } from "./targets";

const named = process.argv.slice(2).filter((argument) => !argument.startsWith("--"));
const all = readdirSync(import.meta.dirname).flatMap((file) => /^(.*)\.bench\.ts$/.exec(file)?.[1] ?? []);

await makeTemplate();
for (const name of named.length > 0 ? named : all) {
  console.error(name);
  try {
    await (await import(`./${name}.bench.ts`)).default();
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
}
await release();

const show = (figure?: Figure) =>
  figure ? `${Number(figure.value.toPrecision(3)).toLocaleString("en-US")} ${figure.unit}` : "";
console.log("| Work | Evalens | Peer | Ratio | Target |\n|---|--:|--:|--:|---|");
for (const row of new Set([...figures.ours.keys(), ...figures.peer.keys()])) {
  const [ours, peer, target] = [figures.ours.get(row), figures.peer.get(row), targets[row]];
  const ratio = ours && peer ? peer.value / ours.value : null;
  const verdict = target && ratio ? `${target}×${ratio >= target ? "" : ", missed"}` : "";
  console.log(`| ${row} | ${show(ours)} | ${show(peer)} | ${ratio ? `${ratio.toFixed(1)}×` : ""} | ${verdict} |`);
}

console.log("\n| Work | QA 100k against QA 10k |\n|---|--:|");
for (const [row, small] of figures.ours) {
  const large = row.endsWith("QA 10k") && figures.ours.get(row.replace("10k", "100k"));
  if (large) console.log(`| ${row.replace(", QA 10k", "")} | ${(large.value / small.value).toFixed(1)}× |`);
}
process.exit();
