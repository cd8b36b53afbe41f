//! Every place that a piece can reach in a well, and the spins that a T can get there with.

use gridwright_rules::blocks::{Descent, Facing, Piece, Position, Puzzle, Rules, Spin};

use super::well::{MOST_COLUMNS, Well, fill_down, ones, shapes};

/// A set of positions of a piece: for each facing and column, the rows of its pivot, one bit each.
type Places = [[u64; MOST_COLUMNS]; 4];

/// Shifts a column down by `dy` rows, or up if `dy` is negative. Zeros are shifted in.
fn lowered(bits: u64, dy: i8) -> u64 {
    if dy >= 0 { bits >> dy } else { bits << -dy }
}

/// The quarter turns from a facing, and then the half turn.
fn turns(from: Facing) -> [Facing; 3] {
    [from.turned(true), from.turned(false), from.turned(true).turned(true)]
}

fn holds(places: &Places, at: Position) -> bool {
    at.y >= 0
        && places[at.facing as usize].get(at.x as usize).is_some_and(|rows| rows >> at.y & 1 == 1)
}

impl Well {
    /// The positions at which all of a piece's cells are open. `open` gives a column's open cells.
    fn places(&self, piece: Piece, open: impl Fn(u64) -> u64) -> Places {
        // Two columns of wall on each side make bounds checks on x unnecessary.
        let mut padded = [0; MOST_COLUMNS + 4];
        padded[2..].iter_mut().zip(self.columns()).for_each(|(own, &column)| *own = open(column));
        Facing::ALL.map(|facing| {
            let mut rows = [u64::MAX; MOST_COLUMNS];
            for [dx, dy] in piece.cells(facing) {
                rows.iter_mut()
                    .zip(&padded[(2 + dx) as usize..])
                    .for_each(|(rows, &open)| *rows &= lowered(open, dy));
            }
            rows
        })
    }

    /// The positions at which a piece fits, and those that keys can take it to.
    #[inline(always)]
    fn reach(&self, puzzle: &Puzzle, piece: Piece) -> (Places, Places) {
        let (rules, spawn) = (puzzle.draft().rules, puzzle.spawn(piece));
        let (free, sky) =
            (self.places(piece, |column| !column), self.places(piece, |column| !fill_down(column)));
        let allowed = if rules.drop == Descent::Hard { &sky } else { &free };
        let mut reached = [[0; MOST_COLUMNS]; 4];
        if self.top() + 2 <= puzzle.height().into() {
            // There is room to rotate above the stack, so every position with nothing above it can
            // be reached.
            reached = sky;
        } else {
            reached[0][spawn.x as usize] = 1 << spawn.y & free[0][spawn.x as usize];
        }
        if reached != *allowed {
            flood_fill(piece, &free, allowed, rules, &mut reached);
        }
        (free, reached)
    }

    /// Every place where `piece` can lock. Positions that cover the same cells are listed once.
    pub(super) fn landings(&self, puzzle: &Puzzle, piece: Piece) -> Landings {
        let (free, reached) = self.reach(puzzle, piece);
        let mut rests = [[0; MOST_COLUMNS]; 4];
        let corner = |facing| piece.cells(facing).into_iter().min().unwrap_or_default();
        for facing in Facing::ALL {
            let shape = Facing::ALL[facing as usize % shapes(piece).len()];
            let [dx, dy] = [0, 1].map(|axis| corner(facing)[axis] - corner(shape)[axis]);
            for x in 0..self.width {
                let resting = reached[facing as usize][x] & !(free[facing as usize][x] << 1);
                if resting != 0 {
                    rests[shape as usize][x.wrapping_add_signed(dx.into())] |=
                        lowered(resting, -dy);
                }
            }
        }
        Landings { piece, rests }
    }

    /// Every place where a T can lock, with the best spin that it can get there with. No goal is served better by
    /// a lesser spin.
    pub(super) fn spins(
        self,
        puzzle: &Puzzle,
    ) -> impl Iterator<Item = (Position, Option<Spin>)> + use<> {
        let ((free, reached), rules) = (self.reach(puzzle, Piece::T), puzzle.draft().rules);
        let mut found = Vec::with_capacity(40);
        for facing in Facing::ALL {
            for (x, (reached_rows, free_rows)) in
                (0..).zip(reached[facing as usize].iter().zip(free[facing as usize]))
            {
                for y in ones(reached_rows & !(free_rows << 1)) {
                    let at = Position { piece: Piece::T, facing, x, y: y as i8 };
                    found.push((at, self.best_spin(at, rules, &free, &reached)));
                }
            }
        }
        found.into_iter()
    }

