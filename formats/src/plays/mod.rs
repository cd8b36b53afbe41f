//! How people fared: what a shared page records, and studios' tables of attempts and wins.

mod recording;
mod tallies;

use std::path::Path;

pub use recording::{Attempt, Ending, Rating, Recording};
pub use tallies::Tally;

use crate::{FileError, ParseError, load_text};

const MAX_MEBIBYTES: u32 = 64;

/// What one file of plays holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PlaysFile {
    /// A page's own file, or a text with any number of its codes.
    Recordings(Vec<Recording>),
    /// A table with the columns `level`, `attempts` and `wins`.
    Table(Vec<Tally>),
}

impl PlaysFile {
    /// Reads a file of any of these kinds.
    ///
    /// # Errors
    /// If it can't be read, is larger than 64 MiB, or is none of them.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let text = load_text(path, MAX_MEBIBYTES)?;
        Self::parse(&text).map_err(|error| FileError::parsing(path, error, ""))
    }

    /// Reads the text of such a file.
    ///
    /// # Errors
    /// If it is malformed.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        if text.trim_start().starts_with('{') {
            recording::parse(text.as_bytes()).map(|own| Self::Recordings(vec![own]))
        } else if Self::is_recording(text) {
            recording::decode_all(text).map(Self::Recordings)
        } else {
            tallies::parse(text).map(Self::Table)
        }
    }

    /// Whether a text is meant as a page's file or code, even if it is damaged.
    pub fn is_recording(text: &str) -> bool {
        text.contains(recording::CODE_START) || text.contains("\"gridwright_plays\"")
    }
}
