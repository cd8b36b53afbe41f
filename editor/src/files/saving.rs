//! Saves the document, after the questions that keep anything from being lost.

use std::path::{Path, PathBuf, is_separator};

use gridwright_formats::{Format, save_bytes};

use super::export::Writing;
use super::{CloseAction, Files, Purpose, Question};
use crate::document::{Document, Save};
use crate::preferences::ExportHabit;

impl Files {
    pub(crate) fn save(&mut self, document: &mut Document, then: Option<CloseAction>) {
        match document.save_path().map(Path::to_owned) {
            Some(path) if document.refusal().is_some() => {
                self.write_unless_refused(document, &path, Purpose::Save { then }, true)
            }
            Some(path) if document.has_changed_on_disk() => {
                self.question = Some(Question::ChangedOnDisk { path, then })
            }
            Some(path) => self.write(document, &path, then),
            None => self.ask_for_path(document, Purpose::Save { then }),
        }
    }

    pub(crate) fn save_as(&mut self, document: &Document) {
        self.ask_for_path(document, Purpose::Save { then: None });
    }

    /// Acts on a path that was chosen to write to. `is_confirmed` tells whether the dialog has already
    /// asked about replacing the file at `given`.
    pub(super) fn write_chosen(
        &mut self,
        document: &mut Document,
        purpose: Purpose,
        given: &Path,
        is_confirmed: bool,
    ) {
        if given.to_string_lossy().ends_with(is_separator) {
            let cause = format!("{} is a folder. Add a name for the file.", given.display());
            return self.question = Some(Question::Refused { cause, purpose });
        }
        let has_ending = match purpose {
            Purpose::Save { .. } => {
                Format::from_path(given).is_some() || document.is_named_like_game_file(given)
            }
            _ => given.extension().is_some_and(|own| own.eq_ignore_ascii_case(purpose.extension())),
        };
        let path = if has_ending {
            given.to_owned()
        } else {
            given.with_added_extension(purpose.extension())
        };
        self.write_unless_refused(document, &path, purpose, is_confirmed && has_ending);
    }

    pub(super) fn write_unless_refused(
        &mut self,
        document: &mut Document,
        path: &Path,
        purpose: Purpose,
        is_confirmed: bool,
    ) {
        let files = match &purpose {
            Purpose::Export(plan) => Ok(plan.files(path)),
            Purpose::Table(_) | Purpose::Share(_) => Ok(vec![path.to_owned()]),
            _ => document
                .prepare_save(path)
                .map(|save| save.targets())
                .map_err(|error| error.to_string()),
        };
        let allowed = |files: Vec<PathBuf>| {
            files.iter().find_map(|file| purpose.refusal(document, file)).map_or(Ok(files), Err)
        };
        let mut files = match files.and_then(allowed) {
            Ok(files) => files,
            Err(cause) => return self.question = Some(Question::Refused { cause, purpose }),
        };
        // The files of the last export are meant to be replaced.
        let is_repeated = matches!(&purpose, Purpose::Export(plan) if is_confirmed && self.habit.path.as_deref() == Some(path) && self.habit.choices.is_split == plan.choices.is_split);
        files.retain(|file| file.exists() && !(is_repeated || is_confirmed && file == path));
        if files.is_empty() {
            self.write_for(document, path, purpose);
        } else {
            self.question =
                Some(Question::Overwrite { path: path.to_owned(), existing: files, purpose });
        }
    }

    pub(super) fn write_for(&mut self, document: &mut Document, path: &Path, purpose: Purpose) {
        match purpose {
            Purpose::Save { then } => self.write(document, path, then),
            Purpose::Export(plan) => {
                self.habit =
                    ExportHabit { path: std::path::absolute(path).ok(), choices: plan.choices };
                self.repeat = None;
                self.question = Some(Question::Exporting(Writing::start(&self.context, plan, path)))
            }
            Purpose::Table(bytes) => match save_bytes(path, &bytes) {
                Ok(()) => self.notice = Some(format!("Wrote the table to {}.", path.display())),
                Err(error) => self.question = Some(Question::Failure(error.to_string())),
            },
            Purpose::Share(page) => match save_bytes(path, page.html.as_bytes()) {
                Ok(()) if page.left_out.is_empty() => {
                    self.notice =
                        Some(format!("Wrote {}. Send it to your players.", path.display()))
                }
                Ok(()) => {
                    self.notice = Some(format!(
                        "Wrote {}, but left out {}.",
                        path.display(),
                        page.left_out.join("; ")
                    ))
                }
                Err(error) => self.question = Some(Question::Failure(error.to_string())),
            },
            Purpose::Open | Purpose::OpenFolder | Purpose::Image(_) | Purpose::Plays => {}
        }
    }

    pub(super) fn write(
        &mut self,
        document: &mut Document,
        path: &Path,
        then: Option<CloseAction>,
    ) {
        match document.prepare_save(path) {
            Ok(save) if document.needs_consent(&save) => {
                self.question = Some(Question::LeftOut { save: Box::new(save), then })
            }
            Ok(save) => self.finish_saving(document, save, then),
            Err(error) => {
                let purpose = Purpose::Save { then };
                self.question = Some(Question::Refused { cause: error.to_string(), purpose })
            }
        }
    }

    pub(super) fn finish_saving(
        &mut self,
        document: &mut Document,
        save: Save,
        then: Option<CloseAction>,
    ) {
        match document.save(save) {
            Err(error) => self.question = Some(Question::Failure(error.to_string())),
            Ok(notice) => {
                self.notice = notice;
                if self.habit.choices.follows_saves {
                    self.export_again(document);
                }
                then.into_iter().for_each(|action| self.finish_closing(document, action));
            }
        }
    }
}
