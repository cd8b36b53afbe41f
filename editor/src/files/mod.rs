//! Opening, saving and closing, with the questions that keep work from being lost.

mod export;
mod questions;
mod recovery;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Instant;

use gridwright_formats::{Format, Pack};

use self::export::{Choices, Export};
use self::recovery::{Recovery, Slot};
use crate::document::Document;

/// Something that puts the document away.
#[derive(Clone)]
pub(crate) enum Leaving {
    New,
    Open,
    OpenFile(PathBuf),
    Quit,
}

/// What a path is wanted for.
#[derive(Clone)]
enum Purpose {
    Open,
    Save { then: Option<Leaving> },
    Export(Choices),
}

enum Question {
    Unsaved(Leaving),
    SystemDialog { purpose: Purpose, answer: Receiver<Option<PathBuf>>, since: Instant },
    TypedPath { purpose: Purpose, text: String },
    Overwrite { path: PathBuf, purpose: Purpose },
    ExportChoices(Choices),
    Exporting(Export),
    ChangedOnDisk { path: PathBuf, then: Option<Leaving> },
    Failure(String),
}

/// What the rest of the editor must do next.
pub(crate) enum Next {
    Show(Box<Document>),
    Quit,
}

pub(crate) struct Files {
    context: egui::Context,
    pub(crate) has_system_dialogs: bool,
    question: Option<Question>,
    next: Option<Next>,
    recovery: Option<Recovery>,
    /// Unsaved work from a run that crashed, until it has been asked about.
    abandoned: Option<Slot>,
}

impl Files {
    pub(crate) fn new(context: &egui::Context, state_folder: Option<&Path>) -> Self {
        let folder = state_folder.map(|folder| folder.join("unsaved"));
        let abandoned = folder.as_deref().and_then(Slot::abandoned);
        Self {
            context: context.clone(),
            has_system_dialogs: false,
            question: None,
            next: None,
            recovery: folder.map(Recovery::new),
            abandoned,
        }
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.question.is_some() || self.abandoned.is_some()
    }

    /// Keeps a copy of the document's unsaved changes. `None` once they have been given up.
    pub(crate) fn follow(&mut self, document: Option<&Document>) {
        self.recovery.iter_mut().for_each(|recovery| recovery.follow(document));
    }

    /// Why no such copy can be kept.
    pub(crate) fn failure(&self) -> Option<&String> {
        self.recovery.as_ref()?.failure.get()
    }

    pub(crate) fn take_next(&mut self) -> Option<Next> {
        self.next.take()
    }

    pub(crate) fn leave(&mut self, document: &Document, leaving: Leaving) {
        if document.has_unsaved_changes() {
            self.question = Some(Question::Unsaved(leaving));
        } else {
            self.go(document, leaving);
        }
    }

    pub(crate) fn open(&mut self, path: &Path) {
        match Document::open(path) {
            Ok(document) => self.next = Some(Next::Show(Box::new(document))),
            Err(error) => self.question = Some(Question::Failure(error.to_string())),
        }
    }

    pub(crate) fn save(&mut self, document: &mut Document, then: Option<Leaving>) {
        match document.save_path().map(Path::to_owned) {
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

    pub(crate) fn export(&mut self) {
        self.question = Some(Question::ExportChoices(Choices::default()));
    }

    fn go(&mut self, document: &Document, leaving: Leaving) {
        match leaving {
            Leaving::New => self.next = Some(Next::Show(Box::new(Document::new(Pack::default())))),
            Leaving::Open => self.ask_for_path(document, Purpose::Open),
            Leaving::OpenFile(path) => self.open(&path),
            Leaving::Quit => self.next = Some(Next::Quit),
        }
    }

    fn write(&mut self, document: &mut Document, path: &Path, then: Option<Leaving>) {
        match (document.save(path), then) {
            (Err(error), _) => self.question = Some(Question::Failure(error.to_string())),
            (Ok(()), Some(leaving)) => self.go(document, leaving),
            (Ok(()), None) => {}
        }
    }

    fn ask_for_path(&mut self, document: &Document, purpose: Purpose) {
        if !self.has_system_dialogs {
            self.question = Some(Question::TypedPath { purpose, text: String::new() });
            return;
        }
        let mut dialog = rfd::FileDialog::new();
        if let Some(folder) = document.path().and_then(Path::parent) {
            dialog = dialog.set_directory(folder);
        }
        let extension = purpose.extension();
        let name = Path::new(&document.name()).with_extension(extension).display().to_string();
        let (sender, answer) = channel();
        let (opens, context) = (matches!(purpose, Purpose::Open), self.context.clone());
        // A dialog blocks its thread, which would freeze the window.
        std::thread::spawn(move || {
            let extensions: Vec<_> =
                Format::ALL.iter().flat_map(|format| format.extensions()).collect();
            let path = if opens {
                dialog.add_filter("Levels", &extensions).add_filter("All files", &["*"]).pick_file()
            } else {
                dialog
                    .add_filter(extension.to_uppercase(), &[extension])
                    .set_file_name(name)
                    .save_file()
            };
            drop(sender.send(path));
            context.request_repaint();
        });
        self.question = Some(Question::SystemDialog { purpose, answer, since: Instant::now() });
    }

    /// `is_confirmed` tells whether the dialog has asked about replacing the file at `given`.
    fn chosen(
        &mut self,
        document: &mut Document,
        purpose: Purpose,
        given: &Path,
        is_confirmed: bool,
    ) {
        if let Purpose::Open = purpose {
            return self.open(given);
        }
        let has_ending = given
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case(purpose.extension()));
        let path = if has_ending {
            given.to_owned()
        } else {
            given.with_added_extension(purpose.extension())
        };
        if path.exists() && !(is_confirmed && has_ending) {
            self.question = Some(Question::Overwrite { path, purpose });
        } else {
            self.write_for(document, &path, purpose);
        }
    }

    fn write_for(&mut self, document: &mut Document, path: &Path, purpose: Purpose) {
        match purpose {
            Purpose::Save { then } => self.write(document, path, then),
            Purpose::Export(choices) => {
                self.question =
                    Some(Question::Exporting(Export::start(&self.context, document, path, choices)))
            }
            Purpose::Open => {}
        }
    }
}

impl Purpose {
    fn extension(&self) -> &'static str {
        if matches!(self, Self::Export(Choices { is_json: true, .. })) { "json" } else { "toml" }
    }
}
