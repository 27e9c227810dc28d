import js from "@eslint/js";
import globals from "globals";
import { unchecked } from "./tools/unchecked_scripts.js";

export default [
  { ignores: [...unchecked, ".*/", "build/", "dist/", "outputs/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["worldgen/**", "tests/**"], languageOptions: { globals: { ...globals.browser, L: "readonly" } } },
  { files: ["**/site/worker.js"], languageOptions: { globals: globals.worker } },
  { ignores: ["worldgen/**"], languageOptions: { globals: globals.node } },
];
