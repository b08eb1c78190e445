//! Tries an AVIF file in a process of its own first. Its decoder is reached through a C interface, where a panic
//! cannot be caught, and would end the whole batch.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};

use gridcount::Picture;

use super::status::Exit;

/// The hidden option that makes the command such a process.
pub const OPTION: &str = "--try-decoding";
/// How much of a file names its codec, in bytes.
const HEAD: usize = 1 << 16;

/// Refuses a file that ends the process which decodes it.
pub fn check(bytes: &[u8]) -> Result<(), String> {
    let is_av1 = bytes.get(4..8) == Some(b"ftyp") && bytes.windows(4).take(HEAD).any(|kind| kind == b"av01");
    let trial = std::env::current_exe().ok().filter(|_| is_av1);
    trial.map_or(Ok(()), |program| survives(Command::new(program).arg(OPTION), bytes))
}

/// Where no process can be started, the file is given the benefit of the doubt.
fn survives(command: &mut Command, bytes: &[u8]) -> Result<(), String> {
    let status = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().and_then(
        |mut child| {
            // If it ends before it has read everything, its status tells.
            let _ = child.stdin.take().map(|mut input| input.write_all(bytes));
            child.wait()
        },
    );
    match status {
        Ok(status) if !status.success() => {
            Err("the file is damaged: it could not be decoded, so download or save it again".to_owned())
        }
        _ => Ok(()),
    }
}

/// Decodes standard input. An error is for the real attempt to report.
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
    fn only_a_process_that_dies_condemns_its_file() {
        let trial = |script| survives(Command::new("sh").args(["-c", script]), &[0; 1 << 20]);
        assert_eq!(trial("cat"), Ok(()));
        assert!(trial("ulimit -c 0; kill -ABRT $$").unwrap_err().contains("could not be decoded"));
    }
}
