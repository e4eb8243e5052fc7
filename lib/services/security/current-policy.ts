import { LRUCache } from "lru-cache";
import { db, query } from "@/lib/db/client";
import { latestPolicy, type PolicyStamp } from "@/lib/db/security/policy-stamp";
import { singleton } from "@/lib/model/singleton";
import { defaultPolicy, parsePolicy, type Policy } from "@/lib/policy/policy";

export interface VersionedPolicy {
  /** 0 where none has been saved. */
  version: number;
  policy: Policy;
}

const parsed = singleton("policies", () => new LRUCache<string, VersionedPolicy>({ max: 50 }));

export async function currentPolicy(projectId: string): Promise<VersionedPolicy> {
  const [row] = await query<{ stamp: PolicyStamp }>(latestPolicy(projectId));
  return stampedPolicy(projectId, row?.stamp);
}

/** A version never changes, so its text is read and parsed once. */
export async function stampedPolicy(projectId: string, latest?: PolicyStamp | null): Promise<VersionedPolicy> {
  if (!latest) return { version: 0, policy: defaultPolicy };
  const key = `${projectId} ${latest.number} ${latest.savedAt}`;
  if (!parsed.has(key)) {
    const { text } = await db().policyVersion.findFirstOrThrow({ where: { projectId, number: latest.number } });
    parsed.set(key, { version: latest.number, policy: parsePolicy(text) });
  }
  return parsed.get(key) as VersionedPolicy;
}
