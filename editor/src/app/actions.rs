//! What each command does.

use std::sync::Arc;

use egui::ViewportCommand;
use gridwright_check::apply_any_suggestion;
use gridwright_formats::Level;
use gridwright_rules::with_draft;
use gridwright_solver::Bot;

use super::Editor;
use super::dialogs::Dialog;
use crate::assistant::{Assistant, Search};
use crate::commands::{Command, Difficulty, Page, Tab, Task};
use crate::document::{Document, Win};
use crate::files::CloseAction;
use crate::genre_traits::Assisted;
use crate::genres::mechanics;
use crate::painting::Edit;
use crate::preferences;
use crate::widgets::typing;

const ZOOM_STEP: f32 = 1.25;
const USUAL_WIN_RATE: u8 = 50;

impl Editor {
    pub(super) fn perform(&mut self, context: &egui::Context, command: Command) {
        use Command::*;
        let (document, painting) = (&mut self.document, &mut self.painting);
        match (command, &mut self.playing) {
            (NewPack, _) => self.files.close(document, CloseAction::Show(Box::default())),
            (OpenStarter, _) => self.files.close(
                document,
                CloseAction::Show(Box::new(self.starter.clone().unwrap_or_default())),
            ),
            (Open, _) => self.files.close(document, CloseAction::Open),
            (OpenFolder, _) => self.files.close(document, CloseAction::OpenFolder),
            (OpenRecent(index), _) => self
                .files
                .close(document, CloseAction::OpenFile(self.preferences.recent[index].clone())),
            (Quit, _) => self.files.close(document, CloseAction::Quit),
            (Save, _) => self.files.save(document, None),
            (SaveAs, _) => self.files.save_as(document),
            (Export, _) => self.files.export(document),
            (ExportAgain, _) => self.files.export_again(document),
            (ExportTable, _) => {
                let table = self.overview.csv(
                    document,
                    &self.badges,
                    &self.list.matching(document, &self.badges),
                );
                self.files.export_table(document, table)
            }
            (Share, _) => self.share(),
            (OpenPlays, _) => self.files.choose_plays(document),
            (ClosePlays, _) => self.people = Default::default(),
            (FitPeople, _) => {
                self.people.start_fit(context, document);
                self.inspector.tab = Tab::People;
            }
            (ShowPrediction(shows_prediction), _) => {
                self.overview.shows_prediction = shows_prediction;
                self.perform(context, Show(Page::Overview))
            }
            (ChooseImage(purpose), _) => self.files.choose_image(document, purpose),

            (Undo, Some(session)) => session.step(-1),
            (Redo, Some(session)) => session.step(1),
            (Restart, Some(session)) => session.step(isize::MIN),
            (Hint, Some(session)) => session.ask_for_hint(),
            (StoreWin, Some(session)) => {
                session.win().into_iter().for_each(|win| store(document, win))
            }
            (TogglePlay | Deselect, Some(_)) => self.playing = None,
            (Restart | Hint | StoreWin, None) => {}
            (TogglePlay, None) => self.start_playing(None, None),
            (NextLevel, _) => self.play_from(self.document.selected() + 1),
            (Mute, _) => self.preferences.is_muted ^= true,
            (Shake, _) => self.preferences.is_steady ^= true,
            (Watch, _) => self
                .best_solution()
                .into_iter()
                .for_each(|(moves, seed)| self.start_playing(seed, Some(&moves))),
            (WatchBot, _) => self.watch_bot(0),
            (WatchLoss(seed), _) => self.watch_bot(seed),
            (WatchExample(index), _) => {
                let moves =
                    document.current().and_then(|current| current.analysis()?.example(index));
                self.start_playing(None, moves.as_deref());
            }
            (Mechanic(addition), _) => {
                document.edit(None, |level| mechanics::toggle(level, addition));
                let brush = document.draft().and_then(|draft| {
                    Some((draft.genre(), mechanics::first_brush(draft, addition)?))
                });
                brush.into_iter().for_each(|(genre, index)| painting.choose_brush(genre, index));
            }
            (ShowRules, _) => self.rules_pane = self.rules_pane.is_none().then(Default::default),
            (ShowElements, _) => self.shows_elements ^= true,
            (ShowSaga, _) => {
                self.saga.set_open(!self.saga.is_open());
                (self.playing, self.page) = (None, Page::Level);
            }
            (HintDelay(index), _) => {
                self.preferences.hint_delay = preferences::HintDelay::CHOICES[index].0
            }
            (Layers(layers), _) => painting.choose_layers(layers),
            (StepLayers(by), _) => {
                let layers = document.draft().and_then(|draft| painting.layers(draft));
                layers.inspect(|layers| {
                    painting.choose_layers(layers.saturating_add_signed(by).clamp(1, 9))
                });
            }
            (StoreFound, _) => {
                self.best_solution().into_iter().for_each(|found| store(&mut self.document, found))
            }
            (StoreOwnWin, _) => {
                let win = document.current().and_then(|current| current.unstored_win());
                win.into_iter().for_each(|win| store(document, win))
            }
            (RemoveSolution, _) => document.edit(None, |level| level.solution = None),

            (Undo | Redo, None) => {
                painting.deselect();
                if command == Undo { document.undo() } else { document.redo() }
            }
            (Cut | Copy | CopyLevel | CopyUnsolved | CopyPlain(_), _) => {
                self.copy(context, command)
            }
            (Paste, _) => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            (Delete, _) => painting.delete(document),
            (SelectAll, _) if self.page == Page::Overview => {
                self.perform_on_pack(context, SelectAllLevels)
            }
            (SelectAll, _) => painting.select_all(document),
            (Deselect, None) => {
                painting.back_out();
                document.select(document.selected());
                self.page = Page::Level;
                (self.picked_problem, self.assistant) = (None, None);
                self.saga.set_open(false);
            }
            (Tool(tool), _) => painting.choose_tool(tool),
            (Brush(index), _) => document.draft().into_iter().for_each(|draft| {
                match index.checked_sub(draft.tiles().palette().count()) {
                    Some(past) => painting
                        .choose_decoration(document.decorations().get(past).copied().cloned()),
                    None => painting.choose_brush(draft.genre(), index),
                }
            }),
            (StepBrush(by), _) if self.page == Page::Skin => self.skin_page.step(document, by),
            (StepBrush(by), _) => painting.step_brush(document, by),
            (Decoration(index), _) => {
                painting.choose_decoration(document.decorations().get(index).copied().cloned())
            }
            (Mirror(axis), _) => painting.mirrors[axis] ^= true,
            (Turn(turn), _) => painting.turn(turn, document),
            (Trim, _) => document.edit(None, |level| Edit::Trim.apply(level)),
            (BoardEdit(edit), _) => document.edit(None, |level| Edit::Genre(edit).apply(level)),

            (
                NewLevel(_) | NewEmpty | NewLevelAlike | Duplicate | DeleteLevel | MoveLevel(_),
                _,
            )
            | (StepLevel(_) | ExtendLevels(_) | SelectAllLevels | GoTo(_) | OrderLevels, _)
            | (NewWorld | RenameWorld | MoveToWorld(_) | MoveWorld(_), _)
            | (SelectWorld | FoldWorld | OrderWorld | PlayWorld, _) => {
                self.perform_on_pack(context, command)
            }

            (Find, _) => typing::ask_for_focus(context, "Search"),
            (Rename, _) => self.focus_widget(context, Tab::Level, "Title"),
            (Focus(tab, name), _) => self.focus_widget(context, tab, name),
            (FocusField(index), _) => {
                let name = document.header().fields().get(index).map(|field| field.name.clone());
                self.focus_widget(context, Tab::Level, &name.unwrap_or_default())
            }
            (Show(page), _) => {
                self.playing.take_if(|_| page != Page::Level);
                (self.page, self.message) = (page, None);
                self.saga.set_open(false);
            }
            (ShowTable(shows_table), _) => {
                self.overview.shows_table = shows_table;
                self.perform(context, Show(Page::Overview))
            }
            (ShowTab(tab), _) => self.inspector.tab = tab,
            (ZoomIn, _) => self.view.zoom = Some(ZOOM_STEP),
            (ZoomOut, _) => self.view.zoom = Some(1.0 / ZOOM_STEP),
            (Fit, _) => self.view.chosen = None,
            (Overlay(overlay), _) => self.overlays = &self.overlays ^ &[overlay].into(),
            (Dark(is_dark), _) => {
                self.preferences.is_dark = is_dark;
                context.set_theme(self.preferences.theme());
            }
            (KeepSearching, _) => self.checker.keep_searching(),
            (StopSearching, _) => self.checker.stop(),
            (Bot(bot), _) => self.checker.set_bot(bot),
            (Assist(task), _) => self.assist(context, |search| {
                (search.seed, search.task) = (search.seed + u64::from(search.task == task), task);
            }),
            (Difficulty(difficulty), _) => self.assist(context, |search| {
                (search.seed, search.difficulty) = (search.seed + 1, difficulty)
            }),
            (Shape(shape), _) => self.assist(context, |search| search.shape = Some(shape)),
            (WinRate(percent), _) => self.assist(context, |search| search.win_rate = percent),
            (TakeSuggestion(index), _) => self.take_suggestion(index),
            (StopSuggesting, _) => self.assistant.iter().for_each(Assistant::stop),
            (CloseSuggestions, _) => self.assistant = None,
            (Pin, _) => {
                let cells = painting.pointed_cells(document.draft());
                document.edit(None, |level| {
                    let was_pinned = cells.iter().all(|cell| level.pinned.contains(cell));
                    level.pinned.retain(|cell| !cells.contains(cell));
                    level.pinned.extend(cells.iter().filter(|_| !was_pinned));
                    level.pinned.sort_unstable();
                });
            }
            (UnpinAll, _) => document.edit(None, |level| level.pinned.clear()),
            (Palette, _) => self.dialog = Some(Dialog::Palette(self.command_palette())),
            (Keys, _) => self.dialog = Some(Dialog::Keys),
        }
        // The keyboard goes to what has been opened, and does not stay on the button that opened it.
        if matches!(
            command,
            TogglePlay | PlayWorld | NextLevel | Watch | Show(_) | NewEmpty | NewLevel(_)
        ) {
            context.memory_mut(|memory| memory.stop_text_input());
        }
    }

