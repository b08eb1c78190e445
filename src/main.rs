//! The `gridcount` command.

mod cli;

/// A reading makes many small vectors and a few large ones. With the system's allocator a run takes a tenth longer.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run().into()
}
