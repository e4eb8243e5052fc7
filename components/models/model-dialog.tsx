"use client";

import { useState, type ReactNode } from "react";
import type { Model, ModelInput } from "@/lib/api/models";
import { KEY_VARIABLE_PREFIX, providerNames, providers, type ProviderName } from "@/lib/model/provider";
import { useAction } from "../data/use-api";
import { Button } from "../ui/button";
import { Notice } from "../ui/feedback";
import { Field, Input, Select } from "../ui/form";
import { FormDialog } from "../ui/form-dialog";

const examples = {
  openai: { url: "", model: "gpt-5.4-mini" },
  azure: { url: "https://RESOURCE.openai.azure.com", model: "The deployment's name" },
  anthropic: { url: "", model: "claude-sonnet-4-5" },
  compatible: { url: "http://127.0.0.1:11434/v1", model: "qwen3:8b" },
} satisfies Record<ProviderName, object>;

type KeySource = "stored" | "variable" | "none";

function defaultsOf(provider: ProviderName): Omit<ModelInput, "name" | "model"> {
  const { baseUrl = "", contextTokens } = providers[provider];
  return { provider, baseUrl, contextTokens, keyVariable: null, concurrency: provider === "compatible" ? 4 : 16 };
}

export function ModelDialog({ model, onClose }: { model?: Model; onClose(): void }): ReactNode {
  const [form, setForm] = useState<ModelInput>(model ?? { name: "", model: "", ...defaultsOf("openai") });
  const [keySource, setKeySource] = useState<KeySource>(
    model?.keyVariable ? "variable" : !model || model.hasStoredKey ? "stored" : "none",
  );
  const create = useAction("POST /api/v1/models", { onSuccess: onClose, showsError: true });
  const update = useAction("PUT /api/v1/models/{id}", { onSuccess: onClose, showsError: true });
  const test = useAction("POST /api/v1/models/test", { showsError: true });
  const change = (changes: Partial<ModelInput>): void => {
    setForm({ ...form, ...changes });
    test.reset();
  };

  const variable = form.keyVariable ?? providers[form.provider].key?.variable ?? KEY_VARIABLE_PREFIX;
  const input = {
    ...form,
    name: form.name || form.model,
    keyVariable: keySource === "variable" ? variable : null,
    apiKey: keySource === "stored" ? form.apiKey || undefined : null,
  };
  const submit = (): void => {
    if (model) update.mutate({ ...input, id: model.id });
    else create.mutate(input);
  };
  const error = create.error ?? update.error ?? test.error;
  const textOf = (name: "name" | "model" | "baseUrl"): object => ({
    value: form[name],
    onChange: (event: { target: HTMLInputElement }) => change({ [name]: event.target.value }),
  });
  const numberOf = (name: "contextTokens" | "concurrency"): object => ({
    type: "number",
    required: true,
    value: form[name] || "",
    onChange: (event: { target: HTMLInputElement }) => change({ [name]: Number(event.target.value) }),
  });
  const testButton = (
    <Button
      busy={test.isPending}
      onClick={(event) => event.currentTarget.form?.reportValidity() && test.mutate({ ...input, id: model?.id })}
    >
      Test connection
    </Button>
  );

  return (
    <FormDialog
      title={model ? `Edit ${model.name}` : "Add a model"}
      className="max-w-xl"
      action="Save"
      state={{ isPending: create.isPending || update.isPending, error }}
      aside={testButton}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className="grid grid-cols-2 gap-3">
        <Field label="Provider">
          <Select
            value={form.provider}
            onChange={(event) => {
              const provider = event.target.value as ProviderName;
              change(defaultsOf(provider));
              setKeySource(provider === "compatible" ? "none" : "stored");
            }}
          >
            {providerNames.map((name) => (
              <option key={name} value={name}>
                {providers[name].label}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Model">
          <Input required placeholder={examples[form.provider].model} {...textOf("model")} />
        </Field>
        <Field label="Base URL" className="col-span-2" hint="The traces that you grade are sent here.">
          <Input required type="url" placeholder={examples[form.provider].url} {...textOf("baseUrl")} />
        </Field>
        <Field label="Key source">
          <Select value={keySource} onChange={(event) => setKeySource(event.target.value as KeySource)}>
            <option value="stored">Stored, encrypted</option>
            <option value="variable">The server's environment</option>
            <option value="none">No key</option>
          </Select>
        </Field>
        {keySource === "stored" && (
          <Field label="API key">
            <Input
              type="password"
              required={!model?.hasStoredKey}
              placeholder={model?.hasStoredKey ? "Unchanged" : ""}
              value={form.apiKey ?? ""}
              onChange={(event) => change({ apiKey: event.target.value })}
            />
          </Field>
        )}
        {keySource === "variable" && (
          <Field label="Variable">
            <Input required value={variable} onChange={(event) => change({ keyVariable: event.target.value })} />
          </Field>
        )}
        <div className="col-span-2 grid grid-cols-3 gap-3">
          <Field label="Name in Evalens">
            <Input placeholder={form.model} {...textOf("name")} />
          </Field>
          <Field label="Context window, tokens">
            <Input min={1000} {...numberOf("contextTokens")} />
          </Field>
          <Field label="Calls at once">
            <Input min={1} max={256} {...numberOf("concurrency")} />
          </Field>
        </div>
      </div>
      {test.data && <Notice tone={test.data.ok ? "good" : "bad"}>{test.data.message}</Notice>}
    </FormDialog>
  );
}
