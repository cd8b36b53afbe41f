//! The match-3 bitboards against the plain engine.

use gridwright_rules::match3::{Color, Piece, Slot, legal_swaps};
use gridwright_rules::{Grid, Rng};
use gridwright_solver::match3::available_moves;

#[test]
fn bitboards_find_the_same_moves_as_trying_each_swap() {
    let mut rng = Rng::new(2);
    let mut moves = 0;
    for round in 0..2000 {
        let side = if round % 50 == 0 { 32 } else { 7 };
        let (width, height) = (side - rng.below(7) as u16, side - rng.below(7) as u16);
        let board = Grid::from_fn(width, height, |_| {
            let color = Color::ALL[rng.below(4)];
            match rng.below(40) {
                0 => Slot::Piece(Piece::Rainbow),
                1 | 2 => Slot::Piece(Piece::Bomb(color)),
                3 | 4 => Slot::Piece(Piece::Row(color)),
                5 => Slot::Obstacle,
                6 => Slot::Hole,
                7 => Slot::Empty,
                _ => color.into(),
            }
        });
        let expected: Vec<_> = legal_swaps(&board).collect();
        assert_eq!(available_moves(&board), expected, "{board:?}");
        moves += expected.len();
    }
    assert!(moves > 10_000);
}
