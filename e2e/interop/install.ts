import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

const cache = path.resolve(import.meta.dirname, "../../.cache/interop");
const pythonPackages = ["inspect-ai", "langfuse", "opentelemetry-sdk", "opentelemetry-exporter-otlp-proto-http"];

export const python = path.join(cache, "python", process.platform === "win32" ? "Scripts/python.exe" : "bin/python");

/** Langfuse 5 speaks to other routes than its successor. */
export const langfuseJsVersions = ["5", "latest"];

/** Langfuse needs OpenTelemetry 2, and npm would pair that with an exporter made for its successor. */
const openTelemetry = [
  "@opentelemetry/sdk-trace-node@2",
  "@opentelemetry/exporter-trace-otlp-http@<0.300",
  "@opentelemetry/otlp-exporter-base@<0.300",
];

export const langfuseJsFolder = (version: string): string => path.join(cache, `langfuse-js-${version}`);

const run = (command: string, args: string[], cwd = cache): string =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

export function canReachPyPi(): boolean {
  mkdirSync(cache, { recursive: true });
  if (!existsSync(python)) run("python3", ["-m", "venv", "python"]);
  return spawnSync(python, ["-m", "pip", "index", "versions", "--retries=0", "--timeout=10", "langfuse"]).status === 0;
}

/** Installs the newest release of each client, and returns their names and versions. */
export function installClients(): string[] {
  run(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--upgrade", ...pythonPackages]);
  const installed = run(python, ["-m", "pip", "freeze"]).split("\n");
  const versions = installed.filter((line) => pythonPackages.includes(line.split("==")[0]!.replaceAll("_", "-")));
  for (const version of langfuseJsVersions) {
    const folder = langfuseJsFolder(version);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, "package.json"), '{ "type": "module" }');
    const packages = ["client", "otel", "tracing"].map((name) => `@langfuse/${name}@${version}`);
    run("npm", ["install", "--no-audit", "--no-fund", "--loglevel=error", ...packages, ...openTelemetry], folder);
    versions.push(/@langfuse\/client@\S+/.exec(run("npm", ["ls", "@langfuse/client"], folder))![0]);
  }
  return versions;
}
