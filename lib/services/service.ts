import type { z } from "zod";
import type { Endpoint } from "@/lib/api/endpoint";
import { nameOfSubject, recordChange } from "@/lib/db/accounts/audit-log";
import { UserError } from "@/lib/model/errors";
import { limitIngest } from "./accounts/rate-limits";
import { authorize, guardRoutes, ingestRoutes, type Caller } from "./caller";

export interface Service<Contract extends Endpoint = Endpoint> {
  (caller: Caller, input: z.input<Contract["input"]>): Promise<z.output<Contract["output"]>>;
  endpoint: Contract;
}

/** The audit log names the action, without the notes for programmers that follow it. */
const actionOf = ({ summary }: Endpoint): string => summary.split(/\. |, sent as /)[0]!;

/** A use case. Whether a page, a route or a job calls it, the caller is authorised and the input is checked here. */
export function service<Contract extends Endpoint>(
  endpoint: Contract,
  run: (caller: Caller, input: z.output<Contract["input"]>) => Promise<z.output<Contract["output"]>>,
): Service<Contract> {
  const call = async (caller: Caller, input: unknown): Promise<z.output<Contract["output"]>> => {
    authorize(caller, endpoint.access, endpoint.route);
    const isIngest = ingestRoutes.test(endpoint.route);
    const isAccountable = (caller.user ?? caller.key) !== undefined && !caller.isNested;
    if (isAccountable && isIngest) limitIngest((caller.user ?? caller.key)!.id);
    const parsed = endpoint.input.safeParse(input);
    if (!parsed.success) {
      throw new UserError(parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; "));
    }
    // Traces and an agent's calls are a record of their own, and would bury everything else.
    const isChange = ["write", "admin"].includes(endpoint.access) && !endpoint.route.startsWith("GET");
    const isRecorded = isAccountable && isChange && !isIngest && !guardRoutes.test(endpoint.route);
    const name = isRecorded && (await nameOfSubject(caller.projectId, endpoint.route, parsed.data.id));
    const output = await run({ ...caller, isNested: true }, parsed.data as z.output<Contract["input"]>);
    if (isRecorded)
      await recordChange(caller.projectId, caller.name, actionOf(endpoint), { ...(name && { name }), ...parsed.data });
    return output;
  };
  return Object.assign(call, { endpoint });
}
