//! Writing the files that commands make.

use std::path::{Path, PathBuf};

use gridwright_art::tileset_png;
use gridwright_formats::{FileError, Format, LevelFiles, Pack, WrittenFiles, save_bytes};
use gridwright_rules::counted;

use crate::shared::console;
use crate::shared::options::{OutputFormat, Reading};
use crate::shared::overwrite::{protect_input, protect_policy};
use crate::shared::text::printable;

/// The file that a command has read, and the options that it was read with.
pub(crate) type Source<'a> = (&'a Path, &'a Reading);

/// Files that are written together, after all have been made and none is found to be the input.
#[derive(Default)]
pub(crate) struct Outputs {
    pub(crate) files: Vec<(PathBuf, Vec<u8>)>,
    pub(crate) levels: usize,
    left_out: Vec<String>,
}

impl Outputs {
    /// The files that hold a pack in a level format.
    pub(crate) fn of_pack(pack: &Pack, path: &Path, format: Format) -> Result<Self, FileError> {
        let WrittenFiles { files, levels, left_out, .. } =
            pack.write_files(path, format, |tileset| tileset_png(&tileset.tiles, tileset.side))?;
        Ok(Self { files, levels, left_out })
    }

    /// One file, which holds so many levels.
    pub(crate) fn of_file(
        path: &Path,
        bytes: Vec<u8>,
        levels: usize,
        left_out: Vec<String>,
    ) -> Self {
        Self { files: vec![(path.to_owned(), bytes)], levels, left_out }
    }

    /// The file that holds a pack in the form of `model`.
    pub(crate) fn like(model: &LevelFiles, pack: &Pack, path: &Path) -> Result<Self, FileError> {
        let rewritten = model.imitate(pack, path)?;
        rewritten
            .advice
            .iter()
            .for_each(|advice| console::diagnostic(format!("{}: {advice}", path.display())));
        let files = rewritten.files.into_iter().filter_map(|(path, bytes)| Some((path, bytes?)));
        Ok(Self { files: files.collect(), levels: pack.levels.len(), left_out: rewritten.left_out })
    }

    /// Saves the files, and returns their names.
    pub(crate) fn save(
        &self,
        (input, reading): Source<'_>,
        path: &Path,
    ) -> Result<Vec<String>, FileError> {
        self.files.iter().try_for_each(|(path, _)| {
            protect_input(input, path).and(protect_policy(reading, path))
        })?;
        self.left_out
            .iter()
            .for_each(|what| console::diagnostic(format!("{}: left out {what}", path.display())));
        if self.levels == 0 {
            return Err(FileError::new(path, "this format can hold none of the levels"));
        }
        self.files.iter().try_for_each(|(path, bytes)| save_bytes(path, bytes))?;

        Ok(self.files.iter().map(|(path, _)| path.display().to_string()).collect())
    }

    /// Saves the files, and prints what was written.
    pub(crate) fn write(
        self,
        source: Source<'_>,
        path: &Path,
        format: OutputFormat,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let files = self.save(source, path)?;
        let summary = match format {
            OutputFormat::Human => printable(&format!("{}: wrote {}", gridwright_rules::listed(&files), counted(self.levels, "level"))),
            OutputFormat::Json => serde_json::json!({ "files": files, "levels": self.levels, "left_out": self.left_out }).to_string(),
        };
        Ok(console::print(&(summary + "\n"))?)
    }
}

/// The format that levels are written to `path` in.
pub(crate) fn level_format(path: &Path) -> Result<Format, FileError> {
    let format = Format::from_path(path).filter(|format| format.is_written());
    format.ok_or_else(|| {
        FileError::new(path, "the name must end in .toml, .xsb, .txt, .sok, .slc, .tmx or .fumen")
    })
}
