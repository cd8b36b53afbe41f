use std::time::Duration;

use egui::{Event, Key, Ui};
use gridwright_art::Art;
use gridwright_rules::{Game, Genre};

use crate::canvas::Canvas;
use crate::sound::Cue;

/// How a genre is played in the editor. The defaults suit a game whose moves are `l`, `u`, `r` and `d`.
pub(crate) trait Playable: Art {
    /// What the controls remember between frames, such as a piece that has been picked up.
    type InputState: Default;

    /// How to play, in one line.
    const CONTROLS: &'static str = "Move with the arrow keys or WASD.";

    /// Whether input is ignored until the last move's animation has ended.
    const WAITS_FOR_ANIMATION: bool = false;

    /// Keys that would otherwise take back a move, or restart the game.
    const OWN_KEYS: &'static [Key] = &[];

    /// Whether a hint shows by itself when the player is idle.
    const HINTS_BY_ITSELF: bool = false;

    /// What the last move sounds like.
    fn cue(_game: &Game<Self>) -> Cue {
        Cue::Move
    }

    /// What the board's own signs say, for screen readers.
    fn news(_game: &Game<Self>) -> Option<String> {
        None
    }

    /// The moves that this frame's input asks for, in order.
    fn moves(
        ui: &Ui,
        _canvas: &Canvas,
        _game: &Game<Self>,
        _input_state: &mut Self::InputState,
    ) -> Vec<Self::Move> {
        walking_moves::<Self>(ui)
    }

    /// Draws hints and warnings over the board. `is_wanted` tells whether the designer has asked for
    /// a hint, and `due_in` is the time until one may show by itself.
    fn draw_hints(
        _ui: &Ui,
        _canvas: &Canvas,
        _game: &Game<Self>,
        _input_state: &mut Self::InputState,
        _is_wanted: bool,
        _due_in: Option<Duration>,
    ) {
    }

    /// A warning that the game can no longer be won, and the number of moves after which it still could.
    fn notice(_input_state: &Self::InputState) -> Option<(String, usize)> {
        None
    }
}

/// The moves `l`, `u`, `r` and `d`, for each arrow key or WASD key that was pressed in this frame.
pub(crate) fn walking_moves<G: Genre>(ui: &Ui) -> Vec<G::Move> {
    let letter = |event: &Event| match event {
        Event::Key { key, pressed: true, modifiers, .. } if modifiers.is_none() => match key {
            Key::ArrowLeft | Key::A => Some("l"),
            Key::ArrowUp | Key::W => Some("u"),
            Key::ArrowRight | Key::D => Some("r"),
            Key::ArrowDown | Key::S => Some("d"),
            _ => None,
        },
        _ => None,
    };
    let moves = |letter| G::parse_moves(letter).unwrap_or_default();
    ui.input(|input| input.events.iter().filter_map(letter).flat_map(moves).collect())
}
