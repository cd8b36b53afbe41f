//! Finds and reads `gridwright.toml`, whose policy applies to the packs in its folder and below.

use std::fs;
use std::path::{Path, PathBuf};

use crate::disk::{read_referenced, rooted};
use crate::{FileError, Policy};

/// Reads a file that holds a `[check]` table. If it says `inherit = true`, its keys override those
/// of the nearest [`Policy::FILE`] in a folder above it.
///
/// # Errors
/// If either file can't be read or has other keys, or if there is no file to inherit from.
pub fn load_policy(path: &Path) -> Result<Policy, FileError> {
    if fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == 0) {
        return Ok(Policy::default());
    }
    let text = read_referenced(path).map_err(|error| FileError::new(path, error))?;
    let (policy, inherits) = crate::native::read_policy(&text)
        .map_err(|error| FileError::parsing(path, error, &text))?;
    if !inherits {
        return Ok(policy);
    }
    let own = rooted(path);
    let outer = files_above(&own).find(|file| *file != own).ok_or_else(|| {
        let cause = format!("`inherit` is true, but no folder above has a {}", Policy::FILE);
        FileError::new(path, cause)
    })?;
    Ok(load_policy(&shortened(outer))?.under(&policy))
}

/// The policy of the [`Policy::FILE`] in a level file's folder, or in the nearest folder above that
/// has one. For a symbolic link, the folders of the link are searched first, and then those of its
/// target.
///
/// # Errors
/// As [`load_policy`].
pub fn policy_for(path: &Path) -> Result<Policy, FileError> {
    let file = files_above(&rooted(path))
        .next()
        .or_else(|| files_above(&fs::canonicalize(path).ok()?).next());
    file.map_or(Ok(Policy::default()), |file| load_policy(&shortened(file)))
}

/// The policy file of the nearest folder that holds `path`, which is absolute.
#[cfg(feature = "foreign")]
pub(crate) fn nearest_file(path: &Path) -> Option<PathBuf> {
    files_above(path).next().map(shortened)
}

/// The policy files of the folders that hold `path`, the nearest first. A broken link counts, so
/// that it is reported.
fn files_above(path: &Path) -> impl Iterator<Item = PathBuf> {
    let files = path.ancestors().skip(1).map(|folder| folder.join(Policy::FILE));
    files.filter(|file| file.symlink_metadata().is_ok())
}

/// A path as messages show it: relative to the current folder, if it is inside that folder.
fn shortened(file: PathBuf) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    file.strip_prefix(here).map_or(file.clone(), Path::to_owned)
}
