//! Opening, saving and closing, with the questions that keep work from being lost.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use egui::{Id, Key, Modal, TextEdit, Ui};
use gridwright_formats::{Format, Pack};

use crate::document::Document;

/// A dialog that is gone sooner was never shown: without a portal, Linux has none.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

/// Something that puts the document away.
#[derive(Clone)]
pub(crate) enum Leaving {
    New,
    Open,
    Quit,
}

/// What a path is wanted for.
#[derive(Clone)]
enum Purpose {
    Open,
    Save { then: Option<Leaving> },
}

enum Question {
    Unsaved(Leaving),
    SystemDialog { purpose: Purpose, answer: Receiver<Option<PathBuf>>, since: Instant },
    TypedPath { purpose: Purpose, text: String },
    Overwrite { path: PathBuf, then: Option<Leaving> },
    Failure(String),
}

/// What the rest of the editor must do next.
pub(crate) enum Result {
    Replace(Box<Document>),
    Quit,
}

pub(crate) struct Files {
    context: egui::Context,
    pub(crate) has_system_dialogs: bool,
    question: Option<Question>,
    result: Option<Result>,
}

impl Files {
    pub(crate) fn new(context: &egui::Context) -> Self {
        Self { context: context.clone(), has_system_dialogs: false, question: None, result: None }
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    pub(crate) fn take_result(&mut self) -> Option<Result> {
        self.result.take()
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
            Ok(document) => self.result = Some(Result::Replace(Box::new(document))),
            Err(error) => self.question = Some(Question::Failure(error.to_string())),
        }
    }

    pub(crate) fn save(&mut self, document: &mut Document, then: Option<Leaving>) {
        match document.save_path().map(Path::to_owned) {
            Some(path) => self.write(document, &path, then),
            None => self.ask_for_path(document, Purpose::Save { then }),
        }
    }

    pub(crate) fn save_as(&mut self, document: &Document) {
        self.ask_for_path(document, Purpose::Save { then: None });
    }

    fn go(&mut self, document: &Document, leaving: Leaving) {
        match leaving {
            Leaving::New => {
                self.result = Some(Result::Replace(Box::new(Document::new(Pack::default()))))
            }
            Leaving::Open => self.ask_for_path(document, Purpose::Open),
            Leaving::Quit => self.result = Some(Result::Quit),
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
        let name = Path::new(&document.name()).with_extension("toml").display().to_string();
        let (sender, answer) = channel();
        let (opens, context) = (matches!(purpose, Purpose::Open), self.context.clone());
        // A dialog blocks its thread, which would freeze the window.
        std::thread::spawn(move || {
            let extensions: Vec<_> =
                Format::ALL.iter().flat_map(|format| format.extensions()).collect();
            let path = if opens {
                dialog.add_filter("Levels", &extensions).add_filter("All files", &["*"]).pick_file()
            } else {
                dialog.add_filter("Gridwright pack", &["toml"]).set_file_name(name).save_file()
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
        let Purpose::Save { then } = purpose else { return self.open(given) };
        let is_toml = Format::from_path(given) == Some(Format::Toml);
        let path = if is_toml { given.to_owned() } else { given.with_added_extension("toml") };
        if path.exists() && !(is_confirmed && is_toml) {
            self.question = Some(Question::Overwrite { path, then });
        } else {
            self.write(document, &path, then);
        }
    }

    pub(crate) fn show(&mut self, document: &mut Document) {
        let Some(question) = self.question.take() else { return };
        let modal = Modal::new(Id::unique("files")).show(&self.context.clone(), |ui| {
            ui.set_width(400.0);
            self.ask(ui, document, question)
        });
        let is_dismissed = modal.should_close();
        match modal.inner {
            Some(open) if !is_dismissed => self.question = Some(open),
            _ => self.context.request_repaint(),
        }
    }

    /// Shows a question, and gives it back unless it was answered.
    fn ask(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        mut question: Question,
    ) -> Option<Question> {
        match &mut question {
            Question::Unsaved(leaving) => {
                ui.heading("Save your changes?");
                ui.label(format!("{} has changes that are not saved.", document.name()));
                match buttons(ui, &["Save", "Discard", "Cancel"]) {
                    Some(0) => self.save(document, Some(leaving.clone())),
                    Some(1) => self.go(document, leaving.clone()),
                    Some(_) => {}
                    None => return Some(question),
                }
            }
            Question::SystemDialog { purpose, answer, since } => {
                ui.label("Choose a file in the dialog.");
                match answer.try_recv() {
                    Ok(Some(path)) => self.chosen(document, purpose.clone(), &path, true),
                    Err(TryRecvError::Empty) => return Some(question),
                    Ok(None) if since.elapsed() > QUICKEST_CANCEL => {}
                    Ok(None) | Err(TryRecvError::Disconnected) => {
                        self.question = Some(Question::TypedPath {
                            purpose: purpose.clone(),
                            text: String::new(),
                        });
                    }
                }
            }
            Question::TypedPath { purpose, text } => {
                let verb = if matches!(purpose, Purpose::Open) { "Open" } else { "Save" };
                ui.heading(format!("{verb} a pack"));
                let label = ui.label("Path");
                let field = ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY));
                let is_entered =
                    ui.input(|input| input.key_pressed(Key::Enter)) && field.lost_focus();
                if ui.memory(|memory| memory.focused().is_none()) {
                    field.request_focus();
                }
                field.labelled_by(label.id);
                match buttons(ui, &[verb, "Cancel"]).or(is_entered.then_some(0)) {
                    Some(0) if !text.trim().is_empty() => {
                        self.chosen(document, purpose.clone(), Path::new(text.trim()), false);
                    }
                    Some(1) => {}
                    _ => return Some(question),
                }
            }
            Question::Overwrite { path, then } => {
                ui.heading("Replace the file?");
                ui.label(format!("{} exists already.", path.display()));
                match buttons(ui, &["Replace", "Cancel"]) {
                    Some(0) => self.write(document, path, then.take()),
                    Some(_) => {}
                    None => return Some(question),
                }
            }
            Question::Failure(message) => {
                ui.heading("That didn't work");
                ui.label(message.as_str());
                if buttons(ui, &["OK"]).is_none() {
                    return Some(question);
                }
            }
        }
        None
    }
}

/// A row of buttons, and which was clicked.
fn buttons(ui: &mut Ui, names: &[&str]) -> Option<usize> {
    ui.add_space(6.0);
    let clicks: Vec<bool> =
        ui.horizontal(|ui| names.iter().map(|&name| ui.button(name).clicked()).collect()).inner;
    clicks.iter().position(|&clicked| clicked)
}
