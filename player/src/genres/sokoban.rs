use std::collections::{HashMap, VecDeque};

use gridwright_rules::sokoban::{Move, Sokoban, State, Tile};
use gridwright_rules::{Cell, Direction, Game};

use crate::controls::{Button, Controls, Gesture, Hand};

fn step(direction: Direction) -> Move {
    Move { direction, push: false }
}

/// The shortest walk to a free cell, or the push of a box that is next to the player.
fn way_to(state: &State, goal: Cell) -> Vec<Move> {
    let start = state.player();
    if let Some(&push) = Direction::ALL.iter().find(|&&way| start.step(way) == Some(goal)) {
        return vec![step(push)];
    }
    let is_free = |cell: &Cell| {
        state.board().get(*cell).is_some_and(|tile| *tile != Tile::Wall && !tile.has_box())
    };
    let (mut came_by, mut open) = (HashMap::from([(start, None)]), VecDeque::from([start]));
    while let Some(cell) = open.pop_front() {
        for way in Direction::ALL {
            if let Some(next) = cell.step(way).filter(is_free) {
                came_by.entry(next).or_insert_with(|| {
                    open.push_back(next);
                    Some((cell, way))
                });
            }
        }
    }
    let before = |cell| came_by.get(&cell).copied().flatten();
    let back = std::iter::successors(before(goal), |&(cell, _)| before(cell));
    Vec::from_iter(back).into_iter().rev().map(|(_, way)| step(way)).collect()
}

impl Controls for Sokoban {
    type Action = Direction;

    const HELP: [&'static str; 2] = [
        "Push every box onto a target. Walk with the arrow keys or WASD, or click where to go.",
        "Push every box onto a target. Swipe to step, or tap where to go.",
    ];

    fn buttons(_: &Game<Self>) -> Vec<Button<Direction>> {
        Button::arrows(|way| way)
    }

    fn pressed(_: &Game<Self>, _: &mut Hand, way: Direction) -> Vec<Move> {
        vec![step(way)]
    }

    fn gestured(game: &Game<Self>, _: &mut Hand, gesture: Gesture) -> Vec<Move> {
        match gesture {
            Gesture::Tap(cell) => way_to(game.state(), cell),
            Gesture::Swipe(_, way) => vec![step(way)],
        }
    }
}
