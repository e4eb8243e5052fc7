"use client";

import type { ReactNode } from "react";
import type { Policy } from "@/lib/policy/policy";
import { useApi } from "../data/use-api";
import { Field, Select } from "../ui/form";
import { ListInput } from "./list-input";
import type { Draft } from "./use-draft";

const presetHints = {
  strict: "Asks on trifecta, tainted, steered and destructive calls.",
  balanced: "Asks on steered and destructive calls only. A heuristic: it does not satisfy the rule.",
};

export function PolicySettings({ policy, edit }: { policy: Policy; edit: Draft["edit"] }): ReactNode {
  const models = useApi("GET /api/v1/models", { limit: 1000 }).data?.data ?? [];
  const guardians = new Set([...models.map(({ name }) => name), ...(policy.guardian ? [policy.guardian] : [])]);
  return (
    <div className="grid grid-cols-1 gap-4 sm:grid-cols-3">
      <Field label="Preset" hint={presetHints[policy.preset]}>
        <Select value={policy.preset} onChange={(event) => edit([["preset"], event.target.value])}>
          <option value="strict">Strict</option>
          <option value="balanced">Balanced</option>
        </Select>
      </Field>
      <Field label="Allowed hosts" hint="Calls to any other host are denied. Left empty, hosts are not checked.">
        <ListInput
          placeholder="example.com, *.example.org"
          value={policy.allowed_hosts}
          onChange={(hosts) => edit([["allowed_hosts"], hosts])}
        />
      </Field>
      <Field
        label="Guardian"
        hint="A model that may veto live actions. It sees the user’s request, and no tool output."
      >
        <Select
          value={policy.guardian ?? ""}
          onChange={(event) => edit([["guardian"], event.target.value || undefined])}
        >
          <option value="">None</option>
          {[...guardians].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      </Field>
    </div>
  );
}
