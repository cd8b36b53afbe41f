//! Gets the good levels out of a pack in which some level is not even TOML.

use std::collections::BTreeMap;

use toml_edit::{Document, TomlError};

use super::fields::Lines;
use crate::ParseError;

/// All that TOML takes for empty space.
pub(super) const BLANKS: [char; 3] = [' ', '\t', '\n'];

/// A level that does not parse.
pub(super) struct Broken {
    pub(super) text: String,
    pub(super) error: ParseError,
}

pub(super) fn starts_level(line: &str) -> bool {
    let name = line.trim_start().strip_prefix("[[").and_then(|rest| rest.split_once("]]"));
    name.is_some_and(|(name, _)| name.trim() == "level")
}

/// `text` with each broken level blanked out, line for line, and those levels by their first line.
pub(super) fn blank_broken_levels(text: &str) -> (String, BTreeMap<usize, Broken>) {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let mut blanked = String::with_capacity(text.len());
    let mut broken = BTreeMap::new();
    let mut lines_before = 0;
    for part in lines.chunk_by(|_, next| !starts_level(next)) {
        let text = part.concat();
        match Document::parse(text.as_str()) {
            Err(error) if starts_level(part[0]) => {
                let mut error = syntax_error(&text, &error);
                error.line = error.line.map(|line| line.min(part.len()) + lines_before);
                // Empty lines would count as the next level's, so a value takes their place.
                let filled = text.trim_end_matches(BLANKS).lines().count();
                blanked.push_str("[[level]]\n");
                if filled > 1 {
                    blanked.push_str(&format!("blank = [{}]\n", "\n".repeat(filled - 2)));
                }
                blanked.push_str(&"\n".repeat(part.len() - filled));
                broken.insert(lines_before + 1, Broken { text, error });
            }
            _ => blanked.push_str(&text),
        }
        lines_before += part.len();
    }
    (blanked, broken)
}

pub(super) fn syntax_error(text: &str, error: &TomlError) -> ParseError {
    let lines = Lines::of(text);
    let cause = format!("not valid TOML: {}", error.message());
    ParseError {
        column: lines.column(error.span()),
        ..ParseError::new(lines.number(error.span()), cause)
    }
}
