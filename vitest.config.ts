import { defineConfig } from "vitest/config";

const project = (name: string, include: string, test = {}) => ({
  extends: true as const,
  test: { name, include: [include], ...test },
});

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    globalSetup: "e2e/support/global-setup.ts",
    // Database tests spend half their time waiting.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      project("unit", "{app,components,lib}/**/*.test.{ts,tsx}", { exclude: ["**/*.db.test.ts"], isolate: false }),
      project("database", "lib/**/*.db.test.ts"),
      project("corpus", "e2e/corpus/*.corpus.ts", { testTimeout: 600_000 }),
      project("faults", "e2e/faults/*.faults.ts", { testTimeout: 1_800_000, hookTimeout: 300_000 }),
    ],
  },
});
