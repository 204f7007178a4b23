//! Tests of the library. They run natively, and in browsers under `wasm-pack test`.

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

mod attributes;
mod bad_input;
mod catalog;
mod pw;
mod support;
mod vectors;
