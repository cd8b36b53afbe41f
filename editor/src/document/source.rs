//! The file that a document belongs to.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwright_formats::{FileError, Format, LevelFiles, Pack, Policy, ReadOptions, Rewritten};
use gridwright_rules::listed;
use serde::{Deserialize, Serialize};

use super::series;

/// The file that was opened or last saved to. Recovery copies keep it, so a new field needs a default.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    /// Whether the file is a TOML pack, which is written whole.
    pub(super) is_pack: bool,
    /// A hash of the files' bytes when they were read or written.
    stamp: Option<i64>,
    /// Why the file must not be saved over, even though it is a pack.
    #[serde(default)]
    pub(super) refusal: Option<String>,
    /// Whether the other files of its series were opened with it.
    #[serde(default)]
    pub(super) is_series: bool,
    /// The files that saving patches. They stay as they were read, so that an edit that is undone and
    /// saved leaves no trace.
    #[serde(skip)]
    pub(super) files: Option<Arc<LevelFiles>>,
    /// What the designer has agreed to save without.
    #[serde(skip)]
    pub(super) left_out: Vec<String>,
    /// The file of rules that the pack names.
    #[serde(skip)]
    attachment: Option<PathBuf>,
    #[serde(skip)]
    pub(super) watched: Arc<[PathBuf]>,
    /// The hash of each of those files when the stamp was taken.
    #[serde(skip)]
    hashes: Vec<Option<i64>>,
    /// The stamp of the last outside change that was acted on.
    #[serde(skip)]
    noticed: Option<i64>,
}

impl Source {
    pub(super) fn read(path: &Path) -> Result<(Self, Pack), FileError> {
        Self::read_as(path, true)
    }

    fn read_as(path: &Path, may_be_series: bool) -> Result<(Self, Pack), FileError> {
        if is_policy_name(path) {
            return Err(FileError::new(path, "it holds the folder's policy, and is no pack"));
        }
        let path = absolute(path);
        let file = LevelFiles::open(&path, &ReadOptions::default())?;
        let files = may_be_series.then(|| series::around(&file, &path)).flatten().unwrap_or(file);
        let (pack, is_pack) = (files.pack().clone(), files.format() == Format::Toml);
        if pack.levels.is_empty() && !is_pack {
            return Err(FileError::new(&path, "the file has no levels"));
        }
        let (refusal, is_series) = (files.rewrite_refusal().map(str::to_owned), files.is_series());
        let (is_patched, files) = (!is_pack && files.format() != Format::Fumen, Arc::new(files));
        let own = is_patched.then(|| Arc::clone(&files));
        let attachment = pack.attachment(&path).map(|(path, _)| path);
        let mut source =
            Self { path, is_pack, refusal, is_series, files: own, attachment, ..Self::default() };
        source.take_stamp();
        // If a file changed while it was read, the hash would not match the pack, so none is kept.
        source.stamp.take_if(|_| !files.is_current());
        Ok((source, pack))
    }

    /// A pack that has just been written with these bytes.
    pub(super) fn of_pack(path: &Path, bytes: &[u8], attachment: Option<&Path>) -> Self {
        let mut source = Self {
            path: absolute(path),
            is_pack: true,
            attachment: attachment.map(absolute),
            ..Self::default()
        };
        source.take_stamp();
        Self { stamp: attachment.map_or(Some(stamp(bytes)), |_| source.stamp), ..source }
    }

    pub(super) fn patch(&mut self, rewritten: &Rewritten) -> Result<(), FileError> {
        let Some(files) = self.files.as_mut() else { return Ok(()) };
        // A save that fails half way has changed some files, and that is no outside change.
        let saved = Arc::make_mut(files).save(rewritten);
        self.left_out.clone_from(&rewritten.left_out);
        self.path = self.surviving_path();
        self.take_stamp();
        saved.map(drop)
    }

    /// Completes a source that was read from a recovery note, with what only the files can tell.
    pub(super) fn recovered(self, pack: &mut Pack) -> Self {
        match Self::read_as(&self.path, self.is_series) {
            Ok((now, saved)) if (now.is_pack, now.is_series) == (self.is_pack, self.is_series) => {
                pack.attach_like(&saved);
                // A game's skin names its images from the folder of its description.
                *pack = std::mem::take(pack).moved_to(&saved.file_named(Policy::FILE));
                Self {
                    stamp: self.stamp,
                    noticed: now.stamp,
                    refusal: self.refusal.or(now.refusal.clone()),
                    ..now
                }
            }
            _ => self,
        }
    }

    /// The file's name. A series is called by its folder.
    pub(super) fn name(&self) -> Option<String> {
        let paths = self.level_files();
        let holds_all =
            |folder: &&Path| paths.iter().all(|path| absolute(path).starts_with(folder));
        let named = self
            .path
            .ancestors()
            .skip(self.is_series.into())
            .find(|own| !self.is_series || holds_all(own));
        Some(named.unwrap_or(&self.path).file_name()?.display().to_string())
    }

