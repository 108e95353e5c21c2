/** Holds the JavaScript to the oldest browsers that we support: Safari 15.4 and Chrome 100. */

import parser from "@typescript-eslint/parser";
import baseline from "eslint-plugin-baseline-js";
import es from "eslint-plugin-es-x";

// Both have all that every browser had by the end of 2021, and these features besides.
const BASELINE_YEAR = 2021;
const ALSO_SUPPORTED = ["array-at", "dialog", "execcommand", "form", "object-hasown", "print", "structured-clone", "web-audio"];

export default [
  es.configs["flat/restrict-to-es2022"],
  {
    // With types, the rules know a method by the object that it is called on.
    languageOptions: { parser, parserOptions: { project: "scripts/tsconfig.json", tsconfigRootDir: process.cwd() } },
    plugins: { baseline },
    rules: {
      "baseline/use-baseline": [
        "error",
        {
          available: BASELINE_YEAR,
          ignoreFeatures: ALSO_SUPPORTED,
          includeWebApis: { preset: "type-aware" },
          includeJsBuiltins: { preset: "type-aware" },
        },
      ],
      // The parts of ES2022 and of "form" that Safari 15.4 lacks.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-top-level-await": "error",
      "no-restricted-properties": ["error", { property: "requestSubmit", message: "Safari 15.4 lacks it." }],
    },
  },
  { ...es.configs["flat/restrict-to-es5"], files: ["static/site/browser-check.js"] },
];
