//! Falling blocks in the editor.

mod analysis;
mod assist;
mod curve;
mod curve_form;
mod forms;
mod mirror;
mod play;
mod survival;

use egui::{Frame, Panel, Ui};
use gridwright_rules::blocks::{Blocks, Draft};

use crate::genre_traits::{BoardChange, Editable};
use crate::geometry::{Transform, Turn};

impl Editable for Blocks {
    const TEMPLATES: &'static str = include_str!("templates.toml");

    /// Empty rows and columns are part of the well.
    const CAN_TRIM: bool = false;

    fn mirror_pieces(draft: &mut Draft) {
        mirror::pieces(draft);
    }

    fn remapped_seed(change: &BoardChange<'_, Draft>, moves: &str) -> u64 {
        is_mirror(change).then(|| mirror::seed(change, moves)).flatten().unwrap_or(change.seed)
    }

    fn remapped_moves(change: &BoardChange<'_, Draft>, moves: &str, seed: u64) -> Option<String> {
        is_mirror(change).then(|| mirror::moves(change, moves, seed))?
    }

    fn goals(ui: &mut Ui, draft: &mut Draft) {
        forms::goals(ui, draft);
    }

    fn forms(ui: &mut Ui, draft: &mut Draft) {
        forms::show(ui, draft);
    }

    fn has_plot(draft: &Draft) -> bool {
        !draft.is_puzzle()
    }

    fn plot(ui: &mut Ui, draft: &mut Draft) {
        let half = Panel::left("curve").exact_size(ui.available_width() / 2.0).resizable(false);
        half.frame(Frame::NONE)
            .show_separator_line(false)
            .show(ui, |ui| curve::show(ui, &mut draft.curve));
    }
}

/// Whether the well was flipped left to right. Because of gravity, no other transform keeps its games.
fn is_mirror(change: &BoardChange<'_, Draft>) -> bool {
    let size = [change.from.board.width(), change.from.board.height()].map(i32::from);
    change.transform == Transform::turn(Turn::LeftRight, size)
}
