//! Reads a file's bytes or text from disk, up to a size limit.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::limits::MAX_MEBIBYTES;
use crate::{FileError, decode};

/// Reads a text file in whatever encoding it has. `mebibytes` is the limit on its size.
///
/// # Errors
/// If it can't be opened, is too large, or is not text.
pub fn load_text(path: &Path, mebibytes: u32) -> Result<String, FileError> {
    let bytes = read_bytes(path, mebibytes.into()).map_err(|error| FileError::new(path, error))?;
    decode::text(&bytes).map_err(|error| FileError::parsing(path, error, ""))
}

pub(crate) fn read_bytes(path: &Path, mebibytes: u64) -> io::Result<Vec<u8>> {
    let limit = mebibytes << 20;
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("the file is larger than {mebibytes} MiB")));
    }
    Ok(bytes)
}

/// The bytes of a file that another file refers to. Only a regular file is read, since reading a
/// device or a pipe could block for ever.
pub(crate) fn read_regular(path: &Path, mebibytes: u64) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    read_bytes(path, mebibytes)
}

/// The same for a text.
pub(crate) fn read_referenced(path: &Path) -> io::Result<String> {
    decode::text(&read_regular(path, MAX_MEBIBYTES)?).map_err(io::Error::other)
}

/// `path` as an absolute path. A symbolic link in it is resolved only if `..` follows the link.
pub(crate) fn rooted(path: &Path) -> PathBuf {
    let mut rooted = PathBuf::new();
    for component in std::path::absolute(path).unwrap_or_default().components() {
        if component == Component::ParentDir {
            if rooted.is_symlink() {
                rooted = fs::canonicalize(&rooted).unwrap_or(rooted);
            }
            rooted.pop();
        } else {
            rooted.push(component);
        }
    }
    rooted
}
