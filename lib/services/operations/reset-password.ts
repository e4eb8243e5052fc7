import { db } from "@/lib/db/client";
import { openDatabase, requireInstall } from "@/lib/db/open";
import { UserError } from "@/lib/model/errors";
import { createReset } from "../accounts/password-resets";

/** For whoever runs the server. Returns the link's path. */
export async function resetFromCommand(email: string): Promise<string> {
  requireInstall();
  const close = await openDatabase();
  try {
    const user = await db().user.findUnique({ where: { email: email.trim().toLowerCase() } });
    if (!user) throw new UserError(`No account has the address ${email}.`);
    return await createReset(user);
  } finally {
    await close();
  }
}
