import js from "@eslint/js";

// The page's files share one scope, and tsc checks their names.
export default [js.configs.recommended, { rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] } }, {
  files: ["**/*.js"],
  languageOptions: { sourceType: "script" },
}];
