import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

// Scripts that predate the linter. Nothing is added to this list.
const exempt = readFileSync(new URL("unlinted-scripts.txt", import.meta.url), "utf8").trim().split("\n");

export default [
  { ignores: [...exempt, ".venv/", ".zhilu/", "**/node_modules/"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, django: "readonly", L: "readonly" } } },
];
