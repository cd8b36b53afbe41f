//! A packing plan: the order in which squares get their boxes, with parking on the way.

use crate::Limit;
use crate::budget::Meter;
use crate::sokoban::board::{Bits, PerSquare, Square, Way};
use crate::sokoban::portfolio::Commons;

/// A box is put on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Placement {
    /// Where an earlier placement left it. `None` if any box will do.
    pub(super) from: Option<Square>,
    pub(super) to: Square,
}

/// The plan after some of its placements.
pub(super) struct Stage<const N: usize> {
    pub(super) boxes: Bits<N>,
    /// Squares that coming placements cut off from the targets, so that boxes must leave them.
    pub(super) doomed: Bits<N>,
    /// How far each square is from the next placement, on foot.
    pub(super) from_next: PerSquare<u16>,
    /// How far each square is from the doomed ones, on foot.
    pub(super) from_doomed: PerSquare<u16>,
}

pub(super) struct Plan<const N: usize> {
    /// The targets that the plan finds filled. They come first, in any order.
    pub(super) unordered: Bits<N>,
    pub(super) stages: Vec<Stage<N>>,
}

impl<const N: usize> Plan<N> {
    pub(super) fn new(
        commons: &Commons<N>,
        placements: &[Placement],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let maze = &commons.maze;
        let placements = simplified::<N>(placements);
        let mut boxes = Bits::EMPTY;
        let mut sets = vec![boxes];
        for placement in &placements {
            placement.from.inspect(|&from| boxes.remove(from));
            boxes.insert(placement.to);
            sets.push(boxes);
        }
        let unordered = maze.targets - boxes;

        let mut roamer = commons.roamer.clone();
        let mut stages: Vec<Stage<N>> = Vec::new();
        // From the end: the boxes that stay from now on, and the squares still to be filled.
        let (mut staying, mut wanted, mut doomed) = (maze.targets, Bits::EMPTY, Bits::EMPTY);
        for (index, set) in sets.iter().enumerate().rev() {
            meter.work(6 * maze.layout.squares)?;
            meter.hold(size_of::<Stage<N>>() + 4 * maze.layout.squares)?;
            let next: Bits<N> =
                placements.get(index).map(|placement| placement.to).into_iter().collect();
            if !wanted.is_empty() {
                roamer.place(&staying, 1);
                let sources = roamer.spread(Way::Pull, wanted - staying, &maze.floor);
                let cut_off = commons.distances(Way::Push).live - sources - staying;
                // Boxes are cleared out well ahead of the placement that would trap them.
                if !cut_off.is_empty() {
                    doomed = cut_off;
                }
            }
            let boxes = *set | unordered;
            let open = maze.floor - boxes;
            stages.push(Stage {
                boxes,
                doomed: doomed - boxes,
                from_next: maze.walks(next, &maze.floor),
                from_doomed: maze.walks(doomed - boxes, &open),
            });
            (staying, wanted) = (staying & boxes, wanted | next);
        }
        stages.reverse();
        Ok(Self { unordered, stages })
    }
}

/// Joins moves of one box in a row, and lets any box stand in for one that the plan never placed.
fn simplified<const N: usize>(placements: &[Placement]) -> Vec<Placement> {
    let has_supply = placements.iter().any(|placement| placement.from.is_none());
    let mut placed = Bits::<N>::EMPTY;
    let mut plan: Vec<Placement> = Vec::new();
    for &Placement { from, to } in placements {
        let mut from = from.filter(|&from| placed.contains(from));
        from.inspect(|&from| placed.remove(from));
        placed.insert(to);
        // Where no box ever left the board, the parking was found by chance, and only the order counts.
        let earlier = plan.iter().rposition(|earlier| Some(earlier.to) == from);
        if let Some(earlier) = earlier.filter(|&earlier| !has_supply || earlier + 1 == plan.len()) {
            from = plan.remove(earlier).from;
        }
        if from != Some(to) {
            plan.push(Placement { from, to });
        }
    }
    plan
}
