//! Levels in a flat form that game engines can load.

mod content;
pub(crate) mod record;
mod setup;
mod syntax;

use std::path::{Path, PathBuf};

use self::record::{MAX_BYTES, TooLarge};
use crate::{FileError, Legend, Pack};

/// How levels are exported.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    /// Whether row 0 is the bottom one.
    pub is_y_up: bool,
    /// The game's own letters, which replace the board's symbols in `rows`.
    pub legend: Legend,
    /// Whether each level has a file of its own.
    pub is_split: bool,
}

/// The files that an export to `path` consists of, each with its text. The text is JSON if the name
/// ends in `.json`, and otherwise TOML. Levels without a draft are left out.
///
/// # Errors
/// If the legend has an entry that is not a letter for a tile, or if the files would have over 256 MiB.
pub fn export(
    pack: &Pack,
    path: &Path,
    options: &ExportOptions,
) -> Result<Vec<(PathBuf, String)>, FileError> {
    let letters = content::letters(&options.legend).map_err(|cause| FileError::new(path, cause))?;
    let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    let write = if is_json { syntax::json } else { syntax::toml };
    let (mut room, fields) = (MAX_BYTES, setup::field_keys(pack));
    let mut file = |path: PathBuf, part: &Pack| {
        let count = part.levels.iter().filter(|level| level.any_draft().is_some()).count();
        let mut levels = part
            .levels
            .iter()
            .filter_map(|level| content::of_level(level, options.is_y_up, &letters, &fields));
        let text = write(&content::of_pack(part, count, options.is_y_up)?, &mut levels, room)?;
        room = room.saturating_sub(text.len());
        Ok((path, text))
    };
    let files = if options.is_split {
        pack.split(path).into_iter().map(|(path, part)| file(path, &part)).collect()
    } else {
        file(path.to_owned(), pack).map(|only| vec![only])
    };
    files.map_err(|TooLarge| {
        let most = MAX_BYTES >> 20;
        FileError::new(
            path,
            format!(
                "the export would be larger than {most} MiB; split the pack, or shorten its `meta`"
            ),
        )
    })
}
