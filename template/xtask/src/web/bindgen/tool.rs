//! A program of its own, built on demand: `tool WASM FOLDER` writes the bindings into the folder.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<_> = std::env::args_os().collect();
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(&args[1])
        .out_name("game")
        .bundler(true)?
        .typescript(false)
        .generate(&args[2])?;
    Ok(())
}
