//! Decodes an AVIF file in a child process first, to see whether it crashes the decoder.
//!
//! The decoder is called through a C interface. A panic there cannot be caught, and would end the whole batch.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};

use gridcount::Picture;

use super::status::Exit;

/// The hidden option that makes the command act as that child process.
pub const OPTION: &str = "--try-decoding";
/// How many bytes at the start of a file are searched for the name of its codec.
const HEAD_BYTES: usize = 1 << 16;

/// Refuses a file that ends the process which decodes it.
pub fn check(bytes: &[u8]) -> Result<(), String> {
    let is_av1 =
        bytes.get(4..8) == Some(b"ftyp") && bytes.windows(4).take(HEAD_BYTES).any(|kind| kind == b"av01");
    if is_av1 && let Ok(program) = std::env::current_exe() {
        return survives(Command::new(program).arg(OPTION), bytes);
    }
    Ok(())
}

/// Runs `command` on the bytes, and fails if it does. If it cannot be started, the file is accepted.
fn survives(command: &mut Command, bytes: &[u8]) -> Result<(), String> {
    let child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let status = child.and_then(|mut child| {
        // Writing fails if the child ends early, and then its status shows why.
        let _ = child.stdin.take().map(|mut input| input.write_all(bytes));
        child.wait()
    });
    match status {
        Ok(status) if !status.success() => {
            Err("the file is damaged: it could not be decoded, so download or save it again".to_owned())
        }
        _ => Ok(()),
    }
}

/// The child process: decodes standard input. Ordinary errors are left for the parent to find and report.
pub fn run() -> Exit {
    let mut bytes = Vec::new();
    if io::stdin().read_to_end(&mut bytes).is_ok() {
        let _ = Picture::decode(&bytes);
    }
    Exit::Answered
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_refused_only_if_the_child_process_dies() {
        let trial = |script| survives(Command::new("sh").args(["-c", script]), &[0; 1 << 20]);
        assert_eq!(trial("cat"), Ok(()));
        assert!(trial("ulimit -c 0; kill -ABRT $$").unwrap_err().contains("could not be decoded"));
    }
}
