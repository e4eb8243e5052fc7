import type { LanguageModel } from "ai";
import type { ProviderName } from "@/lib/model/provider";

export interface Connection {
  provider: ProviderName;
  baseUrl: string;
  /** For Azure, the deployment's name. */
  model: string;
  apiKey: string | null;
  /** Calls in flight at once. */
  concurrency: number;
}

export type SdkModel = Extract<LanguageModel, { specificationVersion: "v4" }>;

// A redirect would carry the key and the trace to a host that the user never named.
const fetch: typeof globalThis.fetch = (url, init) => globalThis.fetch(url, { ...init, redirect: "manual" });

/** Each provider's package is loaded when first used. */
export async function connect({ provider, baseUrl, model, apiKey }: Connection): Promise<SdkModel> {
  // Given no key, the SDK would take one from the environment and send it to whatever the base URL is.
  const settings = { baseURL: baseUrl.replace(/\/chat\/completions\/?$/, ""), apiKey: apiKey ?? "", fetch };
  switch (provider) {
    case "openai":
      return (await import("@ai-sdk/openai")).createOpenAI(settings).chat(model);
    case "azure": {
      // The portal shows the resource's endpoint alone.
      const baseURL = new URL(baseUrl).pathname === "/" ? new URL("/openai/v1", baseUrl).href : settings.baseURL;
      return (await import("@ai-sdk/azure")).createAzure({ ...settings, baseURL }).chat(model);
    }
    case "anthropic":
      return (await import("@ai-sdk/anthropic")).createAnthropic(settings).messages(model);
    case "compatible": {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      return createOpenAICompatible({ ...settings, name: "compatible", supportsStructuredOutputs: true })(model);
    }
  }
}
