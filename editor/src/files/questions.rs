//! The dialogs that ask the questions about files.

use egui::{Key, Modifiers, ScrollArea, Ui};
use gridwright_rules::listed;

use super::review::Decision;
use super::slot::Slot;
use super::{Files, Next, Purpose, Question, paths};
use crate::discovery::Ending;
use crate::document::Document;
use crate::theme;
use crate::widgets::dialog::{buttons, buttons_with_usual};
use crate::widgets::typing;

impl Files {
    pub(crate) fn show(&mut self, document: &mut Document) {
        let Some(question) = self.question.take() else {
            return self.abandoned =
                self.abandoned.take().and_then(|(slot, text)| self.offer(slot, text));
        };
        let modal = theme::modal(&self.context, "files").show(&self.context.clone(), |ui| {
            ui.set_width(400.0);
            self.ask(ui, document, question)
        });
        // A click outside the dialog doesn't close it, because it may only be meant to raise the
        // window.
        let is_escaped =
            self.context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        match modal.inner {
            Some(open) if !is_escaped || open.is_under_way() => self.question = Some(open),
            _ => self.context.request_repaint(),
        }
    }

    /// Offers to recover the work that a crash left. Returns the slot until the designer has
    /// answered.
    fn offer(&mut self, mut slot: Slot, description: String) -> Option<(Slot, String)> {
        let modal = theme::modal(&self.context, "recovery").show(&self.context, |ui| {
            ui.set_width(400.0);
            ui.heading("Recover unsaved work?");
            ui.label(&description);
            buttons(ui, &["Recover", "Ask me next time", "Discard"])
        });
        let is_escaped =
            self.context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        match modal.inner.or(is_escaped.then_some(1)) {
            None => return Some((slot, description)),
            Some(0) => match slot.read() {
                Ok(document) => {
                    self.next = Some(Next::Show(Box::new(document)));
                    self.recovery.as_mut()?.adopt(slot);
                }
                Err(error) => self.question = Some(Question::Failure(error.to_string())),
            },
            Some(1) => {}
            Some(_) => drop(slot.remove()),
        }
        self.context.request_repaint();
        None
    }

