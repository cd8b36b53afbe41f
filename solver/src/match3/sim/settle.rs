//! Falls, slides and refills.

use gridwright_rules::match3::{Piece, Slide};

use super::{Sim, moved, stride};
use crate::bits::{Bits, Square};

impl<const N: usize> Sim<'_, N> {
    #[inline]
    pub(super) fn settle(&mut self) {
        let frame = self.frame;
        loop {
            match frame.rules.slide {
                Slide::BesideObstacle => while self.tick() | self.refill(frame.spawners) {},
                slide => {
                    let takers = match slide {
                        Slide::None => Bits::EMPTY,
                        Slide::Shadowed => self.shadowed,
                        _ => self.open,
                    };
                    self.fall();
                    while self.slide(takers) || self.refill(self.fed) && !self.empty().is_empty() {
                        self.fall();
                    }
                }
            }
            let arrived = self.board.pieces.ingredients() & frame.exits & self.open;
            if arrived.is_empty() {
                return;
            }
            self.counts.ingredients += arrived.len() as u32;
            self.board.pieces.remove(arrived);
        }
    }

    #[inline(always)]
    fn empty(&self) -> Bits<N> {
        self.open - self.board.pieces.all()
    }

    #[inline(always)]
    fn loose(&self) -> Bits<N> {
        self.open & self.board.pieces.all()
    }

    #[inline]
    fn fall(&mut self) {
        loop {
            // Adding an empty square to its stretch of a column flips everything above it.
            let falling = (self.open.added(self.empty()) ^ self.open) & self.loose();
            if !falling.is_empty() {
                self.board.pieces.shift(falling, 0, -1, self.frame.is_rich);
            } else if !self.fall_past_holes() {
                return;
            }
        }
    }

    #[inline]
    fn fall_past_holes(&mut self) -> bool {
        let mut has_moved = false;
        for from in self.frame.brinks & self.loose() {
            let to = self.frame.below[from];
            if self.empty().contains(to) {
                self.board.pieces.exchange(from, to);
                has_moved = true;
            }
        }
        has_moved
    }

    /// Slides one piece into the first of `takers` that can have one, and returns whether it did.
    #[inline]
    fn slide(&mut self, takers: Bits<N>) -> bool {
        let waiting = takers & self.empty();
        if waiting.is_empty() {
            return false;
        }
        let from_left = moved(self.loose(), 1, -1);
        let ready = waiting & (from_left | moved(self.loose(), -1, -1));
        if ready.is_empty() {
            return false;
        }
        if let Some(to) = self.frame.rows.iter().find_map(|row| row.first_shared(&ready)) {
            let from = if from_left.contains(to) {
                to.0 + 1 - stride::<N>()
            } else {
                to.0 + 1 + stride::<N>()
            };
            self.board.pieces.exchange(Square(from), to);
        }
        true
    }

    /// Moves each piece by at most one cell, and returns whether any moved.
    fn tick(&mut self) -> bool {
        let frame = self.frame;
        let blockers = frame.all - frame.holes - self.open;
        let sliders = moved(blockers, 1, 0) | moved(blockers, -1, 0);
        let mut has_moved = false;
        for &row in &frame.rows[1..] {
            let (loose, empty) = (self.loose() & row, self.empty());
            let dropping = loose & moved(empty, 0, 1);
            let others =
                loose & (sliders & (moved(empty, 1, 1) | moved(empty, -1, 1)) | frame.brinks);
            if others.is_empty() {
                if !dropping.is_empty() {
                    self.board.pieces.shift(dropping, 0, -1, frame.is_rich);
                    has_moved = true;
                }
                continue;
            }
            // A slide can take the cell that the next piece would drop into, so they go in turn.
            for from in dropping | others {
                let slide =
                    |right| (moved(Bits::single(from) & sliders, right, -1) & self.empty()).first();
                let down = Some(frame.below[from]).filter(|&to| self.empty().contains(to));
                if let Some(to) = down.or_else(|| slide(-1)).or_else(|| slide(1)) {
                    self.board.pieces.exchange(from, to);
                    has_moved = true;
                }
            }
        }
        has_moved
    }

    /// Fills the empty ones of `squares`, and returns whether there were any.
    #[inline]
    fn refill(&mut self, squares: Bits<N>) -> bool {
        let (frame, mut empty) = (self.frame, squares & self.empty());
        if !self.refills || empty.is_empty() {
            return false;
        }
        if self.counts.ingredients < frame.wanted_ingredients
            && self.board.pieces.ingredients().is_empty()
        {
            let place = empty.into_iter().nth(self.rng.below(empty.len())).into_iter().collect();
            self.board.pieces.put(place, Piece::Ingredient);
            empty -= place;
        }
        for square in empty {
            let colors = frame.puzzle.spawn_table(frame.source[square]);
            self.board.pieces.add(square, colors[self.rng.below(colors.len())]);
        }
        true
    }
}
