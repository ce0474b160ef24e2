import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    settings: { browsers: ["safari 15.4", "ios_saf 15.4", "firefox 115", "chrome 109"] },
    rules: { "no-restricted-properties": ["error", { object: "AbortSignal", property: "timeout" }] },
  },
];
