import { existsSync } from "node:fs";
import path from "node:path";

// The headless shell takes a quarter less time than the whole browser.
const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The browser that CHROMIUM_PATH names, else one on PATH. Without either, Playwright uses its own. */
export function systemChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return (
    process.env.CHROMIUM_PATH ||
    names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync)
  );
}
