//! How many cells a stack is from a T-spin.

use super::well::{Well, ones};

/// The T's cells in the three rows of its box, from the bottom. Then its front corners in the bottom and the top row,
/// and a guess at the cells that it takes to build a way in.
const SHAPES: [([u32; 3], [u32; 2], u32); 4] = [
    ([0b010, 0b111, 0b000], [0b101, 0b000], 0),
    ([0b010, 0b110, 0b010], [0b100, 0b100], 2),
    ([0b010, 0b011, 0b010], [0b001, 0b001], 2),
    ([0b000, 0b111, 0b010], [0b000, 0b101], 4),
];
const CORNERS: u32 = 0b101;
/// What a slot is taken to cost besides, if a T seems to have no way in.
const SHUT: u32 = 12;

/// The cells to add for a spin that no other clear comes before, counting the T's own.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    /// No such spin takes fewer.
    pub(super) least: u32,
    /// A guess, for choosing what to try first.
    pub(super) likely: u32,
}

/// The cheapest slot that clears one, two or three lines, whichever of those `sizes` are wanted.
pub(super) fn cheapest(well: &Well, sizes: [bool; 3]) -> Cost {
    // The floor comes first, and each row has the left wall in bit 0.
    let (top, mut rows) = (well.top() as usize, [!(((1u32 << well.width) - 1) << 1); 68]);
    rows[0] = u32::MAX;
    for (x, &column) in well.columns().iter().enumerate() {
        ones(column).for_each(|y| rows[y + 1] |= 2 << x);
    }
    let (mut best, mut above) = (Cost { least: u32::MAX, likely: u32::MAX }, 0);
    // All places that are higher than these are alike.
    for rows in rows[..top + 4].windows(3).rev() {
        above |= rows[2];
        for (shape, front, entrance) in SHAPES {
            for cleared in 1..8u32 {
                let is_cleared = |row: usize| cleared >> row & 1 == 1;
                if !sizes[cleared.count_ones() as usize - 1]
                    || (0..3).any(|row| is_cleared(row) && shape[row] == 0)
                {
                    continue;
                }
                let added = |row: usize| if is_cleared(row) { !rows[row] } else { shape[row] };
                let cells: u32 = (0..3).map(|row| added(row).count_ones()).sum();
                let fits = |&x: &usize| (0..3).all(|row| rows[row] >> x & shape[row] == 0);
                for x in (0..if cells < best.likely { well.width } else { 0 }).filter(fits) {
                    let [low, high] = [0, 2]
                        .map(|row| if is_cleared(row) { 0 } else { !rows[row] >> x & CORNERS });
                    let corners = (low.count_ones() + high.count_ones()).saturating_sub(1);
                    let pointed_at = (low & front[0]).count_ones() + (high & front[1]).count_ones();
                    let is_shut = match entrance {
                        0 => above >> x & 0b010 != 0 || above >> x & CORNERS == CORNERS,
                        _ => above >> x & 0b111 == 0b111 && cleared != 0b111,
                    };
                    let guess = corners.max(pointed_at) + entrance + if is_shut { SHUT } else { 0 };
                    best.least = best.least.min(cells + corners);
                    best.likely = best.likely.min(cells + guess);
                }
            }
        }
    }
    best
}
