//! Turns the paths on the command line into packs.

use std::path::{Path, PathBuf};

use gridwright_formats::{FileError, Format, Pack, find_level_files, load};

use crate::output;

/// A file with at least one level.
pub(crate) struct Input {
    pub(crate) path: PathBuf,
    pub(crate) format: Format,
    pub(crate) pack: Pack,
}

impl Input {
    /// Reads a file, and prints the warnings that belong to none of its levels.
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let (pack, format) = load(path)?;
        for problem in pack.problems() {
            output::diagnostic(output::problem_line(path, problem));
        }
        if pack.levels.is_empty() {
            return Err(FileError::new(path, "the file has no levels"));
        }
        Ok(Self { path: path.to_owned(), format, pack })
    }
}

/// Reads files and folders in order. One that fails doesn't keep the others from being read.
pub(crate) fn read_all(paths: &[PathBuf]) -> (Vec<Input>, Vec<FileError>) {
    let (mut inputs, mut errors) = (Vec::new(), Vec::new());
    for path in paths {
        let files = if path.is_dir() { find_level_files(path) } else { vec![Ok(path.clone())] };
        if files.is_empty() {
            errors.push(FileError::new(path, "the folder has no level files"));
        }
        for file in files {
            match file.and_then(|path| Input::read(&path)) {
                Ok(input) => inputs.push(input),
                Err(error) => errors.push(error),
            }
        }
    }
    (inputs, errors)
}
