import { defineConfig } from "@playwright/test";
import { systemChromium } from "./scripts/system-chromium";

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  globalSetup: "./e2e/support/template.ts",
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    // Nothing is then caught half faded, by a screenshot or by the contrast check.
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: { executablePath: systemChromium() },
  },
});
