//! Prints results on standard output and everything else on standard error, with control characters escaped.

use std::io::{self, Write};

use serde::Serialize;

use super::exit::Exit;
use super::text;

/// Prints lines that may hold the user's text.
pub fn print(lines: &[String]) -> io::Result<()> {
    let lines: String = lines.iter().map(|line| text::printable(line.trim_end()) + "\n").collect();
    io::stdout().write_all(lines.as_bytes())
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", text::printable_json(&serde_json::to_string(value)?))
}

/// Prints a solver's `line`. If a `question` in words led to it, that is added, with the number that answers it.
pub fn print_solved(line: &impl Serialize, question: Option<&str>) -> io::Result<()> {
    let Some(question) = question else { return print_json(line) };
    let mut line = serde_json::to_value(line)?;
    let (understood, answer) = match line.get("fewest") {
        Some(fewest) => ("fewest matches", fewest.clone()),
        None => ("solutions", line["solution_count"].clone()),
    };
    line["asked"] = serde_json::json!({"question": question, "understood": understood, "answer": answer, "unknown_words": []});
    print_json(&line)
}

/// Ends a command with `exit`, unless its answer could not be printed.
pub fn finish(printed: io::Result<()>, exit: Exit) -> Result<Exit, String> {
    printed.or_else(ignore_closed_pipe).map(|()| exit)
}

/// Writes a line to standard error. A failure is ignored, since it could not be reported anywhere.
pub fn inform(line: &str) {
    let _ = io::stderr().write_all((text::printable(line) + "\n").as_bytes());
}

/// Writes a warning or an error to standard error.
pub fn warn(cause: &str) {
    inform(&format!("gridcount: {cause}"));
}

/// Turns a failure to print into an error message, unless the pipe was closed on purpose, as `head` does.
pub fn ignore_closed_pipe(error: io::Error) -> Result<(), String> {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(format!("cannot write to standard output: {}", text::describe_error(&error))),
    }
}
