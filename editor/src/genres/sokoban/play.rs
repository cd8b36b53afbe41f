use std::sync::{Arc, OnceLock};
use std::time::Duration;

use egui::{Event, Key, Ui};
use gridwright_check::{Verdict, guarded};
use gridwright_rules::sokoban::{Move, Sokoban, State};
use gridwright_rules::{Cell, Direction, Game, Problem, Severity};
use gridwright_solver::sokoban::{Outlook, outlook, route};
use gridwright_solver::{Control, Limits};

use crate::canvas::Canvas;
use crate::genres::Playable;
use crate::job::Job;
use crate::theme;

#[derive(Default)]
pub(crate) struct Hand {
    /// The box that is being dragged.
    held: Option<Cell>,
    look: Option<Look>,
}

/// A look ahead from the position after a push, which holds until the next.
struct Look {
    /// The moves up to that push.
    line: Vec<Move>,
    found: Arc<OnceLock<Finding>>,
    _job: Job,
}

enum Finding {
    /// The next push: from which cell, and which way.
    Hint(Cell, Direction),
    /// Why the game is lost, with the moves and the pushes before the push that lost it.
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
            // A quick player may be several pushes past the one that did it.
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
    type Hand = Hand;

    const CONTROLS: &'static str = "Walk with the arrow keys or WASD, click to walk somewhere, or drag a box to where it should go.";
    const HOLDS_INPUT: bool = false;

    fn moves(ui: &Ui, canvas: &Canvas, game: &Game<Self>, hand: &mut Hand) -> Vec<Move> {
        let direction = |event: &Event| match event {
            Event::Key { key, pressed: true, modifiers, .. } if modifiers.is_none() => match key {
                Key::ArrowLeft | Key::A => Some(Direction::Left),
                Key::ArrowUp | Key::W => Some(Direction::Up),
                Key::ArrowRight | Key::D => Some(Direction::Right),
                Key::ArrowDown | Key::S => Some(Direction::Down),
                _ => None,
            },
            _ => None,
        };
        let (keys, is_pressed, is_released) = ui.input(|input| {
            (
                input.events.iter().filter_map(direction).map(Move::from).collect(),
                input.pointer.primary_pressed(),
                input.pointer.primary_released(),
            )
        });
        let state = game.state();
        let Some(pointed) =
            canvas.response.interact_pointer_pos().and_then(|at| canvas.cell_at(at))
        else {
            return keys;
        };
        if is_pressed && state.board()[pointed].has_box() {
            hand.held = Some(pointed);
        }
        // A box that is clicked stays picked up, for a second click to put down.
        if !is_released || hand.held == Some(pointed) {
            return keys;
        }
        route(state, hand.held.take().unwrap_or(state.player()), pointed).unwrap_or_default()
    }

    fn advise(
        ui: &Ui,
        canvas: &Canvas,
        game: &Game<Self>,
        hand: &mut Hand,
        is_wanted: bool,
        _: f64,
    ) {
        let line = &game.moves()
            [..game.moves().iter().rposition(|step| step.push).map_or(0, |push| push + 1)];
        if hand.look.as_ref().is_none_or(|look| look.line != line) {
            let found = Arc::new(OnceLock::new());
            let (own, fork, context) = (Arc::clone(&found), game.fork(), ui.ctx().clone());
            let job = Job::start(move |control| {
                own.get_or_init(|| {
                    guarded(|| look_ahead(fork, control)).unwrap_or(Finding::Nothing)
                });
                context.request_repaint();
            });
            *hand = Hand { held: None, look: Some(Look { line: line.to_vec(), found, _job: job }) };
        }
        if let Some(held) = hand.held {
            canvas.outline(held, theme::accent(ui));
            canvas.hovered().into_iter().for_each(|cell| canvas.outline(cell, theme::accent(ui)));
        }
        match hand.look.as_ref().and_then(|look| look.found.get()) {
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

    fn counters(game: &Game<Self>) -> Vec<(String, String)> {
        vec![
            ("Moves".into(), game.moves().len().to_string()),
            ("Pushes".into(), pushes(game.moves()).to_string()),
        ]
    }

    fn notice(hand: &Hand) -> Option<(String, usize)> {
        let Finding::Lost(reason, moves, pushes) = hand.look.as_ref()?.found.get()? else {
            return None;
        };
        Some((format!("Push {} lost the level: {}.", pushes + 1, reason.message), *moves))
    }
}
