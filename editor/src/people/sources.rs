//! Where plays come from.

use std::path::{Path, PathBuf};

use gridwright_check::digest;
use gridwright_check::people::Plays;
use gridwright_formats::{PlaysFile, load_text, save_text};

#[derive(Clone, PartialEq)]
pub(crate) enum Source {
    /// A file, or a folder of them.
    Path(PathBuf),
    /// Pasted text that could not be kept in a file.
    Text(String),
}

/// Whether a dropped file is one of plays, and not of levels.
pub(crate) fn holds_plays(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let may =
        ["json", "txt", "csv", "tsv", "eml"].iter().any(|own| extension.eq_ignore_ascii_case(own));
    let has_columns = |text: &str| {
        text.lines()
            .take(20)
            .map(str::to_lowercase)
            .any(|own| own.contains("attempts") && own.contains("wins"))
    };
    let is_plays = |text: String| {
        PlaysFile::is_recording(&text)
            || !text.trim_start().starts_with(['{', '[']) && has_columns(&text)
            || PlaysFile::parse(&text).is_ok()
    };
    may && path.is_file() && load_text(path, 64).is_ok_and(is_plays)
}

impl Source {
    /// Pasted codes are kept in `state_folder`, so that they are there the next time.
    pub(crate) fn pasted(text: &str, state_folder: Option<&Path>) -> Self {
        let folder = state_folder
            .map(|own| own.join("plays"))
            .filter(|own| std::fs::create_dir_all(own).is_ok());
        let path =
            folder.map(|own| own.join(format!("pasted-{}.txt", &digest(&[text.as_bytes()])[..8])));
        path.filter(|path| save_text(path, text).is_ok())
            .map_or_else(|| Self::Text(text.into()), Self::Path)
    }

    pub(super) fn path(&self) -> Option<PathBuf> {
        let Self::Path(path) = self else { return None };
        // The preferences can't hold a name that is not Unicode.
        std::path::absolute(path).ok().filter(|path| path.to_str().is_some())
    }

    /// Returns what could not be read.
    pub(super) fn add_to(&self, plays: &mut Plays) -> Vec<String> {
        match self {
            Self::Text(text) => {
                let added = PlaysFile::parse(text).map(|file| plays.add("The pasted text", file));
                Vec::from_iter(added.err().map(|error| error.to_string()))
            }
            Self::Path(path) => plays.load(path).iter().map(ToString::to_string).collect(),
        }
    }
}
