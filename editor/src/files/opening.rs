//! Opens a file or a game's folder, and reloads what has changed outside.

use std::path::{Path, PathBuf};

use egui::mutex::Mutex;
use gridwright_formats::{Description, FileError, Format, LevelFiles};
use gridwright_rules::counted;

use super::{Files, Next, Question};
use crate::discovery::Wizard;
use crate::document::{Document, described, is_policy_file};
use crate::job::Pending;

/// A file of more bytes than this is read on another thread, so that the window still answers.
const LARGE_FILE: u64 = 1 << 20;

/// A large file that is being read.
pub(super) struct Opening {
    pub(super) path: PathBuf,
    pub(super) reading: Pending<Mutex<Option<Result<Document, FileError>>>>,
}

/// Some of a game's levels, which open together.
pub(super) struct Part {
    pub(super) name: String,
    pub(super) path: PathBuf,
}

impl Files {
    pub(crate) fn open(&mut self, path: &Path) {
        if path.is_dir() {
            return self.open_folder(path);
        }
        if path.metadata().is_ok_and(|file| file.len() > LARGE_FILE) {
            let own = path.to_owned();
            let reading = Pending::start(&self.context, move |_| {
                let document = Document::open(&own);
                // These are kept, and would otherwise hold up the first frame.
                document
                    .iter()
                    .flat_map(Document::levels)
                    .for_each(|level| _ = (level.likeness(), level.keywords()));
                Ok(Mutex::new(Some(document)))
            });
            return self.question =
                Some(Question::Opening(Opening { path: path.to_owned(), reading }));
        }
        self.finish_opening(path, Document::open(path));
    }

    /// Opens a path from the command line. The name of a pack that is not there yet starts that pack.
    pub(crate) fn open_or_start(&mut self, path: &Path) {
        let has_folder =
            std::path::absolute(path).is_ok_and(|own| own.parent().is_some_and(Path::is_dir));
        let is_pack = Format::from_path(path) == Some(Format::Toml) && !is_policy_file(path, None);
        if !(is_pack && has_folder && path.symlink_metadata().is_err()) {
            return self.open(path);
        }
        self.next = Some(Next::Show(Box::new(Document::unwritten(path))));
        self.notice = Some(format!("There is no {} yet. Saving creates it.", path.display()));
    }

    pub(super) fn finish_opening(&mut self, path: &Path, document: Result<Document, FileError>) {
        match document {
            Ok(document) => self.next = Some(Next::Show(Box::new(document))),
            Err(error) => {
                let folder = path.is_file().then(|| std::path::absolute(path).ok()).flatten();
                let folder = folder.and_then(|path| Some(path.parent()?.to_owned()));
                let is_undescribed =
                    |folder: &PathBuf| matches!(Description::of_folder(folder), Ok(None));
                self.question = Some(match folder.filter(is_undescribed) {
                    Some(folder) => Question::Unreadable { cause: error.to_string(), folder },
                    None => Question::Failure(error.to_string()),
                })
            }
        }
    }

    /// Opens the levels that the folder's description lists. If it has none, they are searched for.
    pub(super) fn open_folder(&mut self, folder: &Path) {
        let listed = Description::of_folder(folder).and_then(|description| {
            description.iter().try_for_each(|own| own.files().map(drop))?;
            Ok(description.map(parts))
        });
        match listed {
            Ok(Some(parts)) if parts.len() == 1 => self.open(&parts[0].path),
            Ok(Some(parts)) => self.question = Some(Question::Choose(parts)),
            Ok(None) => {
                let wizard = Wizard::start(&self.context, folder);
                self.question = Some(Question::Discover(Box::new(wizard)))
            }
            Err(error) => self.question = Some(Question::Failure(error.to_string())),
        }
    }

    /// Reloads the document if its files have changed, or asks if it has edits of its own.
    pub(crate) fn follow_disk(&mut self, document: &mut Document) {
        if self.is_asking() || !std::mem::take(&mut self.may_have_changed) {
            return;
        }
        document.reread_policy();
        match document.notice_change_on_disk() {
            true if document.has_unsaved_changes() => self.question = Some(Question::Reload),
            true => self.reload(document),
            false => {}
        }
    }

    pub(super) fn reload(&mut self, document: &mut Document) {
        let changed = document.changed_files();
        self.notice = Some(match document.reload() {
            Ok(()) => format!("Reloaded, since another program changed {changed}. Undo goes back."),
            Err(error) => format!("The file has changed, and can't be reloaded: {error}"),
        });
    }
}

fn parts(description: Description) -> Vec<Part> {
    let folder = description.path().with_file_name("");
    let name = |path: &Path| path.strip_prefix(&folder).unwrap_or(path).display().to_string();
    let of_files = |files: LevelFiles| {
        let (paths, levels) = (files.paths(), counted(files.pack().levels.len(), "level"));
        let others = if paths.len() > 1 { " and others" } else { "" };
        Part { name: format!("{}{others} ({levels})", name(paths[0])), path: paths[0].to_owned() }
    };
    let (sources, options) = described(description);
    let of_source = |paths: Vec<PathBuf>| match LevelFiles::open_all(&paths, &options) {
        Ok(all) => Vec::from_iter(all.into_iter().map(of_files)),
        // Opening the file that is at fault reports it.
        Err(_) => paths.into_iter().map(|path| Part { name: name(&path), path }).collect(),
    };
    sources.into_iter().flat_map(of_source).collect()
}
