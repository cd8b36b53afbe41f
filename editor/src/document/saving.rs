//! What saving a document to a path would write.

use std::path::{Path, PathBuf};

use gridwright_art::tileset_png;
use gridwright_formats::{FileError, Format, Pack, Rewritten, load_text, save_bytes};

use super::source::Source;

/// A save that has been worked out, and has written nothing yet.
pub(crate) struct Save {
    path: PathBuf,
    form: Form,
    /// What the files can't hold.
    pub(crate) left_out: Vec<String>,
    /// What the designer has to do afterwards.
    pub(super) advice: Vec<String>,
}

enum Form {
    /// With the file of rules that the pack names, and the bytes for it if it lacks them.
    Pack(Vec<u8>, Option<(PathBuf, Option<Vec<u8>>)>),
    /// The document's own files, patched.
    InPlace(Rewritten),
    /// New files in a format other than the pack's.
    Other(Vec<(PathBuf, Vec<u8>)>),
}

/// Whether two files have the same extension, or both have none.
pub(super) fn is_named_alike(one: &Path, other: &Path) -> bool {
    let extension = |path: &Path| path.extension().map(|own| own.to_ascii_lowercase());
    extension(one) == extension(other)
}

/// The bytes with which a file holds a text, with the line endings that it has. `None` if it holds that already.
fn changed_bytes(path: &Path, text: &str) -> Option<Vec<u8>> {
    let old = path.is_file().then(|| load_text(path, 64).ok()).flatten();
    let has_returns =
        path.is_file() && std::fs::read(path).is_ok_and(|bytes| bytes.contains(&b'\r'));
    let is_same =
        old.is_some_and(|old| old.trim_start_matches('\u{feff}').lines().eq(text.lines()));
    (!is_same).then(|| text.replace('\n', if has_returns { "\r\n" } else { "\n" }).into_bytes())
}

impl Save {
    /// The document's own files are patched. Another file gets the format that its extension names,
    /// which is the game's own form if the game's files have that extension.
    pub(super) fn prepare(
        pack: &Pack,
        source: Option<&Source>,
        path: &Path,
    ) -> Result<Self, FileError> {
        let of = |form, left_out, advice| Self { path: path.to_owned(), form, left_out, advice };
        let own = source.and_then(|source| Some((source, source.files.as_deref()?)));
        let format = Format::from_path(path).filter(|format| format.is_written());
        Ok(match (own, format) {
            (Some((source, files)), _) if source.is_at(path) => {
                let rewritten = files.rewrite(pack)?;
                let (left_out, advice) = (rewritten.left_out.clone(), rewritten.advice.clone());
                of(Form::InPlace(rewritten), left_out, advice)
            }
            (_, Some(Format::Toml)) => {
                let attachment = pack.attachment(path).map(|(path, text)| {
                    let bytes = text.and_then(|text| changed_bytes(&path, &text));
                    (path, bytes)
                });
                of(
                    Form::Pack(
                        pack.clone().moved_to(path).write(Format::Toml).text.into_bytes(),
                        attachment,
                    ),
                    Vec::new(),
                    Vec::new(),
                )
            }
            (Some((source, files)), _)
                if is_named_alike(&source.path, path)
                    && (format != Some(Format::Tmx) || pack.levels.len() == 1) =>
            {
                let Rewritten { files, left_out, advice, .. } = files.imitate(pack, path)?;
                let files = files.into_iter().filter_map(|(path, bytes)| Some((path, bytes?)));
                of(Form::Other(files.collect()), left_out, advice)
            }
            (_, Some(format)) => {
                let written =
                    pack.write_files(path, format, |own| tileset_png(&own.tiles, own.side))?;
                if written.levels == 0 {
                    return Err(FileError::new(path, "this format can hold none of the levels"));
                }
                of(Form::Other(written.files), written.left_out, Vec::new())
            }
            (_, None) => {
                let cause = "a new file can't be written in this format; end the name in .toml, .xsb, \
                             .sok, .slc, .tmx or .fumen, or export the pack for a game";
                return Err(FileError::new(path, cause));
            }
        })
    }

    /// The files that it replaces if they exist. A tileset's picture that stays the same is not one.
    pub(crate) fn targets(&self) -> Vec<PathBuf> {
        let files = match &self.form {
            Form::Other(files) => files,
            Form::Pack(_, Some((path, Some(_)))) => return vec![self.path.clone(), path.clone()],
            _ => return vec![self.path.clone()],
        };
        let differs = |(path, bytes): &&(PathBuf, Vec<u8>)| {
            !path.is_file() || std::fs::read(path).is_ok_and(|old| old != *bytes)
        };
        files.iter().filter(differs).map(|(path, _)| path.clone()).collect()
    }

    /// Whether it leaves out something that the designer has not agreed to lose.
    pub(super) fn needs_consent(&self, source: Option<&Source>) -> bool {
        let agreed = source.filter(|_| matches!(self.form, Form::InPlace(_)));
        self.left_out.iter().any(|what| agreed.is_none_or(|source| !source.left_out.contains(what)))
    }

    /// Writes the files, and returns the document's new source. There is none if the files can't be
    /// opened as the same `levels` levels, and so are only a copy.
    pub(super) fn write(
        self,
        source: Option<&mut Source>,
        levels: usize,
    ) -> Result<Option<Source>, FileError> {
        match self.form {
            Form::Pack(bytes, attachment) => {
                if let Some((path, Some(bytes))) = &attachment {
                    save_bytes(path, bytes)?;
                }
                save_bytes(&self.path, &bytes)?;
                Ok(Some(Source::of_pack(
                    &self.path,
                    &bytes,
                    attachment.as_ref().map(|(path, _)| &**path),
                )))
            }
            Form::InPlace(rewritten) => {
                source.map(|source| source.patch(&rewritten).map(|()| source.clone())).transpose()
            }
            Form::Other(files) => {
                files.iter().try_for_each(|(path, bytes)| save_bytes(path, bytes))?;
                let is_one_file = files.first().is_some_and(|(path, _)| *path == self.path);
                let read = is_one_file.then(|| Source::read(&self.path).ok()).flatten();
                let mut source =
                    read.filter(|(_, pack)| pack.levels.len() == levels).map(|own| own.0);
                source.iter_mut().for_each(|source| source.left_out.clone_from(&self.left_out));
                Ok(source)
            }
        }
    }
}
