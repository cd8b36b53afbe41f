//! The only module that touches the disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::{FileError, Format, Legend, Pack, Policy};

const MAX_MEBIBYTES: u64 = 64;

/// How to read what a file doesn't tell by itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The encoding's name, such as `gbk`. Default: it is detected.
    pub encoding: Option<String>,
    /// What other letters and tile names stand for.
    pub legend: Legend,
}

/// A file that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// Its levels.
    pub pack: Pack,
    /// What it was in.
    pub format: Format,
    /// Its text, whose lines the problems refer to.
    pub text: String,
}

/// Reads a level file, and tells which format it was in.
///
/// # Errors
/// If the file can't be opened, is too large, is not text, or is no pack at all.
pub fn load(path: &Path) -> Result<(Pack, Format), FileError> {
    load_with(path, &ReadOptions::default()).map(|loaded| (loaded.pack, loaded.format))
}

/// Reads a level file, and the tilesets or levels that it refers to.
///
/// # Errors
/// As [`load`].
pub fn load_with(path: &Path, options: &ReadOptions) -> Result<Loaded, FileError> {
    load_bytes(
        &read_bytes(path, MAX_MEBIBYTES).map_err(|error| FileError::new(path, error))?,
        path,
        options,
    )
}

/// Reads what the file at `path` holds.
///
/// # Errors
/// As [`load`].
pub fn load_bytes(bytes: &[u8], path: &Path, options: &ReadOptions) -> Result<Loaded, FileError> {
    let text = crate::decode::text(bytes, options.encoding.as_deref())
        .map_err(|error| FileError::parsing(path, error, ""))?;
    let format = Format::detect(path, &text);
    let pack = Pack::parse_at(&text, format, Some(path), &options.legend)
        .map_err(|error| FileError::parsing(path, error, &text))?;
    Ok(Loaded { pack, format, text })
}

/// Reads a text file of up to so many `mebibytes`, in whatever encoding it has.
///
/// # Errors
/// If it can't be opened, is too large, or is not text.
pub fn load_text(path: &Path, mebibytes: u32) -> Result<String, FileError> {
    let bytes = read_bytes(path, mebibytes.into()).map_err(|error| FileError::new(path, error))?;
    crate::decode::text(&bytes, None).map_err(|error| FileError::parsing(path, error, ""))
}

/// Reads a file that holds a `[check]` table.
///
/// # Errors
/// If it can't be read, or has anything else in it.
pub fn load_policy(path: &Path) -> Result<Policy, FileError> {
    if fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == 0) {
        return Ok(Policy::default());
    }
    let text = read_companion(path).map_err(|error| FileError::new(path, error))?;
    crate::native::read_policy(&text).map_err(|error| FileError::parsing(path, error, &text))
}

/// The policy of the [`Policy::FILE`] in a level file's folder, or in the nearest above that has one.
///
/// # Errors
/// As [`load_policy`].
pub fn policy_for(path: &Path) -> Result<Policy, FileError> {
    let path = fs::canonicalize(path).unwrap_or_default();
    let file = path
        .ancestors()
        .skip(1)
        .map(|folder| folder.join(Policy::FILE))
        .find(|file| file.is_file());
    let here = std::env::current_dir().unwrap_or_default();
    file.map_or(Ok(Policy::default()), |file| load_policy(file.strip_prefix(here).unwrap_or(&file)))
}

fn read_bytes(path: &Path, mebibytes: u64) -> io::Result<Vec<u8>> {
    let limit = mebibytes << 20;
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("the file is larger than {mebibytes} MiB")));
    }
    Ok(bytes)
}

/// The text of a file that another refers to. A device or a pipe could block for ever.
pub(crate) fn read_companion(path: &Path) -> io::Result<String> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    crate::decode::text(&read_bytes(path, MAX_MEBIBYTES)?, None).map_err(io::Error::other)
}

/// Writes a file whole or not at all: the text goes to a file beside it, which then takes its place.
///
/// # Errors
/// If the file is read-only, or its folder can't be written to. The file is then as it was.
pub fn save_text(path: &Path, text: &str) -> Result<(), FileError> {
    save_bytes(path, text.as_bytes())
}

/// As [`save_text`], for any bytes.
///
/// # Errors
/// As [`save_text`].
pub fn save_bytes(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace(path, bytes).map_err(|error| FileError::new(path, format!("can't be saved: {error}")))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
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
    fresh.write_all(bytes)?;
    if let Some(permissions) = permissions {
        fresh.as_file().set_permissions(permissions)?;
    }
    fresh.as_file().sync_all()?;
    fresh.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// The level files in a folder and below it, in order of name. Hidden entries and links to folders
/// are passed over, and so are files with common endings that are plainly something else.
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
    path.ends_with(Policy::FILE)
        || ["toml", "txt", "json", "xml"].into_iter().any(is)
            && read_companion(path).is_ok_and(|text| {
                Format::announced(&text).is_none()
                    && match () {
                        () if is("toml") => text
                            .parse::<toml::Table>()
                            .is_ok_and(|table| !table.contains_key("level")),
                        () if is("txt") => {
                            Pack::parse(&text, Format::Xsb).is_ok_and(|pack| pack.levels.is_empty())
                        }
                        () => true,
                    }
            })
}
