//! How keys and gestures become a genre's moves.

use std::time::Duration;

use gridwright_art::{Art, Point};
use gridwright_rules::{Cell, Direction, Game};
use serde::{Deserialize, Serialize};

/// A drag that is shorter than this many cells is a tap.
const LONGEST_TAP: f32 = 0.4;

/// Something that the player does.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Input {
    /// Presses the [`Button`] at this place in the list, or one of its keys.
    Button(usize),
    /// Drags on the board, from one place to another. They are in cells.
    Drag([Point; 2]),
}

#[derive(Clone, Copy)]
pub(crate) enum Gesture {
    Tap(Cell),
    Swipe(Cell, Direction),
}

impl Gesture {
    pub(crate) fn of([from, to]: [Point; 2]) -> Self {
        // A place left of or above the board becomes a cell far beyond it.
        let [x, y] = from.map(|along| if along < 0.0 { u16::MAX } else { along as u16 });
        let (cell, dx, dy) = (Cell::new(x, y), to[0] - from[0], to[1] - from[1]);
        match (dx.abs() > dy.abs(), dx < 0.0, dy < 0.0) {
            _ if dx.hypot(dy) < LONGEST_TAP => Self::Tap(cell),
            (true, true, _) => Self::Swipe(cell, Direction::Left),
            (true, false, _) => Self::Swipe(cell, Direction::Right),
            (false, _, true) => Self::Swipe(cell, Direction::Up),
            (false, _, false) => Self::Swipe(cell, Direction::Down),
        }
    }
}

/// A control, which is a button on a touch screen, and has keys.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Button<Action> {
    pub(crate) name: &'static str,
    /// What the button shows. Without it there are only the keys.
    pub(crate) face: Option<&'static str>,
    /// As browsers name them, in small letters.
    pub(crate) keys: &'static [&'static str],
    /// The seconds until it repeats when held down, and between its repeats.
    pub(crate) repeat: Option<[f32; 2]>,
    #[serde(skip)]
    pub(crate) action: Action,
}

impl<Action> Button<Action> {
    pub(crate) fn new(
        name: &'static str,
        face: &'static str,
        keys: &'static [&'static str],
        action: Action,
    ) -> Self {
        Self { name, face: Some(face), keys, repeat: None, action }
    }

    /// The arrow keys and WASD.
    pub(crate) fn arrows(action: impl Fn(Direction) -> Action) -> Vec<Self> {
        let all = [
            Self::new("Left", "←", &["arrowleft", "a"], action(Direction::Left)),
            Self::new("Up", "↑", &["arrowup", "w"], action(Direction::Up)),
            Self::new("Down", "↓", &["arrowdown", "s"], action(Direction::Down)),
            Self::new("Right", "→", &["arrowright", "d"], action(Direction::Right)),
        ];
        all.map(|button| Self { repeat: Some([0.25, 0.12]), ..button }).into()
    }
}

/// The cells that the player is pointing at.
#[derive(Default)]
pub(crate) struct Hand {
    pub(crate) picked: Option<Cell>,
    /// The keyboard's place.
    pub(crate) cursor: Option<Cell>,
}

/// How a genre is played on the page.
pub(crate) trait Controls: Art {
    /// What a button stands for.
    type Action: Copy;

    /// How to play with a keyboard and a mouse, and how with a finger.
    const HELP: [&'static str; 2];

    fn buttons(game: &Game<Self>) -> Vec<Button<Self::Action>>;

    fn pressed(game: &Game<Self>, hand: &mut Hand, action: Self::Action) -> Vec<Self::Move>;

    fn gestured(game: &Game<Self>, hand: &mut Hand, gesture: Gesture) -> Vec<Self::Move>;

    /// A move that the game makes by itself, and the time between two of them.
    fn tick(_game: &Game<Self>) -> Option<(Self::Move, Duration)> {
        None
    }

    /// The number of moves that are left when the player takes one back.
    fn before_last(game: &Game<Self>) -> usize {
        game.moves().len().saturating_sub(1)
    }
}
