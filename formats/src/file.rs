//! The only module that touches the disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::{FileError, Format, Pack, ParseError};

const MAX_MEBIBYTES: u64 = 64;

/// Reads a level file, and tells which format it was in.
///
/// # Errors
/// If the file can't be opened, is too large, is not UTF-8 text, or is no pack at all.
pub fn load(path: &Path) -> Result<(Pack, Format), FileError> {
    let text = read_text(path)?;
    let format = Format::detect(path, &text);
    let pack = Pack::parse(&text, format).map_err(|error| FileError::parsing(path, error))?;
    Ok((pack, format))
}

fn read_text(path: &Path) -> Result<String, FileError> {
    let limit = MAX_MEBIBYTES << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| FileError::new(path, error))?;
    if bytes.len() as u64 > limit {
        return Err(FileError::new(path, format!("the file is larger than {MAX_MEBIBYTES} MiB")));
    }
    if bytes.is_empty() {
        return Err(FileError::new(path, "the file is empty"));
    }
    if bytes.contains(&0) {
        return Err(FileError::new(path, "the file is binary or UTF-16, and must be UTF-8 text"));
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
        FileError::parsing(path, ParseError::new(Some(line), "this line is not UTF-8 text"))
    })
}

/// Writes a file whole or not at all: the text goes to a file beside it, which then takes its place.
///
/// # Errors
/// If the file is read-only, or its folder can't be written to. The file is then as it was.
pub fn save_text(path: &Path, text: &str) -> Result<(), FileError> {
    replace(path, text).map_err(|error| FileError::new(path, format!("can't be saved: {error}")))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // Following a link keeps it a link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let permissions = fs::metadata(&path).ok().map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("the file is read-only"));
    }
    let folder = path.parent().filter(|folder| folder.is_dir());
    let folder = folder.ok_or_else(|| io::Error::other("its folder does not exist"))?;
    // Made as any new file is, since a temporary file's own permissions are private.
    let mut fresh = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    fresh.write_all(text.as_bytes())?;
    if let Some(permissions) = permissions {
        fresh.as_file().set_permissions(permissions)?;
    }
    fresh.as_file().sync_all()?;
    fresh.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// The level files in a folder and below it, in order of name. Hidden entries and links to folders
/// are passed over, and so are TOML and text files that are plainly something else.
pub fn find_level_files(folder: &Path) -> Vec<Result<PathBuf, FileError>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = match entries {
        Ok(entries) => entries,
        Err(error) => return vec![Err(FileError::new(folder, error))],
    };
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut found = Vec::new();
    for entry in entries {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            found.extend(find_level_files(&path));
        } else if path.is_file() && Format::from_path(&path).is_some() && !is_unrelated(&path) {
            found.push(Ok(path));
        }
    }
    found
}

/// Whether this is the likes of `Cargo.toml` or `README.txt`. A file in doubt is not.
fn is_unrelated(path: &Path) -> bool {
    let is = |extension| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    (is("toml") || is("txt"))
        && read_text(path).is_ok_and(|text| {
            !crate::native::looks_like_pack(&text)
                && if is("toml") {
                    text.parse::<toml::Table>().is_ok_and(|table| !table.contains_key("level"))
                } else {
                    crate::xsb::read(&text).levels.is_empty()
                }
        })
}
