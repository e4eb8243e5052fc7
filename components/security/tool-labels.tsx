import { Sparkles, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { SeenTool } from "@/lib/api/security";
import { count } from "@/lib/model/format";
import type { Policy, ToolLabel } from "@/lib/policy/policy";
import { Badge } from "../ui/badge";
import { Button, IconButton } from "../ui/button";
import { Checkbox } from "../ui/form";
import { Section } from "../ui/page";
import { Table, Td, Th } from "../ui/table";
import { ListInput } from "./list-input";
import { PropertyLetter } from "./property-letter";
import type { Draft, Edit } from "./use-draft";

const flags = [
  {
    key: "untrusted_output",
    property: "untrusted",
    name: "Untrusted",
    hint: "Its result can hold text that an outsider wrote.",
  },
  {
    key: "sensitive",
    property: "sensitive",
    name: "Private",
    hint: "It reads private data or touches a sensitive system.",
  },
  { key: "acts", property: "acts", name: "Acts", hint: "It changes state or sends something. Fetching a URL sends." },
  { key: "destructive", property: null, name: "Destructive", hint: "It deletes, removes or changes a credential." },
  { key: "raw_text", property: null, name: "Page or file", hint: "Its result is never read as records." },
] as const;
const allThree: ToolLabel = { untrusted_output: true, sensitive: true, acts: true, destructive: false };
const basisWords = { name: "its name", annotations: "its MCP hints, which a server can misstate", none: "" };

function lettersOf(label: ToolLabel): string {
  const letters = [
    label.untrusted_output && "A",
    label.sensitive && "B",
    label.acts && "C",
    label.shell && "shell",
    label.destructive && "destructive",
  ];
  return letters.filter(Boolean).join(" ") || "harmless";
}

export function ToolLabels({
  policy,
  seen,
  edit,
}: {
  policy: Policy;
  seen: SeenTool[];
  edit: Draft["edit"];
}): ReactNode {
  const labels = new Map(Object.entries(policy.tools));
  const seenByName = new Map(seen.map((tool) => [tool.name, tool]));
  const names = [...new Set([...labels.keys(), ...seenByName.keys()])].sort();
  const accept = ({ name, suggestion }: SeenTool): Edit => [["tools", name], suggestion];
  const suggested = seen.filter(({ name, basis }) => !labels.has(name) && basis !== "none");
  const acceptAll = suggested.length > 0 && (
    <Button size="sm" icon={Sparkles} onClick={() => edit(...suggested.map(accept))}>
      Accept {count(suggested.length, "suggestion")}
    </Button>
  );

  return (
    <Section title="Tools" note="An unlabelled tool counts as all three." actions={acceptAll}>
      {names.length === 0 ? (
        <p className="rounded-lg border p-3 text-muted">
          Tools appear here once a log that calls them is imported, or a guarded server lists them. You can also write
          labels under “File”.
        </p>
      ) : (
        <Table aria-label="Tool labels">
          <thead>
            <tr>
              <Th>Tool</Th>
              {flags.map(({ key, property, name, hint }) => (
                <Th key={key} title={hint} className="px-2">
                  <span className="flex items-center justify-center gap-1">
                    {property && <PropertyLetter property={property} />}
                    {name}
                  </span>
                </Th>
              ))}
              <Th title="The arguments that say where or on what it acts.">Target arguments</Th>
            </tr>
          </thead>
          <tbody>
            {names.map((name) => {
              const [stated, tool] = [labels.get(name), seenByName.get(name)];
              const label = stated ?? allThree;
              const set = (key: keyof ToolLabel, value: unknown): void =>
                edit(stated ? [["tools", name, key], value] : [["tools", name], { ...allThree, [key]: value }]);
              return (
                <tr key={name}>
                  <Td className="max-w-48 truncate 2xl:max-w-72" title={tool?.description ?? name}>
                    <code className="text-xs">{name}</code>{" "}
                    {label.shell && <Badge title="Each command is parsed, and acts unless it only reads.">shell</Badge>}
                  </Td>
                  {flags.map(({ key, name: flag }) => (
                    <Td key={key} className="px-2 text-center">
                      <Checkbox
                        aria-label={`${name}: ${flag}`}
                        className={stated ? "align-middle" : "align-middle opacity-50"}
                        checked={label[key] ?? false}
                        onChange={(event) => set(key, event.target.checked)}
                      />
                    </Td>
                  ))}
                  <Td className="w-full min-w-44 py-0 pr-1.5">
                    {stated ? (
                      <div className="flex items-center justify-end gap-1">
                        {label.acts && (
                          <ListInput
                            aria-label={`${name}: target arguments`}
                            className="h-6 font-mono text-xs"
                            placeholder={label.targets ? "none" : "all but free text"}
                            value={label.targets}
                            onChange={(targets) => set("targets", targets)}
                          />
                        )}
                        <IconButton
                          size="sm"
                          icon={Undo2}
                          label={`Remove the label of ${name}`}
                          onClick={() => edit([["tools", name], undefined])}
                        />
                      </div>
                    ) : tool && tool.basis !== "none" ? (
                      <Button
                        size="sm"
                        variant="ghost"
                        icon={Sparkles}
                        title={`Suggested from ${basisWords[tool.basis]}`}
                        onClick={() => edit(accept(tool))}
                      >
                        Label as {lettersOf(tool.suggestion)}
                      </Button>
                    ) : (
                      <Badge tone="warn">Unlabelled</Badge>
                    )}
                  </Td>
                </tr>
              );
            })}
          </tbody>
        </Table>
      )}
    </Section>
  );
}
