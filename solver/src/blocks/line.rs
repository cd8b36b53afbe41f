//! A win as the searches give it, and the keys that play it.

use gridwright_rules::Game;
use gridwright_rules::blocks::{Blocks, Move, Position, Puzzle, Spin};

/// Where one piece locks.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) at: Position,
    /// The spin that it needs. Without one, it may get there in any way.
    pub(super) spin: Option<Spin>,
    /// Whether the piece in play goes into the empty hold. If the next piece is of the same kind,
    /// `at` doesn't show this, and yet it changes which piece has to fit at the spawn position. Any
    /// other use of hold follows from `at`.
    pub(super) fills_hold: bool,
}

/// The keys that play `line`. If a turn can't be played, the keys stop there, and the replay of the
/// solution reports the fault.
pub(super) fn keys(puzzle: &Puzzle, seed: u64, line: &[Turn]) -> Vec<Move> {
    let mut game = Game::<Blocks>::new(puzzle.clone(), seed);
    let _ = line.iter().try_for_each(|turn| {
        if turn.fills_hold {
            game.play(Move::Hold).ok()?;
        }
        game.play_all(&game.state().keys_to_spin(puzzle, turn.at, turn.spin)?).ok()
    });
    game.moves().to_vec()
}