    /// The landings of any piece, with their spins.
    pub(super) fn spun_landings(
        &self,
        puzzle: &Puzzle,
        piece: Piece,
    ) -> Vec<(Position, Option<Spin>)> {
        match piece {
            Piece::T => self.spins(puzzle).collect(),
            _ => self.landings(puzzle, piece).iter().map(|at| (at, None)).collect(),
        }
    }

    fn best_spin(
        &self,
        at: Position,
        rules: Rules,
        free: &Places,
        reached: &Places,
    ) -> Option<Spin> {
        // Clockwise from the top left, so that a T points at the corner of its facing's number, and at the next.
        let filled = [[-1, 1], [1, 1], [1, -1], [-1, -1]].map(|[dx, dy]: [i8; 2]| {
            let (column, y) = (self.columns().get((at.x + dx) as usize), at.y + dy);
            y < 0 || column.is_none_or(|column| column >> y & 1 == 1)
        });
        if filled.into_iter().filter(|&own| own).count() < 3
            || rules.drop == Descent::Hard && !self.is_open_above(at)
        {
            return None;
        }
        let is_pointed = filled[at.facing as usize] && filled[(at.facing as usize + 1) % 4];
        let spins_from = |(turn, from): (usize, Facing)| {
            let tries = rules.kicks.tries(Piece::T, from, at.facing);
            tries.iter().enumerate().filter_map(move |(index, &[dx, dy])| {
                let source = at.moved([-dx, -dy]);
                let is_taken = holds(reached, Position { facing: from, ..source })
                    && !tries[..index].iter().any(|&earlier| holds(free, source.moved(earlier)));
                is_taken.then_some(if is_pointed || index == 4 && turn < 2 {
                    Spin::Full
                } else {
                    Spin::Mini
                })
            })
        };
        turns(at.facing)
            .into_iter()
            .enumerate()
            .take(2 + usize::from(rules.half_turns))
            .flat_map(spins_from)
            .max()
    }
}

/// Adds to `reached` every position that keys lead to. A fall may end at any `free` position, and
/// any other key only at an `allowed` one.
fn flood_fill(piece: Piece, free: &Places, allowed: &Places, rules: Rules, reached: &mut Places) {
    // A key moves a pivot by at most one column, or three for the I piece. So only positions that
    // near to an unreached one can lead anywhere new.
    let columns = |test: &dyn Fn(usize, usize) -> bool| {
        (0..64).fold(0u64, |all, index| all | u64::from(test(index / 16, index % 16)) << index)
    };
    let unreached = columns(&|facing, x| allowed[facing][x] & !reached[facing][x] != 0);
    let unreached = (unreached | unreached >> 16 | unreached >> 32 | unreached >> 48) as u16;
    let near = (0..=if piece == Piece::I { 3 } else { 1 })
        .fold(0, |near, by| near | unreached << by | unreached >> by);
    let mut pending = columns(&|facing, x| reached[facing][x] != 0 && near >> x & 1 == 1);
    let turns =
        Facing::ALL.map(|from| turns(from).map(|to| (to, rules.kicks.tries(piece, from, to))));
    while pending != 0 {
        let index = pending.trailing_zeros() as usize;
        pending &= pending - 1;
        let (own, x) = (index / 16, index % 16);
        let mut rows = reached[own][x];
        while rows >> 1 & free[own][x] & !rows != 0 {
            rows |= rows >> 1 & free[own][x];
        }
        reached[own][x] = rows;
        let mut reach = |facing: usize, x: usize, rows: u64| {
            if x < MOST_COLUMNS && rows & allowed[facing][x] & !reached[facing][x] != 0 {
                reached[facing][x] |= rows & allowed[facing][x];
                pending |= 1 << (facing * 16 + x);
            }
        };
        reach(own, x.wrapping_sub(1), rows);
        reach(own, x + 1, rows);
        for &(to, tries) in &turns[own][..2 + usize::from(rules.half_turns)] {
            let mut unturned = rows;
            for &[dx, dy] in tries {
                let x = x.wrapping_add_signed(dx.into());
                let turned = unturned & lowered(free[to as usize].get(x).copied().unwrap_or(0), dy);
                reach(to as usize, x, lowered(turned, -dy));
                unturned &= !turned;
                if unturned == 0 {
                    break;
                }
            }
        }
    }
}

pub(super) struct Landings {
    piece: Piece,
    rests: Places,
}

impl Landings {
    /// The facing of `at` must be one of the piece's [`shapes`].
    pub(super) fn contains(&self, at: Position) -> bool {
        self.rests[at.facing as usize][at.x as usize] >> at.y & 1 == 1
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Position> {
        let piece = self.piece;
        shapes(piece).iter().flat_map(move |&facing| {
            (0..).zip(&self.rests[facing as usize]).flat_map(move |(x, &rows)| {
                ones(rows).map(move |y| Position { piece, facing, x, y: y as i8 })
            })
        })
    }
}
