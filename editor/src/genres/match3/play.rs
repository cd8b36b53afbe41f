use std::time::Duration;

use egui::{Key, Ui};
use gridwright_check::Verdict;
use gridwright_rules::match3::{Event, Match3, Swap};
use gridwright_rules::{Cell, Game};

use crate::canvas::Canvas;
use crate::genre_traits::Playable;
use crate::geometry::{cell_of, coord};
use crate::sound::Cue;
use crate::theme;
use crate::widgets::arrow_steps;

#[derive(Default)]
pub(crate) struct InputState {
    /// The cell of the piece that has been picked for a swap.
    picked: Option<Cell>,
    /// The keyboard's place, once an arrow key has been pressed.
    cursor: Option<Cell>,
}

impl Playable for Match3 {
    type InputState = InputState;

    const CONTROLS: &'static str = "Drag a piece onto its neighbour, or click one and then the other. Or go to it with the arrow keys, and press Space and then an arrow.";
    const WAITS_FOR_ANIMATION: bool = true;
    const HINTS_BY_ITSELF: bool = true;

    fn cue(game: &Game<Self>) -> Cue {
        let cue = |event: &Event| match event {
            Event::Matched { .. } => Cue::Match,
            Event::Fired { .. } => Cue::Clear,
            _ => Cue::Move,
        };
        game.events().iter().map(cue).max().unwrap_or(Cue::Move)
    }

    fn moves(
        ui: &Ui,
        canvas: &Canvas,
        game: &Game<Self>,
        InputState { picked, cursor }: &mut InputState,
    ) -> Vec<Swap> {
        let pointed = canvas.response.interact_pointer_pos().and_then(|at| canvas.cell_at(at));
        let piece = |cell: Cell| game.state().board()[cell].piece();
        let fires = |&cell: &Cell| {
            piece(cell)
                .and_then(|own| own.special())
                .is_some_and(|own| game.puzzle().draft().rules.tap[own])
        };
        let mut swap =
            picked.zip(pointed).and_then(|(picked, pointed)| Swap::drag(picked, pointed));
        if swap.is_none() && ui.input(|input| input.pointer.primary_pressed()) {
            (*picked, *cursor) = (pointed.filter(|&cell| piece(cell).is_some()), None);
        }
        let mut tapped = picked.filter(|_| canvas.response.clicked() && *picked == pointed);
        for [dx, dy] in arrow_steps(ui) {
            let stepped = |old: Cell| {
                cell_of(game.state().board(), [i32::from(old.x) + dx, i32::from(old.y) + dy])
                    .unwrap_or(old)
            };
            let next = *cursor.insert(cursor.map_or(Cell::new(0, 0), stepped));
            swap = swap.or(picked.take().and_then(|picked| Swap::drag(picked, next)));
        }
        if cursor.is_some() && ui.input(|input| input.key_pressed(Key::Space)) {
            tapped = picked.take_if(|own| Some(*own) == *cursor);
            *picked = cursor.filter(|&cell| tapped.is_none() && piece(cell).is_some());
        }
        swap = swap.or(tapped.filter(fires).map(Swap::tap));
        picked.take_if(|_| swap.is_some());
        Vec::from_iter(swap)
    }

    fn draw_hints(
        ui: &Ui,
        canvas: &Canvas,
        game: &Game<Self>,
        input_state: &mut InputState,
        is_wanted: bool,
        due_in: Option<Duration>,
    ) {
        input_state.cursor.inspect(|&cell| canvas.cursor(ui, coord(cell)));
        input_state
            .picked
            .inspect(|&cell| canvas.shade(cell, theme::accent(ui).gamma_multiply(0.3)))
            .inspect(|&cell| canvas.outline(cell, theme::accent(ui)));
        let (rules, board) = (&game.puzzle().draft().rules, game.state().board());
        if !is_wanted && due_in != Some(Duration::ZERO) {
            due_in.inspect(|&wait| ui.request_repaint_after(wait));
        } else if let Some(swap) = rules.hint(board) {
            let (color, matched) =
                (theme::verdict(ui, Verdict::Solvable), rules.matched_by(board, swap));
            let cells = if matched.is_empty() { swap.cells().to_vec() } else { matched };
            cells.iter().for_each(|&cell| canvas.outline(cell, color));
            let mut way = swap.cells();
            way.sort_by_key(|cell| (Some(*cell) == swap.dragged_to(), !cells.contains(cell)));
            canvas.trace(&way, color, 0.0, !swap.is_tap());
            canvas.announce(ui, &format!("Hint: {swap}"));
            canvas.announce(ui, &format!("It matches {}", gridwright_rules::listed_cells(&cells)));
        }
    }
}
