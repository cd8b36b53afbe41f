//! What a box on a square would cut off, without a flood fill.
//!
//! Walls and boxes that touch, even at a corner, form a clump. The floor falls apart exactly where
//! a clump closes on itself, so the eight squares around a box tell which of its sides connect.

use super::maze::Maze;
use crate::bits::{Bits, PerSquare, Square};

/// A connected run of walls, or a box, numbered from 1 with the walls first. 0 is open floor.
type Piece = u32;

/// What a box does to the floor around it. Sides are bits, in the order of `Direction::ALL`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cut {
    pub(crate) open_sides: u8,
    /// For each open side, the sides that the player can walk to from it.
    pub(crate) linked: [u8; 4],
    /// How many regions the open sides belong to.
    pub(crate) regions: u8,
    /// How many ways around walls the box closes.
    pub(crate) closed_loops: u8,
}

/// The ring around a square, clockwise from its left, as stretches of obstacles and of floor.
#[derive(Clone, Copy)]
struct Ring {
    open_sides: u8,
    stretches: usize,
    /// A place in each stretch of obstacles, and the sides in the floor that follows it.
    obstacle: [u8; 4],
    sides: [u8; 4],
}

static RINGS: [Ring; 256] = {
    let mut rings = [Ring { open_sides: 0, stretches: 0, obstacle: [0; 4], sides: [0; 4] }; 256];
    let mut pattern = 0;
    while pattern < 256 {
        let (ring, blocked) = (&mut rings[pattern], pattern as u8);
        let mut side = 0;
        while side < 4 {
            // An open side starts a stretch of floor if its corner or the side before is blocked.
            let seen = blocked.rotate_right(2 * side);
            ring.open_sides |= (!seen & 1) << side;
            if seen & 1 == 0 && seen >> 6 != 0 {
                ring.obstacle[ring.stretches] = (2 * side as u8 + 6 + (seen >> 7)) % 8;
                let mut length = 0;
                while length == 0 || seen >> (2 * length - 1) & 3 == 0 {
                    ring.sides[ring.stretches] |= 1 << ((side + length) % 4);
                    length += 1;
                    if length == 4 {
                        break;
                    }
                }
                ring.stretches += 1;
            }
            side += 1;
        }
        pattern += 1;
    }
    rings
};

#[derive(Clone)]
pub(crate) struct Obstacles {
    ring: [isize; 8],
    pieces: PerSquare<Piece>,
    first_box: Piece,
    boxes: Vec<Square>,
    contacts: Vec<(Piece, Piece)>,
    /// Each piece's clump, named by its lowest piece, which is a wall if it has one.
    clumps: Vec<Piece>,
    lifted: Option<(Square, Piece)>,
    closed_loops: u32,
}

impl Obstacles {
    pub(crate) fn new<const N: usize>(maze: &Maze<N>) -> Self {
        let row = maze.stride.0 as isize;
        let ring = [-1, -1 - row, -row, 1 - row, 1, 1 + row, row, row - 1];
        let mut pieces = maze.per_square(0);
        let (mut first_box, mut pending) = (1, Vec::new());
        let is_wall =
            |index| index < maze.layout.squares && !maze.floor.contains(Square(index as u32));
        for start in 0..maze.layout.squares {
            if is_wall(start) && pieces.0[start] == 0 {
                pending.push(start);
                while let Some(wall) = pending.pop() {
                    for next in ring.map(|offset| wall.wrapping_add_signed(offset)) {
                        if is_wall(next) && pieces.0[next] == 0 {
                            pieces.0[next] = first_box;
                            pending.push(next);
                        }
                    }
                }
                pieces.0[start] = first_box;
                first_box += 1;
            }
        }
        let (boxes, contacts, clumps) = (Vec::new(), Vec::new(), (0..first_box).collect());
        Self { ring, pieces, first_box, boxes, contacts, clumps, lifted: None, closed_loops: 0 }
    }

