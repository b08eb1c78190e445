//! Decodes an AVIF file in a child process first, to see whether it crashes the decoder.
//!
//! The decoder is called through a C interface. A panic there cannot be caught, and would end the whole batch.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use crate::Picture;

use super::exit::Exit;

/// The hidden option that makes the command act as that child process.
pub const OPTION: &str = "--try-decoding";
/// How many bytes at the start of a file are searched for the name of its codec.
const HEAD_BYTES: usize = 1 << 16;

/// The program, and its first arguments, that runs [`run`](super::run) in a new process.
static CHILD_COMMAND: OnceLock<(OsString, Vec<OsString>)> = OnceLock::new();

/// Says how to start the command in a new process, for [`check_avif`](super::check_avif). Only the first call counts.
pub fn set_child_command(program: OsString, arguments: Vec<OsString>) {
    let _ = CHILD_COMMAND.set((program, arguments));
}

/// Decodes an AVIF file in [a child process](set_child_command), since a crash in its decoder cannot be caught. Other
/// files pass at once.
///
/// # Errors
///
/// The child process crashed. The error is a message for the user.
pub fn check(bytes: &[u8]) -> Result<(), String> {
    let is_av1 =
        bytes.get(4..8) == Some(b"ftyp") && bytes.windows(4).take(HEAD_BYTES).any(|kind| kind == b"av01");
    match CHILD_COMMAND.get() {
        Some((program, arguments)) if is_av1 => {
            survives(Command::new(program).args(arguments).arg(OPTION), bytes)
        }
        _ => Ok(()),
    }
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
        // Status 1 is no crash: it is how an interpreter says that it could not load the command.
        Ok(status) if !matches!(status.code(), Some(0 | 1)) => {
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
        assert_eq!(trial("exit 1"), Ok(()));
        assert!(trial("ulimit -c 0; kill -ABRT $$").unwrap_err().contains("could not be decoded"));
    }
}
