//! One level file that a command was given.

use std::fmt::{self, Debug};
use std::path::{Path, PathBuf};

use gridwright_check::{Note, digest};
use gridwright_formats::{
    FileError, Format, Level, LevelFiles, Loaded, Pack, load_bytes, load_policy, load_with,
    policy_for,
};
use gridwright_rules::AnyDraft;

use crate::shared::options::Reading;
use crate::shared::text::{excerpt, place};
use crate::shared::{artwork, console};

/// A file with at least one level.
pub(crate) struct Input {
    pub(crate) path: PathBuf,
    /// The path as reports print it.
    pub(crate) name: String,
    pub(crate) format: Format,
    pub(crate) pack: Pack,
    text: String,
    /// The byte offset at which each line of `text` starts.
    lines: Vec<usize>,
}

impl Input {
    /// Reads a file, and prints the warnings that belong to none of its levels.
    pub(crate) fn read(path: &Path, reading: &Reading) -> Result<Self, FileError> {
        Self::read_quietly(path, reading).inspect(|input| {
            input.pack.problems().iter().for_each(|problem| input.report(&problem.into()))
        })
    }

    pub(crate) fn read_quietly(path: &Path, reading: &Reading) -> Result<Self, FileError> {
        if path.is_dir() {
            return Err(FileError::new(path, "this is a folder; name one level file"));
        }
        // A fumen code, or a link that contains one, can be given in place of a file's name.
        let pasted =
            path.to_str().filter(|text| !path.exists() && Format::of_text(text) == Format::Fumen);
        let path = if pasted.is_some() { Path::new("fumen") } else { path };
        let loaded = match pasted {
            Some(text) => load_bytes(text.as_bytes(), path, &reading.options()?)?,
            None => load_with(path, &reading.options()?)?,
        };
        Self::new(path, loaded, reading)
    }

    pub(crate) fn new(path: &Path, loaded: Loaded, reading: &Reading) -> Result<Self, FileError> {
        let Loaded { mut pack, format, text, .. } = loaded;
        let policy = reading.config.as_deref().map_or_else(|| policy_for(path), load_policy)?;
        pack.surround_policies(&policy, &reading.policy());
        artwork::check_skin(&mut pack);
        let lines =
            std::iter::once(0).chain(text.match_indices('\n').map(|(end, _)| end + 1)).collect();
        let input = Self {
            path: path.to_owned(),
            name: path.display().to_string(),
            format,
            pack,
            text,
            lines,
        };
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

    /// A hash that changes whenever the file, a file that it refers to, or one of its policies
    /// changes.
    pub(crate) fn digest(&self) -> String {
        let level = |level: &Level| {
            let is_map =
                matches!(self.format, Format::Tmx | Format::Tmj | Format::Ldtk | Format::Game);
            let rows = level.any_draft().map(|draft| draft.rows());
            let draft = level.any_draft().map(with_genre_name);
            let all = (level.policy(), rows, is_map.then_some((draft, &level.solution)));
            digest(&[format!("{all:?}").as_bytes()])
        };
        let levels: String = self.pack.levels.iter().map(level).collect();
        digest(&[self.text.as_bytes(), levels.as_bytes()])
    }

    /// Whether `files`, which were opened later, hold the text that this was read from.
    pub(crate) fn is_read_from(&self, files: &LevelFiles) -> bool {
        files.text() == self.text
    }

    /// For a syntax error or an unknown symbol: the line of the file, with the place marked.
    pub(crate) fn excerpt(&self, note: &Note) -> Vec<String> {
        let text = note
            .line
            .and_then(|line| self.text[*self.lines.get(line.checked_sub(1)?)?..].lines().next());
        let symbol = || text?.find(note.message.strip_prefix('\'')?.chars().next()?);
        text.zip(note.column.or_else(symbol))
            .map(|(text, column)| excerpt(text, Some(column)))
            .unwrap_or_default()
    }

    pub(crate) fn report(&self, note: &Note) {
        console::diagnostic(format!(
            "{}: {}[{}]: {}",
            place(&self.name, note.line),
            note.severity,
            note.code,
            note.message
        ));
        self.excerpt(note).into_iter().for_each(console::diagnostic);
    }
}

/// A draft's debug text after its genre, since two genres' drafts could otherwise print alike.
fn with_genre_name(draft: &dyn AnyDraft) -> impl Debug {
    fmt::from_fn(move |f| write!(f, "{:?}({draft:?})", draft.genre()))
}
