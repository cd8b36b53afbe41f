//! When each command is possible.

use gridwright_check::Verdict;
use gridwright_rules::{AnyGenre, Variant, with_any_genre};

use super::Editor;
use crate::commands::{Command, CommandState, Page, Tab};
use crate::document::Win;
use crate::genre_traits::{Analysed, Assisted, Editable, Playable};
use crate::genres::{has_elements, mechanics};
use crate::preferences::HintDelay;
use crate::{assistant, catalogue};

impl Editor {
    pub(super) fn state(&self, command: Command) -> CommandState {
        let is_on = match command {
            Command::Tool(tool) => self.painting.tool == tool,
            Command::Mirror(axis) => self.painting.mirrors[axis],
            Command::Overlay(overlay) => self.overlays.contains(&overlay),
            Command::Dark(is_dark) => self.preferences.is_dark == is_dark,
            Command::Bot(bot) => self.checker.bot() == bot,
            Command::Mechanic(addition) => {
                self.document.draft().and_then(|draft| mechanics::has(draft, addition))
                    == Some(true)
            }
            Command::ShowRules => self.rules_pane.is_some(),
            Command::ShowElements => self.shows_elements,
            Command::ShowSaga => self.saga.is_open(),
            Command::HintDelay(index) => self.preferences.hint_delay == HintDelay::CHOICES[index].0,
            Command::Show(page) => self.page == page,
            Command::Mute => self.preferences.is_muted,
            Command::Shake => !self.preferences.is_steady,
            _ => false,
        };
        CommandState { is_possible: self.is_possible(command), is_on }
    }

    /// Whether a command has anything to do with the current level. Menus leave out those that don't.
    pub(super) fn applies(&self, command: Command) -> bool {
        use Command::*;
        let draft = self.document.draft();
        let of_genre =
            |test: &dyn Fn(AnyGenre) -> bool| draft.is_some_and(|draft| test(draft.genre()));
        match command {
            BoardEdit(edit) => of_genre(&|genre| catalogue::board_edits_of(genre).contains(&edit)),
            CopyPlain(plain) => of_genre(&|genre| catalogue::plain_text_of(genre) == Some(plain)),
            Overlay(overlay) => of_genre(&|genre| catalogue::overlays_of(genre).contains(&overlay)),
            Assist(task) => of_genre(&|genre| with_any_genre!(genre, |G| G::TASKS.contains(&task))),
            Trim => of_genre(&|genre| with_any_genre!(genre, |G| G::CAN_TRIM)),
            HintDelay(_) => of_genre(&|genre| with_any_genre!(genre, |G| G::HINTS_BY_ITSELF)),
            Bot(_)
            | WatchBot
            | ShowTab(Tab::Playtest | Tab::Rules)
            | Focus(Tab::Playtest | Tab::Rules, _) => {
                of_genre(&|genre| with_any_genre!(genre, |G| G::HAS_BOTS))
            }
            StepLayers(_) => draft.is_some_and(|draft| {
                draft.tiles().palette().any(|tile| matches!(tile.variant, Some(Variant::Layers(_))))
            }),
            Mechanic(addition) => {
                draft.is_some_and(|draft| mechanics::has(draft, addition).is_some())
            }
            ShowRules => draft.is_some_and(mechanics::has_rules),
            ShowElements | ShowSaga => draft.is_some_and(has_elements),
            NewLevelAlike => draft.is_some_and(mechanics::is_scripted),
            // A PuzzleScript game can hold only levels under its own rules.
            NewLevel(_) => {
                draft.is_none()
                    || !self.document.is_patched()
                    || self.document.header().shared_rules().is_none()
            }
            RenameWorld | MoveWorld(_) | FoldWorld => self.document.world().is_some(),
            OpenStarter => self.starter.is_some(),
            _ => true,
        }
    }

