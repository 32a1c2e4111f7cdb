//! Prints the report. Its only library is `crates/base/src/maths.rs`, built as a crate of its own.

extern crate maths;

mod report;

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    print!("{}", report::report());
}

#[cfg(target_arch = "wasm32")]
fn main() {
    #[link(wasm_import_module = "env")]
    unsafe extern "C" {
        safe fn print(text: *const u8, length: usize);
    }
    let text = report::report();
    print(text.as_ptr(), text.len());
}
