//! A pack as new files.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::disk::read_referenced;
use crate::{FileError, Format, Level, MapTileset, Pack, decode};

/// The files that hold a pack in one format. Nothing has been saved yet.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WrittenFiles {
    /// Each file with its bytes.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// How many levels they hold.
    pub levels: usize,
    /// A description of each part of the pack that they don't hold.
    pub left_out: Vec<String>,
}

impl Pack {
    /// The pack as the file at `path`. A Tiled map holds one level, so a pack may become several maps.
    /// The pictures of their tilesets go beside them, and `draw` makes each one's PNG.
    ///
    /// # Errors
    /// If `draw` fails.
    pub fn write_files<E: Display>(
        &self,
        path: &Path,
        format: Format,
        draw: impl Fn(&MapTileset) -> Result<Vec<u8>, E>,
    ) -> Result<WrittenFiles, FileError> {
        let is_split = format == Format::Tmx && self.levels.len() > 1;
        let parts = if is_split { self.split(path) } else { vec![(path.to_owned(), self.clone())] };
        let mut all = WrittenFiles::default();
        for (path, part) in parts {
            // A file of rules stays a link if the new pack would find the same rules under that name.
            let is_there = |(file, text): (PathBuf, Option<String>)| {
                read_referenced(&file).ok().map(|own| decode::normalised(&own).into_owned()) == text
            };
            let mut written =
                if part.attachment(&path).is_none_or(is_there) { part } else { part.detached() }
                    .moved_to(&path)
                    .write(format);
            written.left_out.retain(|what| !all.left_out.contains(what));
            all.left_out.extend(written.left_out);
            all.levels += written.levels;
            all.files.extend((written.levels > 0).then(|| (path, written.text.into_bytes())));
        }
        // A genre's maps share one tileset.
        let drafts =
            self.levels.iter().filter_map(Level::any_draft).filter(|_| format == Format::Tmx);
        let genres: BTreeSet<_> = drafts.map(|draft| draft.genre()).collect();
        for tileset in genres.into_iter().map(MapTileset::of_genre) {
            let png = draw(&tileset).map_err(|error| FileError::new(path, error))?;
            all.files.push((path.with_file_name(tileset.file), png));
        }
        Ok(all)
    }
}
