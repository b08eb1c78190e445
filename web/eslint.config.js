import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "src/worker/wasm", "package/dist", "package/src/wasm"] },
  js.configs.recommended,
  {
    files: ["src/**/*.ts", "package/src/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: { project: ["src/page/tsconfig.json", "src/worker/tsconfig.json", "package/tsconfig.json"] },
    },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  { files: ["package/tests/*.ts"], extends: [typescript.configs.recommended] },
  { files: ["*.js", "package/tests/*.js"], languageOptions: { globals: globals.node } },
  // Tests hand some of their functions to the browser.
  { files: ["tests/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
