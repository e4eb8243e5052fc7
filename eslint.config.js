import js from "@eslint/js";
import { createTypeScriptImportResolver } from "eslint-import-resolver-typescript";
import { importX } from "eslint-plugin-import-x";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import { readdirSync } from "node:fs";
import tseslint from "typescript-eslint";

const pure = ["formats", "stats", "compare", "trace", "filter", "sampling", "rubric", "policy", "monitor", "optimizer"];

/** What each folder may import from lib/. A folder of lib/ that is not named here may import nothing. */
const mayImport = {
  ...Object.fromEntries(pure.map((folder) => [`lib/${folder}`, ["model", ...pure]])),
  "lib/runtime": ["model"],
  "lib/api": ["model", ...pure],
  "lib/example": ["model", ...pure],
  "lib/llm": ["model", "runtime", ...pure],
  "lib/db": ["model", "runtime", "api", ...pure],
  "lib/workers": ["model", "runtime", ...pure],
  "lib/services": ["model", "runtime", "api", "db", "llm", "workers", "example", ...pure],
  "lib/server": ["model", "runtime", "api", "services", ...pure],
  "lib/cli": ["model", "runtime", "api", "services", "server", "workers", ...pure],
  app: ["model", "api", "services", "server", ...pure],
  components: ["model", "api", ...pure],
  "components/ui": [],
};

const libFolders = readdirSync(new URL("lib", import.meta.url));
const layers = new Set([...libFolders.map((folder) => `lib/${folder}`), "app", "components", "components/ui"]);
const zones = [
  ...[...layers].map((target) => ({
    target,
    from: "lib",
    except: [...new Set([target.replace("lib/", ""), ...(mayImport[target] ?? [])])].map((folder) => `./${folder}`),
  })),
  { target: "lib", from: ["app", "components"] },
  { target: "components", from: "app" },
  { target: "components/ui", from: "components", except: ["./ui"] },
  { target: ["lib", "app", "components"], from: ["e2e", "scripts"] },
];

const tests = ["**/*.test.{ts,tsx}", "e2e/**"];

export default defineConfig(
  globalIgnores([".next", "dist", ".cache", "lib/db/generated", "next-env.d.ts", "test-results"]),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: { process: "readonly", console: "readonly", URL: "readonly" } },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
      "@typescript-eslint/no-import-type-side-effects": "error",
    },
  },
  {
    files: ["{app,components,lib}/**/*.{ts,tsx}"],
    ignores: tests,
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/ignore": ["lib/db/generated"],
      "import-x/resolver-next": [createTypeScriptImportResolver()],
    },
    rules: {
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "import-x/no-restricted-paths": ["error", { zones }],
      "@typescript-eslint/explicit-module-boundary-types": "error",
    },
  },
  {
    files: tests,
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "ExpressionStatement > CallExpression[callee.object.name='fc'][callee.property.name='assert']",
          message: "Await it, or the test ends before the property can fail.",
        },
      ],
    },
  },
  {
    files: ["{app,components}/**/*.{ts,tsx}"],
    plugins: { "react-hooks": reactHooks },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
);