    fn focus_widget(&mut self, context: &egui::Context, tab: Tab, name: &str) {
        (self.page, self.playing, self.inspector.tab) = (Page::Level, None, tab);
        self.saga.set_open(false);
        typing::ask_for_focus(context, name);
    }

    /// Starts a search for suggestions, which differs from the last one by `change`.
    fn assist(&mut self, context: &egui::Context, change: impl FnOnce(&mut Search)) {
        let target = self
            .document
            .draft()
            .and_then(|draft| with_draft!(draft, |own: G| G::target_win_rate(own)));
        let last = self.assistant.as_ref().map(|assistant| assistant.search);
        let mut search = last.unwrap_or(Search {
            task: Task::REPAIR,
            difficulty: Difficulty::default(),
            shape: None,
            seed: 0,
            bot: Bot::Skilled,
            win_rate: target.unwrap_or(USUAL_WIN_RATE),
        });
        change(&mut search);
        (search.bot, search.seed) = (self.checker.bot(), last.map_or(0, |_| search.seed));
        // Levels that have been added from the cards don't change what is generated.
        let earlier = self
            .assistant
            .take()
            .filter(|own| own.search.task.adds_level() && search.task.adds_level());
        let revision = earlier.as_ref().map(|own| &own.revision).or(self.document.current());
        self.assistant = revision
            .map(|own| Assistant::start(context, own, Arc::clone(self.document.header()), search));
    }

    /// A generated level is added to the pack, and any other suggestion changes the current level.
    fn take_suggestion(&mut self, index: usize) {
        let Some(assistant) = &mut self.assistant else { return };
        let Some(offer) =
            assistant.shown.offers.get(index).filter(|own| !assistant.has_kept(own)).cloned()
        else {
            return;
        };
        self.painting.deselect();
        if assistant.search.task.adds_level() {
            self.document.insert(vec![Level::of("", offer.suggestion.draft.clone())]);
            assistant.kept.push(offer);
        } else {
            self.document.edit(None, |level| apply_any_suggestion(level, &offer.suggestion));
        }
    }
}

fn store(document: &mut Document, win: Win) {
    document.store_solutions([(document.selected(), win)]);
}