    /// Shows a question. Returns it again unless it was answered.
    fn ask(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        mut question: Question,
    ) -> Option<Question> {
        match &mut question {
            Question::Unsaved(action) => {
                ui.heading("Save your changes?");
                ui.label(format!("{} has changes that are not saved.", document.name()));
                match buttons(ui, &["Save", "Discard", "Cancel"]) {
                    Some(0) => self.save(document, Some(action.clone())),
                    Some(1) => self.finish_closing(document, action.clone()),
                    Some(_) => {}
                    None => return Some(question),
                }
            }
            Question::Path { purpose, typed: typed @ None, .. } => {
                ui.label("Choose it in the dialog.");
                *typed = buttons(ui, &["Type the path instead"])
                    .map(|_| purpose.proposed_text(ui, document, &self.habit));
                return Some(question);
            }
            Question::Path { purpose, typed: Some(text), .. } => {
                let [verb, what] = purpose.words();
                ui.heading(format!("{verb} {what}"));
                let label = ui.label("Path");
                let field = ui.add(typing::wide(text)).labelled_by(label.id);
                typing::answer_focus(&field, "Path");
                if ui.memory(|memory| memory.focused().is_none()) {
                    typing::focus(&field);
                }
                match buttons(ui, &[verb, "Cancel"]) {
                    Some(0) if !text.trim().is_empty() => {
                        // A bare name is in the folder that was proposed.
                        let folder =
                            purpose.request(document, &self.habit).folder.unwrap_or_default();
                        self.chosen(
                            document,
                            purpose.clone(),
                            &folder.join(paths::typed(text)),
                            false,
                        );
                    }
                    Some(1) => {}
                    _ => return Some(question),
                }
            }
            Question::Refused { cause, purpose } => {
                ui.heading("That file is left as it is");
                ui.label(cause.as_str());
                let other = match purpose {
                    Purpose::Save { .. } => "Save as…",
                    _ => "Choose a file…",
                };
                match buttons(ui, &[other, "Cancel"]) {
                    Some(0) => self.ask_for_path(document, purpose.clone()),
                    Some(_) => {}
                    None => return Some(question),
                }
            }
            Question::Overwrite { path, existing, purpose } => {
                let names: Vec<_> = existing.iter().map(|file| file.display()).collect();
                let (heading, verb) = match names.len() {
                    1 => ("Replace the file?", "exists"),
                    _ => ("Replace the files?", "exist"),
                };
                ui.heading(heading);
                ui.label(format!("{} {verb} already.", listed(&names)));
                match buttons_with_usual(ui, &["Replace", "Cancel"], 1) {
                    Some(0) => self.write_for(document, path, purpose.clone()),
                    Some(_) => {}
                    None => return Some(question),
                }
            }
            Question::ChangedOnDisk { path, then } => {
                ui.heading("The file has changed");
                ui.label(format!(
                    "Another program has changed {}. Saving would lose those changes, in any file that has your edits too.",
document.changed_files()
                ));
                match buttons(ui, &["Save as…", "Save over it", "Cancel"]) {
                    Some(0) => self.ask_for_path(document, Purpose::Save { then: then.take() }),
                    Some(1) => self.write(document, path, then.take()),
                    Some(_) => {}
                    None => return Some(question),
                }
            }
            Question::LeftOut { save, .. } => {
                ui.heading("The file can't hold everything");
                ui.label("Saving would leave out:");
                save.left_out.iter().take(12).for_each(|what| _ = ui.label(format!("• {what}")));
                ui.weak("A pack holds everything. For a described game, a file beside its description does.");
                match (
                    buttons_with_usual(ui, &["Save without them", "Save as…", "Cancel"], 1),
                    question,
                ) {
                    (Some(0), Question::LeftOut { save, then }) => {
                        self.finish_saving(document, *save, then)
                    }
                    (Some(1), Question::LeftOut { then, .. }) => {
                        self.ask_for_path(document, Purpose::Save { then })
                    }
                    (Some(_), _) => {}
                    (None, question) => return Some(question),
                }
            }
            Question::Reload => {
                ui.heading("The file has changed");
                ui.label(format!(
                    "Another program has changed {}, and you have edits that are not saved. After a reload, Undo brings them back.",
                    document.changed_files()
                ));
                match buttons_with_usual(ui, &["Reload", "Keep my edits"], 1) {
                    Some(0) => self.reload(document),
                    Some(_) => {}
                    None => return Some(question),
                }
            }
            Question::Unreadable { cause, folder } => {
                ui.heading("That didn't work");
                ui.label(cause.as_str());
                ui.weak("If it is a game's own file, Gridwright can work out how to read it.");
                match buttons(ui, &["OK", "Look through its folder"]) {
                    Some(0) => {}
                    Some(_) => self.open_folder(folder),
                    None => return Some(question),
                }
            }
            Question::Discover(wizard) => match wizard.show(ui) {
                Some(Ending::Described(folder)) => self.open_folder(&folder),
                Some(Ending::Cancelled) => {}
                None => return Some(question),
            },
            Question::Choose(parts) => {
                ui.heading("Which levels?");
                let list = ScrollArea::vertical().min_scrolled_height(300.0).max_height(300.0);
                let clicked = list.show(ui, |ui| {
                    let is_clicked = |part: &&super::Part| {
                        let button = ui.button(&part.name);
                        ui.memory(|memory| memory.focused().is_none())
                            .then(|| button.request_focus());
                        button.clicked()
                    };
                    parts.iter().filter(is_clicked).last()
                });
                match (clicked.inner, ui.button("Cancel").clicked().then_some(())) {
                    (Some(part), _) => self.open(&part.path),
                    (_, Some(_)) => {}
                    _ => return Some(question),
                }
            }
            Question::ExportReview(review) => match review.show(ui, document) {
                Some(Decision::Export(plan, None)) => {
                    self.ask_for_path(document, Purpose::Export(plan))
                }
                Some(Decision::Export(plan, Some(path))) => {
                    let is_known = self.habit.path.as_ref() == Some(&path);
                    self.write_unless_refused(document, &path, Purpose::Export(plan), is_known)
                }
                Some(Decision::Cancel) => {}
                None => return Some(question),
            },
            Question::Exporting(writing) => {
                writing.show(ui);
                if !writing.has_ended() || buttons(ui, &["OK"]).is_none() {
                    return Some(question);
                }
            }
            Question::Closing(action) => {
                ui.heading("The pack is saved");
                let status = self.export_status();
                status.iter().for_each(|(Ok(text) | Err(text))| _ = ui.label(text));
                match buttons_with_usual(ui, &["Go on without the export", "Cancel"], 1)
                    .or(status.is_none().then_some(0))
                {
                    Some(0) => {
                        self.repeat = None;
                        self.finish_closing(document, action.clone())
                    }
                    Some(_) => {}
                    None => return Some(question),
                }
            }
            Question::Opening(opening) => match opening.reading.result.get() {
                Some(Ok(read)) => read
                    .lock()
                    .take()
                    .into_iter()
                    .for_each(|read| self.finish_opening(&opening.path, read)),
                Some(Err(cause)) => return Some(Question::Failure(cause.clone())),
                None => {
                    ui.horizontal(|ui| {
                        (ui.spinner(), ui.label(format!("Reading {}…", opening.path.display())))
                    });
                    return (!ui.button("Cancel").clicked()).then_some(question);
                }
            },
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
