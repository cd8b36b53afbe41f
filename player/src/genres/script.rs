use std::time::Duration;

use gridwright_rules::Game;
use gridwright_rules::script::{Move, Script};

use crate::controls::{Button, Controls, Gesture, Hand};

fn has_action(game: &Game<Script>) -> bool {
    game.puzzle().rules().program().has_action
}

impl Controls for Script {
    type Action = Move;

    const HELP: [&'static str; 2] = [
        "Move with the arrow keys or WASD, or by dragging. X or a click acts, in a game that has an action.",
        "Swipe to move. A tap acts, in a game that has an action.",
    ];

    fn buttons(game: &Game<Self>) -> Vec<Button<Move>> {
        let mut all = Button::arrows(Move::Go);
        all.extend(has_action(game).then(|| Button::new("Act", "Act", &["x", " "], Move::Action)));
        all
    }

    fn pressed(_: &Game<Self>, _: &mut Hand, action: Move) -> Vec<Move> {
        vec![action]
    }

    fn gestured(game: &Game<Self>, _: &mut Hand, gesture: Gesture) -> Vec<Move> {
        match gesture {
            Gesture::Tap(_) => Vec::from_iter(has_action(game).then_some(Move::Action)),
            Gesture::Swipe(_, way) => vec![Move::Go(way)],
        }
    }

    fn tick(game: &Game<Self>) -> Option<(Move, Duration)> {
        let interval = game.puzzle().rules().program().tick_interval?;
        Some((Move::Tick, Duration::from_millis(interval.into())))
    }

    fn before_last(game: &Game<Self>) -> usize {
        game.moves().iter().rposition(|&played| played != Move::Tick).unwrap_or(0)
    }
}
