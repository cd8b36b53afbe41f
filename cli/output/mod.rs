//! Everything that is printed. Results go to standard output, and all else to standard error.

mod human;
mod json;
mod playtest;
mod progress;

use std::fmt::Display;
use std::io::{self, Write};

use gridwright_formats::FileError;

pub(crate) use human::{Solutions, problem_line};
pub(crate) use progress::Progress;

use crate::options::OutputFormat;
use crate::run::Run;

pub(crate) fn print_run(run: &Run, format: OutputFormat, solutions: Solutions) -> io::Result<()> {
    print(&match format {
        OutputFormat::Human => human::text(run, solutions),
        OutputFormat::Json => json::text(run)?,
    })
}

/// A reader that has seen enough, like `head`, is no error.
pub(crate) fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

pub(crate) fn error(cause: impl Display) {
    diagnostic(format!("error: {cause}"));
}

pub(crate) fn file_error(fault: &FileError) {
    error(fault);
    fault.excerpt.iter().flat_map(|(text, column)| excerpt(text, *column)).for_each(diagnostic);
}

/// The part of a line around a place, which is in bytes, and a mark under that.
pub(crate) fn excerpt(text: &str, column: Option<usize>) -> Vec<String> {
    const AROUND: usize = 60;
    let (before, after) = text.split_at(text.floor_char_boundary(column.unwrap_or(0)));
    let before = plain(&before[before.floor_char_boundary(before.len().saturating_sub(AROUND))..]);
    let line = format!("  | {before}{}", plain(&after[..after.floor_char_boundary(AROUND)]));
    std::iter::once(line)
        .chain(column.map(|_| format!("  | {}^", " ".repeat(before.chars().count()))))
        .collect()
}

pub(crate) fn diagnostic(line: String) {
    // There is nowhere left to report a failure here.
    let _ = writeln!(io::stderr(), "{}", plain(&line));
}

/// `text` with its control characters spelt out, so that it can't start a line or drive a terminal.
pub(crate) fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            plain.extend(character.escape_default());
        } else {
            plain.push(character);
        }
    }
    plain
}
