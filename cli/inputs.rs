//! Turns the paths on the command line into packs.

use std::path::{Path, PathBuf};

use gridwright_formats::{
    FileError, Format, Loaded, Pack, find_level_files, load_bytes, load_with,
};
use gridwright_rules::Problem;

use crate::options::{Reading, Selection};
use crate::output;

/// A file with at least one level.
pub(crate) struct Input {
    pub(crate) path: PathBuf,
    pub(crate) format: Format,
    pub(crate) pack: Pack,
    lines: Vec<Box<str>>,
}

impl Input {
    /// Reads a file, and prints the warnings that belong to none of its levels.
    pub(crate) fn read(path: &Path, reading: &Reading) -> Result<Self, FileError> {
        // A fumen, or a link to one, can stand in for a file's name.
        let pasted =
            path.to_str().filter(|text| !path.exists() && Format::of_text(text) == Format::Fumen);
        let path = if pasted.is_some() { Path::new("fumen") } else { path };
        let Loaded { pack, format, text, .. } = match pasted {
            Some(text) => load_bytes(text.as_bytes(), path, &reading.options())?,
            None => load_with(path, &reading.options())?,
        };
        let input = Self {
            path: path.to_owned(),
            format,
            pack,
            lines: text.lines().map(Into::into).collect(),
        };
        input.pack.problems().iter().for_each(|problem| input.report(problem));
        if input.pack.levels.is_empty() {
            let advice = if format == Format::Xsb {
                "; if its boards are in other letters, give --legend"
            } else {
                ""
            };
            return Err(FileError::new(path, format!("the file has no levels{advice}")));
        }
        Ok(input)
    }

    /// Drops every level but the one with this id, if one is given.
    pub(crate) fn keep(&mut self, id: Option<&str>) -> Result<(), FileError> {
        self.pack.levels.retain(|level| id.is_none_or(|id| id == level.id));
        let missing = id.filter(|_| self.pack.levels.is_empty());
        missing.map_or(Ok(()), |id| {
            Err(FileError::new(&self.path, format!("no level has the id {id:?}")))
        })
    }

    /// A problem in words, and if it is in the file's spelling, its line with the place marked.
    pub(crate) fn describe(&self, problem: &Problem) -> Vec<String> {
        let text = problem.line.and_then(|line| self.lines.get(line.checked_sub(1)?));
        let symbol = || text?.find(problem.message.strip_prefix('\'')?.chars().next()?);
        let excerpt = text
            .zip(problem.column.or_else(symbol))
            .map(|(text, column)| output::excerpt(text, Some(column)));
        std::iter::once(output::problem_line(&self.path, problem))
            .chain(excerpt.into_iter().flatten())
            .collect()
    }

    pub(crate) fn report(&self, problem: &Problem) {
        self.describe(problem).into_iter().for_each(output::diagnostic);
    }
}

/// Reads files and folders in order. One that fails doesn't keep the others from being read.
pub(crate) fn read_all(selection: &Selection) -> (Vec<Input>, Vec<FileError>) {
    let (mut inputs, mut errors) = (Vec::new(), Vec::new());
    for path in &selection.paths {
        let files = if path.is_dir() { find_level_files(path) } else { vec![Ok(path.clone())] };
        if files.is_empty() {
            errors.push(FileError::new(path, "the folder has no level files"));
        }
        for file in files {
            match file.and_then(|path| Input::read(&path, &selection.reading)) {
                Ok(input) => inputs.push(input),
                Err(error) => errors.push(error),
            }
        }
    }
    (inputs, errors)
}
