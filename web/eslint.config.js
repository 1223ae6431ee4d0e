import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Text from a rule file must stay text. Use page/dom.js.",
}));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-restricted-properties": ["error", ...markupSinks],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["site/**"],
    languageOptions: {
      globals: { wasm_bindgen: "readonly", VERSION: "readonly", FILES: "readonly" },
    },
  },
  { files: ["bench/**", "tests/**"], languageOptions: { globals: globals.node } },
];
