//! The rows that a perfect clear must fill, and every way to lay a piece on them. Cleared rows are
//! left in their places, so that a cell never moves.

use gridwright_rules::blocks::{Piece, Position};

use super::Precedence;
use crate::blocks::line::Turn;
use crate::blocks::well::{MOST_COLUMNS, Well, ones, shapes, without_rows};

pub(super) const MOST_ROWS: usize = 16;

/// One bit for each cell. The bits run column by column, so that the first empty cell is next to
/// the cells that were just filled.
pub(super) type Field = u128;

/// One way to lay a piece on the field. Its rows need not be adjacent, if the rows between them
/// have been cleared by the time that it is placed.
pub(super) struct Placement {
    pub(super) cells: Field,
    /// The piece's cells, and all the cells above them.
    above: Field,
    /// The cells directly under the piece's cells, if no row has been cleared.
    under: Field,
    rows: u16,
    /// The rows that lie between the piece's rows, and so must be cleared first.
    pub(super) gaps: u16,
    /// The piece's position, whose `y` is the row of the field that the pivot is in.
    pub(super) at: Position,
}

impl Placement {
    /// Where the piece is in the well, once the rows `cleared` have gone.
    pub(super) fn position(&self, cleared: u16) -> Position {
        self.at.moved([0, -((cleared & ((1 << self.at.y) - 1)).count_ones() as i8)])
    }

    /// `precedence` with the constraint that the piece's gaps are cleared before its own rows,
    /// unless that makes a cycle.
    pub(super) fn ordered(&self, precedence: &Precedence) -> Option<Precedence> {
        let earlier = ones(self.gaps.into()).fold(self.gaps, |rows, gap| rows | precedence[gap]);
        let follows = |row: usize| (1 << row | precedence[row]) & self.rows != 0;
        (earlier & self.rows == 0).then(|| {
            std::array::from_fn(|row| precedence[row] | if follows(row) { earlier } else { 0 })
        })
    }
}

pub(super) struct Tiles {
    width: usize,
    rows: usize,
    pub(super) start: Field,
    /// The cells of the rows that stay empty.
    pub(super) skipped: Field,
    pub(super) full: Field,
    /// The bottom cell of each column.
    floor: Field,
    /// Indexed by the first cell that a placement covers, and then by its piece.
    placements: Vec<[Vec<Placement>; 7]>,
}

impl Tiles {
    pub(super) fn new(well: &Well, rows: usize, skipped: u16) -> Self {
        let join = |column: &dyn Fn(usize) -> u64| {
            (0..well.width).fold(0, |field, x| field | Field::from(column(x)) << (x * rows))
        };
        let placements = std::iter::repeat_with(Default::default).take(well.width * rows).collect();
        let mut tiles = Self {
            width: well.width,
            rows,
            start: join(&|x| well.columns[x]),
            skipped: join(&|_| skipped.into()),
            full: join(&|_| (1 << rows) - 1),
            floor: join(&|_| 1),
            placements,
        };
        let mut row_sets: Vec<u16> =
            (1..1u32 << rows).filter(|set| set.count_ones() <= 4).map(|set| set as u16).collect();
        // A row that stays empty never clears, so no piece lies on both sides of it.
        row_sets.retain(|&set| (set | gaps(set)) & skipped == 0);
        // Placements without gaps come first, since they are the likeliest to be playable.
        row_sets.sort_by_key(|&set| gaps(set).count_ones());
        for set in row_sets {
            for piece in Piece::ALL {
                for &facing in shapes(piece) {
                    tiles.add(Position { piece, facing, x: 0, y: 0 }, set);
                }
            }
        }
        tiles
    }

    /// Adds the shape in each column where it fits, with its rows on those of `set`.
    fn add(&mut self, shape: Position, set: u16) {
        let [[left, right], [low, high]] = [0, 1].map(|axis| {
            let offsets = shape.cells().map(|cell| cell[axis]);
            [offsets.into_iter().fold(0, i8::min), offsets.into_iter().fold(0, i8::max)]
        });
        if set.count_ones() as i8 != high - low + 1 {
            return;
        }
        let row = |dy: i8| ones(set.into()).nth((dy - low) as usize).unwrap_or(0);
        let (mut cells, mut above): (Field, Field) = (0, 0);
        for [dx, dy] in shape.cells() {
            let column = (dx - left) as usize * self.rows;
            cells |= 1 << (column + row(dy));
            above |= ((1 << self.rows) - (1 << row(dy))) << column;
        }
        for x in 0..self.width - (right - left) as usize {
            let [cells, above] = [cells, above].map(|field| field << (x * self.rows));
            if cells & self.start == 0 {
                let at = Position { x: x as i8 - left, y: row(0) as i8, ..shape };
                let placement = Placement {
                    cells,
                    above,
                    under: (cells & !self.floor) >> 1,
                    rows: set,
                    gaps: gaps(set),
                    at,
                };
                self.placements[cells.trailing_zeros() as usize][shape.piece as usize]
                    .push(placement);
            }
        }
    }

    pub(super) fn covering(&self, cell: u32, piece: usize) -> &[Placement] {
        &self.placements[cell as usize][piece]
    }

    pub(super) fn cleared(&self, field: Field) -> u16 {
        (0..self.rows).fold(0, |rows, y| rows | u16::from(!field >> y & self.floor == 0) << y)
    }

    /// Whether a piece would rest on the floor or on a cell.
    pub(super) fn supports(&self, field: Field, cleared: u16, placement: &Placement) -> bool {
        let (gone, mut under) = (self.floor * Field::from(cleared), placement.under);
        let mut rests = placement.cells & self.floor != 0;
        while under != 0 && !rests {
            rests = under & (field & !gone | gone & self.floor) != 0;
            under = (under & gone) >> 1;
        }
        rests
    }

    pub(super) fn is_open_above(&self, field: Field, cleared: u16, placement: &Placement) -> bool {
        placement.above & field & !(self.floor * Field::from(cleared)) == 0
    }

    pub(super) fn well(&self, field: Field, cleared: u16) -> Well {
        let mut well = Well { columns: [0; MOST_COLUMNS], width: self.width };
        for (x, column) in well.columns[..self.width].iter_mut().enumerate() {
            *column = without_rows(
                (field >> (x * self.rows)) as u64 & ((1 << self.rows) - 1),
                cleared.into(),
            );
        }
        well
    }

    /// Where each piece of a line is when it is placed.
    pub(super) fn turns(&self, line: &[&Placement]) -> Vec<Turn> {
        let place = |field: &mut Field, placement: &&Placement| {
            let cleared = self.cleared(*field);
            *field |= placement.cells;
            Some(Turn { at: placement.position(cleared), spin: None, fills_hold: false })
        };
        line.iter().scan(self.start, place).collect()
    }
}

/// The rows between the lowest and the highest of `set` that are not in it.
fn gaps(set: u16) -> u16 {
    (u16::MAX >> set.leading_zeros()) & (u16::MAX << set.trailing_zeros()) & !set
}
