//! The `[[source]]` tables of `gridwright.toml`, which say where a game's levels are and how to read them.

mod patterns;
mod read;
pub(crate) mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use self::patterns::Patterns;
use super::notes::Notes;
use super::source::Source;
use crate::config::nearest_file;
use crate::disk::read_referenced;
use crate::disk::rooted;
use crate::{FileError, Pack, file_name, save_text};

/// A game's description, with the notes that are kept beside it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Description {
    path: PathBuf,
    sources: Vec<Entry>,
    notes: Notes,
}

#[derive(Debug)]
struct Entry {
    source: Arc<Source>,
    patterns: Patterns,
    line: Option<usize>,
}

/// A file that a description lists.
#[derive(Clone, Debug)]
pub(crate) struct Described {
    pub(crate) description: Arc<Description>,
    pub(crate) source: Arc<Source>,
}

impl Description {
    /// The name of the file beside a description that holds what the game's own files can't.
    pub const NOTES: &str = file_name::NOTES;

    /// Reads the `[[source]]` tables of a file, which may have none.
    ///
    /// # Errors
    /// If the file, or the notes beside it, can't be read.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let is_empty = path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0);
        let text = if is_empty { Ok(String::new()) } else { read_referenced(path) };
        Self::parse(&text.map_err(|error| FileError::new(path, error))?, path)
    }

    /// Reads `text` as the description at `path`.
    ///
    /// # Errors
    /// As [`Self::load`].
    pub fn parse(text: &str, path: &Path) -> Result<Self, FileError> {
        let sources = read::sources(text).map_err(|error| FileError::parsing(path, error, text))?;
        let notes = if sources.is_empty() {
            Notes::default()
        } else {
            Notes::load(&Notes::path_beside(path))?
        };
        Ok(Self { path: path.to_owned(), sources, notes })
    }

    /// Adds `sources`, which are `[[source]]` tables, to the end of the file at `path`. The file is made
    /// if there is none.
    ///
    /// # Errors
    /// If the file is not UTF-8, can't be saved, or would not be a description then.
    pub fn append(path: &Path, sources: &str) -> Result<Self, FileError> {
        let old = if path.exists() { std::fs::read_to_string(path) } else { Ok(String::new()) };
        let old = old.map_err(|error| FileError::new(path, error))?;
        let gap = match old.ends_with('\n') {
            _ if old.is_empty() => "",
            true => "\n",
            false => "\n\n",
        };
        let ending = if old.contains("\r\n") { "\r\n" } else { "\n" };
        let text = old + &[gap, sources].concat().replace('\n', ending);
        let description = Self::parse(&crate::decode::normalised(&text), path)?;
        save_text(path, &text)?;
        Ok(description)
    }

    /// The description in the [`Policy::FILE`](crate::Policy::FILE) of `folder`, or of the nearest folder
    /// above it whose file has a `[[source]]`.
    ///
    /// # Errors
    /// As [`Self::load`].
    pub fn of_folder(folder: &Path) -> Result<Option<Self>, FileError> {
        let mut inside = rooted(folder).join("_");
        while let Some(file) = nearest_file(&inside) {
            // A policy that can't be read is reported where it is applied.
            if read_referenced(&file).is_ok_and(|text| text.contains("source")) {
                let description = Self::load(&file)?;
                if !description.is_empty() {
                    return Ok(Some(description));
                }
            }
            let Some(above) = rooted(&file).parent().map(Path::to_owned) else { break };
            inside = above;
        }
        Ok(None)
    }

    /// The description's own file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file that keeps solutions, pins and notes that the game's files can't hold. It may not exist.
    pub fn notes_path(&self) -> PathBuf {
        Notes::path_beside(&self.path)
    }

    /// Whether it has no `[[source]]`.
    pub fn is_empty(&self) -> bool {
        self.sources.is_empty()
    }

    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The files of each source, in the order of their names, in which 2 comes before 10. A file that
    /// several sources list belongs to the first.
    ///
    /// # Errors
    /// If one of the patterns matches no file.
    pub fn files(&self) -> Result<Vec<Vec<PathBuf>>, FileError> {
        let of_source = |(index, entry): (usize, &Entry)| {
            let mut names = entry.patterns.find(self.folder()).map_err(|cause| FileError {
                line: entry.line,
                ..FileError::new(&self.path, cause)
            })?;
            names.retain(|name| {
                !self.sources[..index].iter().any(|earlier| earlier.patterns.matches(name))
            });
            Ok(names.iter().map(|name| self.folder().join(name)).collect())
        };
        self.sources.iter().enumerate().map(of_source).collect()
    }

    /// A file's path from the description's folder, with `/` between its parts.
    pub(crate) fn name_of(&self, file: &Path) -> Option<String> {
        let (folder, file) = (rooted(&self.folder().join(".")), rooted(file));
        let within = file.strip_prefix(folder).ok()?;
        Some(within.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>()?.join("/"))
    }

    fn source_of(&self, file: &Path) -> Option<&Arc<Source>> {
        let name = self.name_of(file)?;
        self.sources.iter().find(|entry| entry.patterns.matches(&name)).map(|entry| &entry.source)
    }

    /// Whether one of the sources lists this file.
    pub fn lists(&self, file: &Path) -> bool {
        self.source_of(file).is_some()
    }
}

impl Described {
    /// How `file` is described: by `given`, or else by the nearest description.
    pub(crate) fn of(
        file: &Path,
        given: Option<&Arc<Description>>,
    ) -> Result<Option<Self>, FileError> {
        let is_nearest = |given: &Description| {
            nearest_file(&rooted(file)).is_some_and(|nearest| nearest == given.path)
                && !given.is_empty()
        };
        let description = match given.filter(|given| given.lists(file) || is_nearest(given)) {
            Some(given) => Some(Arc::clone(given)),
            None => Description::of_folder(rooted(file).parent().unwrap_or(file))?.map(Arc::new),
        };
        Ok(description.and_then(|description| {
            Some(Self { source: Arc::clone(description.source_of(file)?), description })
        }))
    }

    pub(crate) fn apply_notes(&self, file: &Path, pack: &mut Pack) {
        self.description
            .name_of(file)
            .into_iter()
            .for_each(|name| self.description.notes.apply(&name, pack));
        // A pack's file holds its own setup.
        if pack.header.endings.is_none() {
            self.description.notes.apply_setup(&self.description.notes_path(), pack);
        }
    }

    pub(crate) fn notes(&self) -> &Notes {
        &self.description.notes
    }
}
