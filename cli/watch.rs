//! Waits for files to change. It looks at them in turn, since that works on every file system and
//! for every way in which editors save.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use gridwright_formats::Policy;
use gridwright_solver::Control;

use crate::options::Selection;

const INTERVAL: Duration = Duration::from_millis(150);

type Stamp = (PathBuf, u64, Option<SystemTime>);

pub(crate) struct Watch {
    paths: Vec<PathBuf>,
    stamps: Vec<Stamp>,
}

impl Watch {
    pub(crate) fn new(selection: &Selection) -> Self {
        let above = selection.paths.iter().filter_map(|path| std::path::absolute(path).ok());
        let policies = above.flat_map(|path| {
            path.ancestors().map(|folder| folder.join(Policy::FILE)).collect::<Vec<_>>()
        });
        let mut watch = Self {
            paths: selection
                .paths
                .iter()
                .cloned()
                .chain(policies)
                .chain(selection.reading.config.clone())
                .collect(),
            stamps: Vec::new(),
        };
        watch.has_changed();
        watch
    }

    /// Returns once the files have changed and come to rest, or with `false` if it is cancelled.
    pub(crate) fn wait(&mut self, control: &Control) -> bool {
        let mut has_changed = false;
        while !control.is_cancelled() {
            std::thread::sleep(INTERVAL);
            match self.has_changed() {
                false if has_changed => return true,
                now => has_changed = now,
            }
        }
        false
    }

    fn has_changed(&mut self) -> bool {
        let mut stamps = Vec::new();
        self.paths.iter().for_each(|path| stamp(path, &mut stamps));
        stamps.sort_unstable();
        std::mem::replace(&mut self.stamps, stamps) != self.stamps
    }
}

fn stamp(path: &Path, stamps: &mut Vec<Stamp>) {
    let Ok(entries) = path.read_dir() else {
        return stamps.extend(
            path.metadata().ok().map(|file| (path.to_owned(), file.len(), file.modified().ok())),
        );
    };
    for entry in
        entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
    {
        let path = entry.path();
        let is_watched = gridwright_formats::Format::from_path(&path).is_some() && path.is_file();
        if is_watched || entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            stamp(&path, stamps);
        }
    }
}
