use gridwright_rules::match3::{Match3, Swap};
use gridwright_rules::{Cell, Direction, Game};

use crate::controls::{Button, Controls, Gesture, Hand};

/// Picks up the piece on `cell`, or swaps the one that is picked up with it, or fires that one.
fn choose(game: &Game<Match3>, hand: &mut Hand, cell: Cell) -> Option<Swap> {
    let piece = game.state().board().get(cell).and_then(|square| square.piece());
    let Some(picked) = hand.picked.take() else {
        hand.picked = piece.map(|_| cell);
        return None;
    };
    if picked == cell {
        let fires = game.puzzle().draft().rules.tap[piece?.special()?];
        return fires.then(|| Swap::tap(cell));
    }
    let swap = Swap::drag(picked, cell);
    hand.picked = piece.filter(|_| swap.is_none()).map(|_| cell);
    swap
}

impl Controls for Match3 {
    /// A step of the cursor, or with `None` a choice of its cell.
    type Action = Option<Direction>;

    const HELP: [&'static str; 2] = [
        "Drag a piece onto its neighbour to line up three. Or go to it with the arrow keys, and press Space and an arrow.",
        "Swipe a piece onto its neighbour to line up three.",
    ];

    fn buttons(_: &Game<Self>) -> Vec<Button<Self::Action>> {
        let all = Button::arrows(Some).into_iter().chain([Button::new("Pick", "", &[" "], None)]);
        all.map(|button| Button { face: None, ..button }).collect()
    }

    fn pressed(game: &Game<Self>, hand: &mut Hand, action: Self::Action) -> Vec<Swap> {
        let Some(old) = hand.cursor.replace(Cell::new(0, 0)) else { return Vec::new() };
        let stepped = action.and_then(|way| old.step(way));
        let new = stepped.filter(|&cell| game.state().board().get(cell).is_some()).unwrap_or(old);
        hand.cursor = Some(new);
        Vec::from_iter(match action {
            Some(_) => hand.picked.take().and_then(|picked| Swap::drag(picked, new)),
            None => choose(game, hand, new),
        })
    }

    fn gestured(game: &Game<Self>, hand: &mut Hand, gesture: Gesture) -> Vec<Swap> {
        hand.cursor = None;
        Vec::from_iter(match gesture {
            Gesture::Tap(cell) => choose(game, hand, cell),
            Gesture::Swipe(cell, way) => {
                hand.picked = None;
                cell.step(way).and_then(|next| Swap::drag(cell, next))
            }
        })
    }
}
