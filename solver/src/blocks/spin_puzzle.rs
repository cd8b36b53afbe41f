//! Builds a T-spin puzzle backward: first a stack with a slot, and then the pieces that are taken out of it.

use gridwright_rules::Rng;
use gridwright_rules::blocks::{Facing, Piece, Position, Puzzle, Spin};

use super::well::{MOST_COLUMNS, Well, fill_down, shapes};

/// How many random stacks are tried for one that a T can be spun into.
const STACKS: usize = 2000;

/// A triple needs two rows over it for its entrance, and other spins one for their roof.
pub(crate) fn least_rows(lines: u32) -> u16 {
    if lines == 3 { 5 } else { 3 }
}

/// The columns of a stack of up to `rows` rows, one bit for each cell from the bottom, and the `pieces` that then make
/// a spin of so many `lines`, in their order. `puzzle` gives the well's size and the rules.
pub(crate) fn build(
    puzzle: &Puzzle,
    rows: u32,
    lines: u32,
    pieces: usize,
    rng: &mut Rng,
) -> Option<(Vec<u64>, Vec<Piece>)> {
    let (mut well, slot, cleared) = (0..STACKS).find_map(|_| slotted(puzzle, rows, lines, rng))?;
    let (mut order, corners) = (vec![Piece::T], [[-1, -1], [1, -1], [-1, 1], [1, 1]]);
    let is_needed =
        |[x, y]: [i8; 2]| cleared >> y & 1 == 1 || corners.contains(&[x - slot.x, y - slot.y]);
    while order.len() < pieces {
        let mut options = removable(puzzle, &well);
        // Like a bag, the queue repeats no piece before it has to.
        options.retain(|(at, _)| {
            at.cells().into_iter().any(is_needed)
                && !order.iter().take(6).any(|&own| own == at.piece)
        });
        let (at, before) = *options.get(rng.below(options.len()))?;
        order.insert(0, at.piece);
        well = before;
    }
    Some((well.columns().into(), order))
}

/// A random stack, if a T can be spun into it. It comes with that T, and the rows that it clears.
fn slotted(puzzle: &Puzzle, rows: u32, lines: u32, rng: &mut Rng) -> Option<(Well, Position, u64)> {
    let width = usize::from(puzzle.width());
    let facings: &[Facing] =
        if lines == 3 { &[Facing::Left, Facing::Right] } else { &[Facing::Down] };
    let spare = rows.checked_sub(least_rows(lines).into())?;
    let (x, y) =
        (rng.below(width) as i8, 1 + rng.below(spare.saturating_sub(1) as usize + 1) as i8);
    let slot = Position { piece: Piece::T, facing: facings[rng.below(facings.len())], x, y };
    let mut well = Well { columns: [0; MOST_COLUMNS], width };
    if !well.fits(slot) {
        return None;
    }
    let floor = y as u32 - 1 + lines;
    let mut height = floor + 1;
    for (own, column) in (0i8..).zip(&mut well.columns[..width]) {
        height = (height + rng.below(3) as u32).saturating_sub(1).clamp(floor, rows);
        let near = rng.next_u64() & 0b11 << floor & ((1 << rows) - 1);
        *column = if own.abs_diff(x) <= 2 { ((1 << floor) - 1) | near } else { (1 << height) - 1 };
    }
    slot.cells().into_iter().for_each(|[x, y]| well.columns[x as usize] &= !(1 << y));
    (0..y - 1).for_each(|row| well.columns[rng.below(width)] &= !(1 << row));
    let mut after = well;
    let cleared = after.lock(slot);
    let has_full_row = well.columns().iter().fold(u64::MAX, |rows, column| rows & column) != 0;
    let is_spun = || well.spins(puzzle).any(|own| own == (slot, Some(Spin::Full)));
    (cleared.count_ones() == lines && !has_full_row && is_whole(&well) && is_spun())
        .then_some((well, slot, cleared))
}

/// Whether every cell is joined to the floor.
fn is_whole(well: &Well) -> bool {
    let mut joined = well.columns.map(|column| column & 1);
    loop {
        let beside = |x: usize| joined.get(x).copied().unwrap_or(0);
        let grown = std::array::from_fn(|x| {
            well.columns[x]
                & (joined[x]
                    | joined[x] << 1
                    | joined[x] >> 1
                    | beside(x + 1)
                    | beside(x.wrapping_sub(1)))
        });
        if std::mem::replace(&mut joined, grown) == grown {
            return grown == well.columns;
        }
    }
}

/// Each piece that could have been the last to be dropped on this stack, with the stack before it.
fn removable(puzzle: &Puzzle, well: &Well) -> Vec<(Position, Well)> {
    let filled = Well { columns: well.columns.map(|column| !column), ..*well };
    let mut found = Vec::new();
    for (piece, &facing) in
        Piece::ALL.into_iter().flat_map(|piece| shapes(piece).iter().map(move |own| (piece, own)))
    {
        let places = (0..well.width as i8)
            .flat_map(|x| (0..well.top() as i8).map(move |y| Position { piece, facing, x, y }));
        for at in places.filter(|&at| filled.fits(at)) {
            let mut before = *well;
            at.cells().into_iter().for_each(|[x, y]| before.columns[x as usize] &= !(1 << y));
            let is_open = |[x, y]: [i8; 2]| fill_down(before.columns[x as usize]) >> y == 0;
            if at.cells().into_iter().all(is_open)
                && is_whole(&before)
                && before.landings(puzzle, piece).contains(at)
            {
                found.push((at, before));
            }
        }
    }
    found
}
