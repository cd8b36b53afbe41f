use std::sync::Arc;

use egui::Ui;
use gridwright_check::Report;
use gridwright_rules::{AnyDraft, Listed};
use gridwright_solver::{Bot, Control};

use crate::canvas::Canvas;
use crate::commands::{Command, Overlay};

/// What the editor works out about a genre's levels, beyond their verdicts.
pub(crate) trait Analysed: Listed {
    /// Whether the search after an edit starts from the last solution.
    const USES_EXPERIENCE: bool = false;

    /// What the genre's analysis can draw over the board.
    const OVERLAYS: &'static [Overlay] = &[];

    /// Whether the analysis has a [bot's game](Analysis::bot_game) to watch.
    const HAS_BOTS: bool = false;

    /// Analyses a level that has its verdict, on a background thread. It calls `publish` each time
    /// that it has more to show.
    fn analyse(
        _draft: &Self::Draft,
        _report: &Report,
        _bot: Bot,
        _control: &Control,
        _publish: &dyn Fn(Arc<dyn Analysis>),
    ) {
    }
}

/// A change to the level that an analysis is about.
pub(crate) type DraftEdit = Box<dyn FnOnce(&mut dyn AnyDraft)>;

/// The results of analysing one level.
pub(crate) trait Analysis: Send + Sync {
    /// Shows the results under the verdict. Returns an edit if the designer has asked for one.
    fn show(&self, ui: &mut Ui, asked: &mut Vec<Command>) -> Option<DraftEdit>;

    /// Draws one of the genre's [overlays](Analysed::OVERLAYS).
    fn draw(&self, _ui: &Ui, _canvas: &Canvas, _overlay: Overlay) {}

    /// Shows plots under the board, if the level has any. Returns an edit, as [`Self::show`] does.
    fn plot(&self, _ui: &mut Ui) -> Option<DraftEdit> {
        None
    }

    /// The figure that the verdict leads with, if there is one that says more than a solution's length.
    fn headline(&self) -> Option<String> {
        None
    }

    /// A better solution than the first that was found: its moves, and its length in words.
    fn solution(&self) -> Option<(String, String)> {
        None
    }

    /// The moves of a game that the results offer to [watch](Command::WatchExample).
    fn example(&self, _index: usize) -> Option<String> {
        None
    }

    /// The moves of the bot's game with this seed.
    fn bot_game(&self, _seed: u64) -> Option<String> {
        None
    }
}
