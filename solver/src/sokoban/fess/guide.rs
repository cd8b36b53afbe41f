//! What steers a search.

use super::frontier::Rank;
use crate::sokoban::board::{Bits, Maze, Shape, Square, Step};

/// What a guide sees in a position. Each guide says what its own mean.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Features {
    pub(super) shape: Shape,
    pub(super) progress: u32,
    pub(super) strays: u32,
    pub(super) blockers: u32,
    pub(super) rank: Rank,
}

/// A move, and where it leads.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) step: Step,
    pub(super) features: Features,
}

impl Child {
    /// By rank, and without ties, so that moves come in the same order when they are listed again.
    #[inline]
    pub(super) fn order(&self) -> (Rank, Square, Square, Square) {
        (self.features.rank, self.step.from, self.step.to, self.step.player)
    }
}

/// A position and its moves, for advisors to choose from.
pub(super) struct Choice<'a, const N: usize> {
    pub(super) boxes: &'a Bits<N>,
    pub(super) reach: &'a Bits<N>,
    pub(super) here: Features,
    pub(super) children: &'a [Child],
    /// Whether the search has yet to enter the position after a step.
    pub(super) is_fresh: &'a dyn Fn(Step) -> bool,
}

impl<const N: usize> Choice<'_, N> {
    /// The best-ranked fresh move that passes `test`.
    pub(super) fn best(&self, test: impl Fn(&Child) -> bool) -> Option<Child> {
        self.least(|child| child.features.rank, test)
    }

    pub(super) fn least<K: Ord>(
        &self,
        key: impl Fn(&Child) -> K,
        test: impl Fn(&Child) -> bool,
    ) -> Option<Child> {
        let mut least: Option<(K, &Child)> = None;
        for child in self.children {
            let key = key(child);
            if least.as_ref().is_none_or(|(least, _)| key < *least)
                && test(child)
                && (self.is_fresh)(child.step)
            {
                least = Some((key, child));
            }
        }
        least.map(|(_, child)| *child)
    }
}

pub(super) trait Guide<const N: usize>: Send {
    /// Starts on a position. Returns the work that this and each [`Self::lift`] take.
    fn enter(&mut self, _boxes: &Bits<N>) -> usize {
        0
    }

    /// Starts on the moves of the box on `from`. `rest` are the others.
    fn lift(&mut self, from: Square, rest: &Bits<N>);

    /// The position with the lifted box on `to`.
    fn assess(&self, maze: &Maze<N>, rest: &Bits<N>, to: Square, shape: Shape) -> Features;

    fn cell(&self, features: &Features) -> u64;

    /// What a move costs if no advisor names it.
    fn cost(&self) -> u16 {
        1
    }

    fn advise(&self, _maze: &Maze<N>, _choice: &Choice<'_, N>, _advised: &mut Vec<Child>) {}
}