    /// Replaces the boxes. Call [`Self::lift`] next.
    pub(crate) fn place<const N: usize>(&mut self, boxes: &Bits<N>) {
        self.boxes.drain(..).for_each(|square| self.pieces[square] = 0);
        self.contacts.clear();
        self.lifted = None;
        for (piece, square) in (self.first_box..).zip(*boxes) {
            self.boxes.push(square);
            self.pieces[square] = piece;
            let mut last = 0;
            for other in self.around(square) {
                if other != 0 && other != last {
                    self.contacts.push((piece, other));
                    last = other;
                }
            }
        }
    }

    /// Takes one box off the board, or none, and puts back the one taken before.
    pub(crate) fn lift(&mut self, square: Option<Square>) {
        if let Some((square, piece)) = self.lifted {
            self.pieces[square] = piece;
        }
        self.lifted = square.map(|square| (square, std::mem::take(&mut self.pieces[square])));
        let lifted = self.lifted.map_or(0, |(_, piece)| piece);
        self.clumps.clear();
        self.clumps.extend(0..self.first_box + self.boxes.len() as Piece);
        self.closed_loops = 0;
        for &(one, other) in &self.contacts {
            if one != lifted && other != lifted {
                let (one, other) = (self.clump(one), self.clump(other));
                self.clumps[one.max(other) as usize] = one.min(other);
                self.closed_loops += u32::from(one != other && one.max(other) < self.first_box);
            }
        }
    }

    /// Leaves the lifted box off the board.
    pub(crate) fn discard(&mut self) {
        if let Some((_, piece)) = self.lifted.take() {
            self.contacts.retain(|&(one, other)| one != piece && other != piece);
        }
    }

    /// How many ways around walls the boxes on the board close.
    pub(crate) fn closed_loops(&self) -> u32 {
        self.closed_loops
    }

    #[inline]
    pub(crate) fn is_open(&self, square: Square) -> bool {
        self.pieces[square] == 0
    }

    #[inline]
    pub(crate) fn cut(&self, square: Square) -> Cut {
        let around = self.around(square);
        let pattern = (0..8).fold(0, |all, place| all | usize::from(around[place] != 0) << place);
        let ring = &RINGS[pattern];
        let open_sides = ring.open_sides;
        let mut cut = Cut {
            open_sides,
            linked: [open_sides; 4],
            regions: u8::from(open_sides != 0),
            closed_loops: 0,
        };
        if ring.stretches < 2 {
            return cut;
        }
        let (mut clumps, mut walled) = ([0; 4], 0u8);
        for stretch in 0..ring.stretches {
            clumps[stretch] = self.clump(around[usize::from(ring.obstacle[stretch] % 8)]);
            match clumps[..stretch].iter().rposition(|&earlier| earlier == clumps[stretch]) {
                Some(earlier) => {
                    let fenced =
                        ring.sides[earlier..stretch].iter().fold(0, |all, sides| all | sides);
                    for (side, linked) in cut.linked.iter_mut().enumerate() {
                        *linked &= if fenced >> side & 1 == 1 { fenced } else { !fenced };
                    }
                    cut.regions += 1;
                }
                None => walled += u8::from(clumps[stretch] < self.first_box),
            }
        }
        cut.closed_loops = walled.saturating_sub(1);
        cut
    }

    #[inline]
    fn around(&self, square: Square) -> [Piece; 8] {
        let row = self.ring[6] as usize;
        let three = |middle: usize| &self.pieces.0[middle - 1..middle + 2];
        let (above, here, below) =
            (three(square.index() - row), three(square.index()), three(square.index() + row));
        [here[0], above[0], above[1], above[2], here[2], below[2], below[1], below[0]]
    }

    #[inline]
    fn clump(&self, mut piece: Piece) -> Piece {
        while self.clumps[piece as usize] != piece {
            piece = self.clumps[piece as usize];
        }
        piece
    }
}