    /// The index of the file's level in its series.
    pub(super) fn position(&self) -> usize {
        self.level_files().iter().position(|own| is_same_file(own, &self.path)).unwrap_or(0)
    }

    /// The file, or another of its series if it has been removed.
    pub(super) fn surviving_path(&self) -> PathBuf {
        let mut all = [&*self.path].into_iter().chain(self.level_files());
        all.find(|path| path.exists()).unwrap_or(&self.path).to_owned()
    }

    fn level_files(&self) -> Vec<&Path> {
        self.files.as_ref().map_or_else(|| vec![&*self.path], |files| files.paths())
    }

    /// Gives a recovery copy this file's byte-order mark and line endings. Version 0.1.0 wrote its
    /// copies without them.
    pub(crate) fn with_own_endings(&self, copy: Vec<u8>) -> Vec<u8> {
        let own = read_file(&self.path).filter(|_| self.is_pack).unwrap_or_default();
        let mark = "\u{feff}".as_bytes();
        if copy.contains(&b'\r') || copy.starts_with(mark) {
            return copy;
        }
        let first_line = own.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let ending: &[u8] = if first_line.ends_with(b"\r") { b"\r\n" } else { b"\n" };
        let lines = Vec::from_iter(copy.split(|&byte| byte == b'\n')).join(ending);
        [if own.starts_with(mark) { mark } else { &[] }, &lines].concat()
    }

    fn take_stamp(&mut self) {
        let mut paths =
            self.files.as_ref().map_or_else(|| vec![self.path.clone()], |own| own.sources());
        // A file that is added to a series changes its folder.
        let folders =
            self.level_files().into_iter().filter(|_| self.is_series).filter_map(Path::parent);
        paths.extend(folders.map(Path::to_owned).chain([self.path.with_file_name(Policy::FILE)]));
        paths.extend(self.attachment.clone());
        paths.dedup();
        self.hashes = paths.iter().map(|path| hash_of_file(path)).collect();
        (self.watched, self.stamp, self.noticed) = (paths.into(), self.stamp_now(), None);
    }

    /// A file that has been removed has no stamp, since saving it destroys nothing.
    fn stamp_now(&self) -> Option<i64> {
        let (path, files) = (self.surviving_path(), self.files.as_deref());
        let mut all = files.map(LevelFiles::sources).unwrap_or_default();
        let siblings =
            files.filter(|_| self.is_series).and_then(|files| series::siblings(files, &path));
        all.extend(siblings.into_iter().flat_map(|(paths, _)| paths));
        all.extend(self.attachment.iter().flat_map(|own| [own.clone(), path.clone()]));
        all.sort();
        all.dedup();
        if all.len() < 2 {
            return hash_of_file(&path);
        }
        let mut hasher = DefaultHasher::new();
        all.iter()
            .filter_map(|path| Some((path, hash_of_file(path)?)))
            .for_each(|own| own.hash(&mut hasher));
        path.exists().then(|| hasher.finish().cast_signed())
    }

    /// Whether the files hold something that saving would destroy.
    pub(super) fn has_changed(&self) -> bool {
        self.stamp_now().is_some_and(|now| Some(now) != self.stamp)
    }

    /// The files that have changed outside, in words.
    pub(super) fn changed_files(&self) -> String {
        let changed =
            self.watched.iter().zip(&self.hashes).filter(|&(path, &old)| hash_of_file(path) != old);
        let mut names = Vec::from_iter(
            changed.filter_map(|(path, _)| Some(path.file_name()?.display().to_string())),
        );
        names.dedup();
        if names.is_empty() { self.name().unwrap_or_default() } else { listed(&names) }
    }

    /// Whether the files have changed, and not in a way that was noticed before.
    pub(super) fn notice_change(&mut self) -> bool {
        let now = self.stamp_now();
        now.is_some() && std::mem::replace(&mut self.noticed, now) != now && now != self.stamp
    }

    /// Whether writing to `path` would replace one of the level files, by whatever name or link.
    pub(crate) fn is_at(&self, path: &Path) -> bool {
        is_same_file(&self.path, path)
            || self.level_files().iter().any(|own| is_same_file(own, path))
    }
}

/// Whether `path` is a folder's policy file, or the target of a linked policy file in a folder
/// above `source`.
pub(crate) fn is_policy_file(path: &Path, source: Option<&Path>) -> bool {
    let mut folders = source.into_iter().flat_map(|source| source.ancestors().skip(1));
    is_policy_name(path)
        || path.canonicalize().is_ok_and(|real| {
            is_policy_name(&real)
                || folders.any(|folder| is_same_file(&folder.join(Policy::FILE), &real))
        })
}

fn is_policy_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(Policy::FILE))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| absolute(path));
    real(one) == real(other)
}

fn stamp(bytes: &[u8]) -> i64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish().cast_signed()
}

fn hash_of_file(path: &Path) -> Option<i64> {
    read_file(path).map(|bytes| stamp(&bytes))
}

/// Reads only regular files, because a device or a pipe could block for ever.
fn read_file(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| std::fs::read(path).ok())?
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
