//! Steps, scrubs and runs through a game's moves.

use std::time::Duration;

use egui::{Slider, Ui};
use gridwright_rules::{Game, Genre};

use crate::icons::Icon;

pub(super) struct Timeline {
    is_running: bool,
    seconds_a_move: f64,
    /// When the next move is due, once the timeline has started to run.
    due: Option<f64>,
}

impl Timeline {
    pub(super) fn new(is_running: bool, moves: usize) -> Self {
        Self { is_running, seconds_a_move: (8.0 / moves as f64).clamp(0.05, 0.6), due: None }
    }

    pub(super) fn pause(&mut self) {
        (self.is_running, self.due) = (false, None);
    }

    pub(super) fn advance<G: Genre>(&mut self, ui: &Ui, game: &mut Game<G>) {
        if game.moves().len() == game.line_length() {
            self.pause();
        }
        if self.is_running {
            let now = ui.input(|input| input.time);
            let due = self.due.get_or_insert(now + self.seconds_a_move);
            if now >= *due {
                game.redo();
                *due = now + self.seconds_a_move;
            }
            ui.request_repaint_after(Duration::from_secs_f64(*due - now));
        }
    }

    pub(super) fn show<G: Genre>(&mut self, ui: &mut Ui, game: &mut Game<G>) {
        let mut played = game.moves().len();
        if Icon::RESTART.button(ui, "Restart", false).on_hover_text("Restart").clicked() {
            played = 0;
        }
        let (icon, name) =
            if self.is_running { (Icon::PAUSE, "Pause") } else { (Icon::RUN, "Run") };
        if icon.button(ui, name, false).on_hover_text(name).clicked() {
            (self.is_running, self.due) = (!self.is_running, None);
        }
        ui.spacing_mut().slider_width = (ui.available_width() - 120.0).max(40.0);
        ui.add(Slider::new(&mut played, 0..=game.line_length()).text("Move"));
        if played != game.moves().len() {
            self.pause();
            game.seek(played);
        }
    }
}
