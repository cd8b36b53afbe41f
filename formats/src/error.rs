use std::fmt;
use std::path::{Path, PathBuf};

/// Why some text is no pack at all. Faults in single levels are [problems](crate::Level::problems).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct ParseError {
    /// The line at fault, from 1.
    pub line: Option<usize>,
    /// What is wrong, for a person.
    pub cause: String,
}

impl ParseError {
    pub(crate) fn new(line: Option<usize>, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

/// Why a file could not be read or written. It displays as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// The line at fault, from 1.
    pub line: Option<usize>,
    /// What is wrong, for a person.
    pub cause: String,
}

impl FileError {
    /// A fault in `path` as a whole.
    pub fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), line: None, cause: cause.to_string() }
    }

    pub(crate) fn parsing(path: &Path, error: ParseError) -> Self {
        Self { line: error.line, ..Self::new(path, error.cause) }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.path.display())?;
        if let Some(line) = self.line {
            write!(f, "{line}:")?;
        }
        write!(f, " {}", self.cause)
    }
}
