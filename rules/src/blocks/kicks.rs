//! The places that a turn tries. SRS+ and the half turns have TETR.IO's tables.

use super::{Facing, Piece};
use crate::choice::choice;

choice! {
    /// What a turn tries if the piece doesn't fit in its place.
    Kicks {
        Srs "srs" "The four further places of SRS.",
        None "none" "Nothing.",
        SrsPlus "srs+" "Those of SRS, except that the I kicks alike to the left and to the right.",
    }
}

/// The I's kicks in a clockwise turn under SRS+, by the facing that it leaves. The other way round they are mirrored.
const SYMMETRIC_I: [[[i8; 2]; 4]; 4] = [
    [[1, 0], [-2, 0], [-2, -1], [1, 2]],
    [[-1, 0], [2, 0], [-1, 2], [2, -1]],
    [[2, 0], [-1, 0], [2, 1], [-1, -2]],
    [[1, 0], [-2, 0], [1, -2], [-2, 1]],
];

/// The kicks of a half turn, by the facing that it leaves. The I has only the first, and only under SRS+.
const HALF_TURN: [[[i8; 2]; 5]; 4] = [
    [[0, 1], [1, 1], [-1, 1], [1, 0], [-1, 0]],
    [[1, 0], [1, 2], [1, 1], [0, 2], [0, 1]],
    [[0, -1], [-1, -1], [1, -1], [-1, 0], [1, 0]],
    [[-1, 0], [-1, 2], [-1, 1], [0, 2], [0, 1]],
];

/// Offsets of the pivot, and how many of them are used.
type Tries = ([[i8; 2]; 6], usize);

/// By kicks, piece, old facing and new facing.
static TABLE: [Tries; 3 * 7 * 16] = {
    let (mut table, mut index) = ([([[0; 2]; 6], 0); _], 0);
    while index < table.len() {
        let (kicks, piece) = (Kicks::ALL[index / (7 * 16)], Piece::ALL[index / 16 % 7]);
        table[index] = kicks.work_out(piece, index / 4 % 4, index % 4);
        index += 1;
    }
    table
};

impl Kicks {
    /// The offsets of the pivot that a quarter or half turn tries, in order. The first turns the piece in place.
    #[inline]
    pub fn tries(self, piece: Piece, from: Facing, to: Facing) -> &'static [[i8; 2]] {
        let (offsets, count) =
            &TABLE[(self as usize * 7 + piece as usize) * 16 + from as usize * 4 + to as usize];
        &offsets[..*count]
    }

    const fn work_out(self, piece: Piece, from: usize, to: usize) -> Tries {
        let srs = piece.kicks(Facing::ALL[from], Facing::ALL[to]);
        let is_half = (from + 2) % 4 == to;
        let count = match (self, piece, is_half) {
            (Self::None, ..) | (_, Piece::O, _) | (Self::Srs, Piece::I, true) => 1,
            (_, Piece::I, true) => 2,
            (.., true) => 6,
            (.., false) => 5,
        };
        let (mut offsets, mut index) = ([srs[0]; 6], 1);
        while index < count {
            let [dx, dy] = match (self, piece) {
                _ if is_half => HALF_TURN[from][index - 1],
                (Self::SrsPlus, Piece::I) if (from + 1) % 4 == to => SYMMETRIC_I[from][index - 1],
                (Self::SrsPlus, Piece::I) => {
                    let [dx, dy] = SYMMETRIC_I[(4 - from) % 4][index - 1];
                    [-dx, dy]
                }
                _ => [srs[index][0] - srs[0][0], srs[index][1] - srs[0][1]],
            };
            offsets[index] = [srs[0][0] + dx, srs[0][1] + dy];
            index += 1;
        }
        (offsets, count)
    }
}
