// Joins wasm-bindgen's modules to the game, as a miniquad plugin. xtask defines `modules`.
miniquad_add_plugin({
  name: "bindings",
  version: 1,
  register_plugin: (imports) => Object.assign(imports, modules),
  on_init() {
    modules["./game_bg.js"].__wbg_set_wasm(wasm_exports);
    // This prepares the bindings, and then calls `main` itself.
    wasm_exports.main = wasm_exports.__wbindgen_start;
    wasm_exports.bindings_crate_version = () => 1;
  },
});
