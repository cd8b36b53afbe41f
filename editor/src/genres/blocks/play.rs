use egui::{Event, Key, Ui};
use gridwright_check::Verdict;
use gridwright_rules::Game;
use gridwright_rules::blocks::{self, Blocks, Move, Position};
use gridwright_solver::blocks::advice;

use crate::canvas::Canvas;
use crate::genre_traits::Playable;
use crate::sound::Cue;
use crate::theme;

/// The seconds until a key that is held down repeats, and between its repeats.
const REPEAT: [f64; 2] = [0.167, 0.033];

const KEYS: [(Key, Move); 9] = [
    (Key::ArrowLeft, Move::Left),
    (Key::ArrowRight, Move::Right),
    (Key::ArrowDown, Move::Down),
    (Key::ArrowUp, Move::Clockwise),
    (Key::X, Move::Clockwise),
    (Key::Z, Move::Anticlockwise),
    (Key::A, Move::Flip),
    (Key::Space, Move::Drop),
    (Key::C, Move::Hold),
];

#[derive(Default)]
pub(crate) struct InputState {
    /// The sideways key and the down key, if they are held, each with the time of its next repeat.
    held: [Option<(Key, Move, f64)>; 2],
    /// The number of moves that had been played when the hint was found, and the hint.
    hint: Option<(usize, Option<Position>)>,
}

impl Playable for Blocks {
    type InputState = InputState;

    const CONTROLS: &'static str = "Arrows move. Up or X turns, Z turns back, and A makes a half turn if the rules allow. Space drops, C holds, and Q pauses.";

    const OWN_KEYS: &'static [Key] = &[Key::Z];

    fn cue(game: &Game<Self>) -> Cue {
        let cue = |event: &blocks::Event| match event {
            blocks::Event::Locked(_) => Cue::Push,
            blocks::Event::Cleared(_) => Cue::Clear,
            blocks::Event::Scored(award) if award.spin.is_some() => Cue::Spin,
            blocks::Event::Promoted(_) => Cue::LevelUp,
            _ => Cue::Move,
        };
        game.events().iter().map(cue).max().unwrap_or(Cue::Move)
    }

    fn news(game: &Game<Self>) -> Option<String> {
        game.state().award().map(|award| award.to_string())
    }

    fn moves(ui: &Ui, _: &Canvas, _: &Game<Self>, input_state: &mut InputState) -> Vec<Move> {
        ui.input(|input| {
            let mut moves = Vec::new();
            for event in &input.events {
                let &Event::Key { key, pressed: true, repeat: false, modifiers, .. } = event else {
                    continue;
                };
                let Some(&(_, action)) =
                    KEYS.iter().find(|(own, _)| *own == key && !modifiers.command)
                else {
                    continue;
                };
                match action {
                    Move::Left | Move::Right => {
                        input_state.held[0] = Some((key, action, input.time + REPEAT[0]))
                    }
                    Move::Down => {
                        input_state.held[1] = Some((key, action, input.time + REPEAT[1] * 2.0))
                    }
                    _ => {}
                }
                moves.push(action);
            }
            // The system's own key repeat is too slow to play with.
            for held in &mut input_state.held {
                held.take_if(|(key, ..)| !input.key_down(*key));
                while let Some((_, action, due)) = held
                    && *due <= input.time
                {
                    moves.push(*action);
                    *due = (*due + REPEAT[1]).max(input.time - REPEAT[1]);
                }
            }
            moves
        })
    }

    fn draw_hints(
        ui: &Ui,
        canvas: &Canvas,
        game: &Game<Self>,
        input_state: &mut InputState,
        is_wanted: bool,
        _: Option<std::time::Duration>,
    ) {
        let played = game.moves().len();
        input_state.hint.take_if(|(after, _)| *after != played || !is_wanted);
        if is_wanted {
            match input_state
                .hint
                .get_or_insert_with(|| (played, advice(game.puzzle(), game.state())))
                .1
            {
                Some(at) => {
                    gridwright_art::blocks::cells(game.puzzle(), at).for_each(|cell| {
                        canvas.outline(cell, theme::verdict(ui, Verdict::Solvable))
                    });
                    canvas.announce(ui, &format!("Hint: {} in column {}", at.piece.letter(), at.x));
                }
                None => canvas.banner(
                    ui,
                    "Nothing wins from here",
                    theme::verdict(ui, Verdict::Unsolvable),
                ),
            }
        }
    }
}
