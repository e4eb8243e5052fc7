#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { isUserError } from "@/lib/model/errors";
import { optimizeOnlyHotWasm } from "@/lib/runtime/engine";
import manifest from "@/package.json" with { type: "json" };
import { addAudit } from "./commands/audit";
import { addCompare } from "./commands/compare";
import { addExport } from "./commands/export";
import { addGrade } from "./commands/grade";
import { addGuard } from "./commands/guard";
import { addImport } from "./commands/import";
import { addPolicy } from "./commands/policy";
import { addResetPassword } from "./commands/reset-password";
import { addServe } from "./commands/serve";
import { addSample } from "./commands/sample";
import { addWorker } from "./commands/worker";
import { addBackup } from "./commands/backup";
import { addView } from "./commands/view";

const BAD_USAGE_OR_INPUT = 2;

// Each command imports its work only when it runs, so that none pays for loading the others.
const commands = [
  addServe,
  addView,
  addImport,
  addExport,
  addCompare,
  addGrade,
  addSample,
  addAudit,
  addGuard,
  addPolicy,
  addWorker,
  addBackup,
  addResetPassword,
];

optimizeOnlyHotWasm();
const program = new Command("evalens").description(manifest.description).version(manifest.version).exitOverride();
for (const add of commands) add(program);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? 0 : BAD_USAGE_OR_INPUT),
);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : BAD_USAGE_OR_INPUT);
  console.error(isUserError(error) ? `evalens: ${error.message}` : error);
  process.exit(BAD_USAGE_OR_INPUT);
}
