//! Opening, saving and closing, with the questions that keep work from being lost.

mod dialog;
mod export;
mod findings;
mod opening;
mod paths;
mod purpose;
mod questions;
mod recovery;
mod repeat;
mod review;
mod saving;
mod slot;

pub use dialog::PathRequest;
pub(crate) use dialog::{ShowDialog, system_dialog};
pub(crate) use paths::with_home;
pub(crate) use purpose::CloseAction;

use std::path::{Path, PathBuf};

use self::dialog::{Answer, Dialog};
use self::export::Writing;
use self::opening::{Opening, Part};
use self::purpose::Purpose;
use self::recovery::Recovery;
use self::repeat::Repeat;
use self::review::Review;
use self::slot::Slot;
use crate::commands::ImageUse;
use crate::discovery::Wizard;
use crate::document::{Document, Save};
use crate::preferences::ExportHabit;
use crate::watch::Watch;

enum Question {
    Unsaved(CloseAction),
    /// Asks for a path. While `typed` is `None`, only the system's dialog is used, and there is no
    /// text field.
    Path {
        purpose: Purpose,
        dialog: Option<Dialog>,
        typed: Option<String>,
    },
    /// Writing to `path` would replace the `existing` files.
    Overwrite {
        path: PathBuf,
        existing: Vec<PathBuf>,
        purpose: Purpose,
    },
    /// The file must not be written, and another can be chosen.
    Refused {
        cause: String,
        purpose: Purpose,
    },
    ExportReview(Review),
    Exporting(Writing),
    /// The export that a save has started must end first.
    Closing(CloseAction),
    Opening(Opening),
    ChangedOnDisk {
        path: PathBuf,
        then: Option<CloseAction>,
    },
    /// The files can't hold all of the document.
    LeftOut {
        save: Box<Save>,
        then: Option<CloseAction>,
    },
    /// The file has changed outside, and so has the document.
    Reload,
    /// A file can't be read, and may only lack a description.
    Unreadable {
        cause: String,
        folder: PathBuf,
    },
    Discover(Box<Wizard>),
    /// Which of a game's files to open.
    Choose(Vec<Part>),
    Failure(String),
}

impl Question {
    /// Whether a dialog is open or files are being written, in which case the question can't be
    /// dismissed.
    fn is_under_way(&self) -> bool {
        match self {
            Self::Path { typed, .. } => typed.is_none(),
            Self::Exporting(writing) => !writing.has_ended(),
            _ => false,
        }
    }
}

/// What the rest of the editor must do next.
pub(crate) enum Next {
    Show(Box<Document>),
    UseImage(ImageUse, PathBuf),
    UsePlays(PathBuf),
    Quit,
}

pub(crate) struct Files {
    context: egui::Context,
    /// Opens the system's file dialog. If this is `None`, paths are typed.
    pub(crate) show_dialog: Option<ShowDialog>,
    question: Option<Question>,
    next: Option<Next>,
    recovery: Option<Recovery>,
    /// Unsaved work from a run that crashed, until the designer has said what to do with it, and its
    /// description.
    abandoned: Option<(Slot, String)>,
    /// How the document was last exported.
    pub(crate) habit: ExportHabit,
    repeat: Option<Repeat>,
    /// Whether a thread watches the document's files.
    pub(crate) watches: bool,
    watch: Option<Watch>,
    /// Whether the document has to be compared with its files.
    pub(crate) may_have_changed: bool,
    /// Something for the status bar.
    notice: Option<String>,
}

impl Files {
    pub(crate) fn new(context: &egui::Context, state_folder: Option<&Path>) -> Self {
        let folder = state_folder.map(|folder| folder.join("unsaved"));
        let abandoned = folder.as_deref().and_then(Slot::abandoned).map(|mut slot| {
            let description = slot.description();
            (slot, description)
        });
        Self {
            context: context.clone(),
            show_dialog: None,
            question: None,
            next: None,
            recovery: folder.map(Recovery::new),
            abandoned,
            habit: ExportHabit::default(),
            repeat: None,
            watches: false,
            watch: None,
            may_have_changed: false,
            notice: None,
        }
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.question.is_some() || self.abandoned.is_some()
    }

    /// Watches the document's files, and keeps a recovery copy of its unsaved changes. `None` removes the copy, when the
    /// editor quits.
    pub(crate) fn sync(&mut self, document: Option<&Document>) {
        self.recovery.iter_mut().for_each(|recovery| recovery.sync(document));
        let paths = document.and_then(Document::watched_paths).filter(|_| self.watches);
        if paths != self.watch.as_ref().map(|watch| &watch.paths) {
            self.watch = paths.map(|paths| Watch::start(&self.context, paths.clone()));
        }
        self.may_have_changed |= self.watch.as_ref().is_some_and(Watch::take_signal);
    }

