import type { z } from "zod";
import type { rawBody } from "@/lib/api/endpoint";
import { newId } from "@/lib/model/id";
import { spoolPath } from "@/lib/runtime/paths";
import { removeSpool, spoolUpload } from "./spool";

/** Holds a request's body in a file for as long as `use` takes. */
export async function withUpload<Result>(
  body: z.infer<typeof rawBody>,
  use: (path: string) => Promise<Result>,
): Promise<Result> {
  const id = newId();
  await spoolUpload(id, body);
  return use(spoolPath(id)).finally(() => removeSpool(id));
}
