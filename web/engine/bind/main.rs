//! Generates the JavaScript for a WebAssembly module, as `wasm-bindgen --target web` does. That command also contains a
//! test server, and takes several times as long to build.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: gridcount-bind MODULE.wasm FOLDER NAME".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true).omit_default_module_path(false);
    // The npm package restarts the full module after a crash.
    bindgen.reset_state_function(name == "full");
    // The build needs the small module's function names to reorder its functions.
    Ok(bindgen.remove_name_section(name != "reader").generate(folder)?)
}
