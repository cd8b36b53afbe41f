use std::time::Duration;

use egui::Ui;
use gridwright_check::Verdict;
use gridwright_rules::sokoban::{Move, Sokoban, State};
use gridwright_rules::{Cell, Direction, Game, Problem, Severity};
use gridwright_solver::sokoban::{Outlook, outlook, route};
use gridwright_solver::{Control, Limits};

use crate::canvas::Canvas;
use crate::genre_traits::{Playable, walking_moves};
use crate::job::Pending;
use crate::sound::Cue;
use crate::theme;

#[derive(Default)]
pub(crate) struct InputState {
    /// The box that is being dragged.
    held: Option<Cell>,
    lookahead: Option<Lookahead>,
}

/// A search from the position after a push. Its result is valid until the next push.
struct Lookahead {
    /// The moves up to that push.
    line: Vec<Move>,
    search: Pending<Finding>,
}

impl Lookahead {
    /// `None` while the search runs.
    fn finding(&self) -> Option<&Finding> {
        Some(self.search.result.get()?.as_ref().unwrap_or(&Finding::Nothing))
    }
}

enum Finding {
    /// The cell of the box to push next, and the direction.
    Hint(Cell, Direction),
    /// Why the game is lost, and the numbers of moves and pushes before the losing push.
    Lost(Problem, usize, usize),
    Nothing,
}

fn pushes(moves: &[Move]) -> usize {
    moves.iter().filter(|step| step.push).count()
}

fn look_ahead(mut game: Game<Sokoban>, control: &Control) -> Finding {
    let mut limits = Limits::default();
    limits.time = Some(Duration::from_secs(5));
    let look = |state: &State| outlook(state, &limits, control).ok();
    match look(game.state()) {
        Some(Outlook::Winnable { hint }) if !hint.is_empty() && game.play_all(&hint).is_ok() => {
            Finding::Hint(game.state().player(), hint[hint.len() - 1].direction)
        }
        Some(Outlook::Lost(reason)) => {
            // A quick player may have made several more pushes since the losing one.
            while let Some(push) = game.moves().iter().rposition(|step| step.push) {
                game.seek(push);
                if !matches!(look(game.state()), Some(Outlook::Lost(_))) {
                    return Finding::Lost(reason, push, pushes(game.moves()));
                }
            }
            Finding::Nothing
        }
        _ => Finding::Nothing,
    }
}

impl Playable for Sokoban {
    type InputState = InputState;

    const CONTROLS: &'static str = "Walk with the arrow keys or WASD, click to walk somewhere, or drag a box to where it should go.";

    fn cue(game: &Game<Self>) -> Cue {
        if game.moves().last().is_some_and(|step| step.push) { Cue::Push } else { Cue::Move }
    }

    fn moves(
        ui: &Ui,
        canvas: &Canvas,
        game: &Game<Self>,
        input_state: &mut InputState,
    ) -> Vec<Move> {
        let keys = walking_moves::<Self>(ui);
        let (is_pressed, is_released) =
            ui.input(|input| (input.pointer.primary_pressed(), input.pointer.primary_released()));
        let state = game.state();
        let Some(pointed) =
            canvas.response.interact_pointer_pos().and_then(|at| canvas.cell_at(at))
        else {
            return keys;
        };
        if is_pressed && state.board()[pointed].has_box() {
            input_state.held = Some(pointed);
        }
        // A box that is clicked stays picked up, for a second click to put down.
        if !is_released || input_state.held == Some(pointed) {
            return keys;
        }
        route(state, input_state.held.take().unwrap_or(state.player()), pointed).unwrap_or_default()
    }

    fn draw_hints(
        ui: &Ui,
        canvas: &Canvas,
        game: &Game<Self>,
        input_state: &mut InputState,
        is_wanted: bool,
        _: Option<std::time::Duration>,
    ) {
        let line = &game.moves()
            [..game.moves().iter().rposition(|step| step.push).map_or(0, |push| push + 1)];
        if input_state.lookahead.as_ref().is_none_or(|look| look.line != line) {
            let fork = game.fork();
            let search = Pending::start(ui, move |control| Ok(look_ahead(fork, control)));
            let lookahead = Some(Lookahead { line: line.to_vec(), search });
            *input_state = InputState { held: None, lookahead };
        }
        if let Some(held) = input_state.held {
            canvas.outline(held, theme::accent(ui));
            canvas.hovered().into_iter().for_each(|cell| canvas.outline(cell, theme::accent(ui)));
        }
        match input_state.lookahead.as_ref().and_then(Lookahead::finding) {
            Some(Finding::Lost(reason, ..)) => {
                let color = theme::severity(ui, Severity::Error);
                reason.cells.iter().for_each(|&cell| canvas.outline(cell, color));
                canvas.banner(ui, "The level can't be won from here", color);
            }
            Some(&Finding::Hint(from, direction)) if is_wanted => {
                let color = theme::verdict(ui, Verdict::Solvable);
                canvas.trace(
                    &Vec::from_iter([Some(from), from.step(direction)].into_iter().flatten()),
                    color,
                    0.0,
                    true,
                );
                canvas.banner(
                    ui,
                    &format!("Push the box at {from} {}", format!("{direction:?}").to_lowercase()),
                    color,
                );
            }
            None if is_wanted => canvas.banner(ui, "Looking for a hint…", theme::accent(ui)),
            _ if is_wanted => {
                canvas.banner(ui, "No way to win was found from here", theme::accent(ui))
            }
            _ => {}
        }
    }

    fn notice(input_state: &InputState) -> Option<(String, usize)> {
        let Finding::Lost(reason, moves, pushes) = input_state.lookahead.as_ref()?.finding()?
        else {
            return None;
        };
        Some((format!("Push {} lost the level: {}.", pushes + 1, reason.message), *moves))
    }
}