    pub(crate) fn take_notice(&mut self) -> Option<String> {
        let written = self
            .repeat
            .take_if(|own| matches!(own.outcome(), Some(Ok(_))))
            .and_then(|own| own.status().ok());
        self.notice.take().or(written)
    }

    /// How the export that runs without a dialog is getting on, or why it has failed.
    pub(crate) fn export_status(&self) -> Option<Result<String, String>> {
        self.repeat.as_ref().map(Repeat::status)
    }

    /// Why no recovery copy can be kept.
    pub(crate) fn failure(&self) -> Option<&String> {
        self.recovery.as_ref()?.failure.get()
    }

    /// Acts on a dialog's answer, which may come while the window is hidden.
    pub(crate) fn take_answer(&mut self, document: &mut Document) {
        let Some(Question::Path { purpose, dialog, typed }) = &mut self.question else { return };
        let Some(answer) = dialog.as_ref().and_then(Dialog::answer) else { return };
        *dialog = None;
        match answer {
            Answer::Chosen(path) => {
                let purpose = purpose.clone();
                self.question = None;
                self.chosen(document, purpose, &path, true);
            }
            Answer::Cancelled if typed.is_none() => self.question = None,
            Answer::Cancelled | Answer::NeverShown => {
                typed.get_or_insert_with(|| {
                    purpose.proposed_text(&self.context, document, &self.habit)
                });
            }
        }
    }

    pub(crate) fn take_next(&mut self) -> Option<Next> {
        self.next.take()
    }

    pub(crate) fn close(&mut self, document: &Document, action: CloseAction) {
        if self.question.as_ref().is_some_and(Question::is_under_way) {
            return;
        }
        if document.has_unsaved_changes() {
            self.question = Some(Question::Unsaved(action));
        } else {
            self.finish_closing(document, action);
        }
    }

    pub(crate) fn export(&mut self, document: &mut Document) {
        document.reread_policy();
        let review = Review::start(&self.context, document, self.habit.clone());
        self.repeat.take_if(|own| own.outcome().is_some());
        self.question = Some(Question::ExportReview(review));
    }

    pub(crate) fn export_again(&mut self, document: &Document) {
        if let Some(path) = &self.habit.path {
            self.repeat = Some(Repeat::start(
                &self.context,
                document,
                path,
                self.habit.choices,
                self.repeat.take(),
            ));
        }
    }

    pub(crate) fn export_table(&mut self, document: &Document, bytes: Vec<u8>) {
        self.ask_for_path(document, Purpose::Table(bytes));
    }

    pub(crate) fn share(&mut self, document: &Document, page: gridwright_share::Page) {
        self.ask_for_path(document, Purpose::Share(page.into()));
    }

    pub(crate) fn choose_plays(&mut self, document: &Document) {
        self.ask_for_path(document, Purpose::Plays);
    }

    pub(crate) fn choose_image(&mut self, document: &Document, purpose: ImageUse) {
        self.ask_for_path(document, Purpose::Image(purpose));
    }

    fn finish_closing(&mut self, document: &Document, action: CloseAction) {
        if self.repeat.take_if(|own| own.outcome().is_some()).is_none() && self.repeat.is_some() {
            return self.question = Some(Question::Closing(action));
        }
        match action {
            CloseAction::Show(pack) => self.next = Some(Next::Show(Box::new(Document::new(*pack)))),
            CloseAction::Open => self.ask_for_path(document, Purpose::Open),
            CloseAction::OpenFolder => self.ask_for_path(document, Purpose::OpenFolder),
            CloseAction::OpenFile(path) => self.open(&path),
            CloseAction::Quit => self.next = Some(Next::Quit),
        }
    }

    fn ask_for_path(&mut self, document: &Document, purpose: Purpose) {
        let request = purpose.request(document, &self.habit);
        let dialog =
            self.show_dialog.as_ref().map(|show| Dialog::open(&self.context, show, request));
        let typed =
            dialog.is_none().then(|| purpose.proposed_text(&self.context, document, &self.habit));
        self.question = Some(Question::Path { purpose, dialog, typed });
    }

    /// Acts on a chosen path. `is_confirmed` tells whether the dialog has already asked about
    /// replacing the file at `given`.
    fn chosen(
        &mut self,
        document: &mut Document,
        purpose: Purpose,
        given: &Path,
        is_confirmed: bool,
    ) {
        match purpose {
            Purpose::Open | Purpose::OpenFolder => self.open(given),
            Purpose::Image(purpose) => self.next = Some(Next::UseImage(purpose, given.to_owned())),
            Purpose::Plays => self.next = Some(Next::UsePlays(given.to_owned())),
            _ => self.write_chosen(document, purpose, given, is_confirmed),
        }
    }
}