    pub(super) fn is_possible(&self, command: Command) -> bool {
        use Command::*;
        let (current, draft, is_playing) =
            (self.document.current(), self.document.draft(), self.playing.is_some());
        let verdict = current.and_then(|current| current.verdict());
        let is_editing =
            draft.is_some() && !is_playing && !self.saga.is_open() && self.page == Page::Level;
        if !self.applies(command) {
            return command == ShowSaga && self.saga.is_open();
        }
        match command {
            Undo => is_playing || self.document.history().can_undo(),
            Redo => is_playing || self.document.history().can_redo(),
            Cut => is_editing && self.painting.has_selection(),
            Delete => is_editing && (self.painting.has_selection() || self.painting.has_cursor()),
            Deselect => {
                is_playing
                    || self.painting.has_selection()
                    || self.picked_problem.is_some()
                    || self.assistant.is_some()
                    || self.saga.is_open()
                    || self.painting.has_cursor()
                    || self.page != Page::Level
                    || self.document.chosen().len() > 1
            }
            Tool(_) | Mirror(_) | Turn(_) | Trim | Decoration(_) | BoardEdit(_) | Mechanic(_)
            | ShowElements => is_editing,
            SelectAll => is_editing || self.page == Page::Overview,
            StepBrush(_) => is_editing || self.page == Page::Skin,
            Rename | Focus(..) | FocusField(_) => draft.is_some(),
            Brush(index) => {
                is_editing
                    && draft.is_some_and(|draft| {
                        index < draft.tiles().palette().count() + self.document.decorations().len()
                    })
            }
            Copy | CopyLevel | CopyUnsolved | Duplicate | DeleteLevel | MoveLevel(_)
            | StepLevel(_) => current.is_some(),
            ExtendLevels(_) | SelectAllLevels | SelectWorld | PlayWorld | ExportTable | Share
            | OpenPlays => current.is_some(),
            ClosePlays => self.people.has_sources(),
            FitPeople => self.people.can_fit(),
            ExportAgain => self.files.habit.path.is_some(),
            Layers(_) | StepLayers(_) => {
                is_editing && draft.and_then(|draft| self.painting.layers(draft)).is_some()
            }
            TogglePlay => draft.is_some() && verdict != Some(Verdict::Invalid),
            Watch | StoreFound => self.best_solution().is_some(),
            WatchBot => current.is_some_and(|current| current.analysis().is_some()),
            Assist(task) => {
                is_editing && current.is_some_and(|current| assistant::is_offered(task, current))
            }
            Pin => is_editing && !self.painting.pointed_cells(draft).is_empty(),
            UnpinAll => current.is_some_and(|current| !current.level.pinned.is_empty()),
            OrderLevels => self.document.is_rated(0..self.document.levels().len()),
            OrderWorld => self.document.is_rated(self.document.levels_of(self.document.world())),
            NextLevel => {
                self.is_possible(StoreWin)
                    && self.next_playable(self.document.selected() + 1).is_some()
            }
            Restart | Hint => is_playing,
            StoreWin => self.playing.as_ref().is_some_and(|session| session.win().is_some()),
            StoreOwnWin => current.is_some_and(|current| current.unstored_win().is_some()),
            RemoveSolution => current.is_some_and(|current| current.level.solution.is_some()),
            KeepSearching => verdict == Some(Verdict::Unknown) && self.checker.progress().is_none(),
            StopSearching => self.checker.progress().is_some(),
            _ => true,
        }
    }

    /// Whether the designer has won the game that is shown, and that win is not stored yet.
    pub(super) fn shows_unstored_win(&self) -> bool {
        self.playing.as_ref().is_some_and(|session| session.own_win().is_some())
            && self.is_possible(Command::StoreOwnWin)
    }

    /// The best solution known, and its seed. A stored one is the designer's choice, and comes first.
    pub(super) fn best_solution(&self) -> Option<Win> {
        let current = self.document.current()?;
        let report = current.report()?;
        let solution = report.solution.as_ref()?;
        let better = current
            .analysis()
            .filter(|_| !solution.is_stored)
            .and_then(|analysis| analysis.solution());
        Some((better.map_or_else(|| solution.text.clone(), |(moves, _)| moves), report.seed))
    }
}
