import js from "@eslint/js";

export default [
  { ignores: ["**/target/", "**/dist/"] },
  js.configs.recommended,
  // tsc knows the globals of each file, and reports unknown names.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  { files: ["web/*.js"], languageOptions: { sourceType: "script" } },
];
