//! Writes a WebAssembly module's JavaScript, as `wasm-bindgen --target web` does. That command also holds a test server,
//! and takes several times as long to build.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder, name] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: gridcount-bind MODULE.wasm FOLDER NAME".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true).omit_default_module_path(false);
    // The reader's names are needed to put its functions in order.
    Ok(bindgen.remove_name_section(name != "reader").generate(folder)?)
}
