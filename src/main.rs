//! The `gridcount` binary. The command itself is [`gridcount::cli`].

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    if let Ok(program) = env::current_exe() {
        gridcount::cli::set_child_command(program.into(), Vec::new());
    }
    gridcount::cli::run(env::args_os().collect()).into()
}
