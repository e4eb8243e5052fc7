import type { Command } from "commander";
import { publicUrl } from "@/lib/runtime/accounts";
import { withDataOption } from "../options";

export function addResetPassword(program: Command): void {
  withDataOption(program.command("reset-password"))
    .description("print a link that sets a new password; on the embedded database, stop the server first")
    .argument("<email>")
    .action(async (email: string) => {
      const path = await (await import("@/lib/services/operations/reset-password")).resetFromCommand(email);
      console.error("Open this on your server within a day. It works once.");
      console.log((publicUrl() ?? `http://127.0.0.1:${process.env.PORT ?? 3000}`) + path);
    });
}
