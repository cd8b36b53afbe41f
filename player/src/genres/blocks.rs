use gridwright_rules::blocks::{Blocks, Move};
use gridwright_rules::{Direction, Game};

use crate::controls::{Button, Controls, Gesture, Hand};

impl Controls for Blocks {
    type Action = Move;

    const HELP: [&'static str; 2] = [
        "Arrows move. Up or X turns, and Z turns back. A makes a half turn, where there is one. Space drops, V sinks without locking, C holds, and Q pauses.",
        "Use the buttons. Or swipe sideways to move, tap to turn, and swipe down to drop.",
    ];

    fn buttons(game: &Game<Self>) -> Vec<Button<Move>> {
        let held = |button| Button { repeat: Some([0.167, 0.033]), ..button };
        let flip = game
            .puzzle()
            .draft()
            .rules
            .half_turns
            .then(|| Button::new("Half turn", "180°", &["a"], Move::Flip));
        let all = [
            held(Button::new("Left", "←", &["arrowleft"], Move::Left)),
            held(Button::new("Down", "↓", &["arrowdown"], Move::Down)),
            held(Button::new("Right", "→", &["arrowright"], Move::Right)),
            Button::new("Turn back", "↺", &["z"], Move::Anticlockwise),
            Button::new("Turn", "↻", &["arrowup", "x"], Move::Clockwise),
            Button::new("Sink", "⤓", &["v"], Move::Sink),
            Button::new("Drop", "Drop", &[" "], Move::Drop),
            Button::new("Hold", "Hold", &["c"], Move::Hold),
        ];
        all.into_iter().chain(flip).collect()
    }

    fn pressed(_: &Game<Self>, _: &mut Hand, action: Move) -> Vec<Move> {
        vec![action]
    }

    fn gestured(_: &Game<Self>, _: &mut Hand, gesture: Gesture) -> Vec<Move> {
        vec![match gesture {
            Gesture::Tap(_) => Move::Clockwise,
            Gesture::Swipe(_, Direction::Left) => Move::Left,
            Gesture::Swipe(_, Direction::Right) => Move::Right,
            Gesture::Swipe(_, Direction::Down) => Move::Drop,
            Gesture::Swipe(_, Direction::Up) => Move::Hold,
        }]
    }

    /// Goes back to where the last piece that was placed came in.
    fn before_last(game: &Game<Self>) -> usize {
        let (mut replay, placed) = (game.fork(), game.state().counts().pieces.saturating_sub(1));
        replay.seek(0);
        while replay.state().counts().pieces < placed {
            replay.redo();
        }
        replay.moves().len()
    }
}
