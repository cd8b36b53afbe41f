//! Where things stand in a game's scene.

use gridwright_rules::Cell;
use gridwright_rules::blocks::Puzzle;

use crate::Item;

/// How many cells are left free on each side of the well, and above it.
pub(super) const MARGIN: [u16; 2] = [5, 2];

/// A sprite at a place in the well. The well's y runs up, and the scene's runs down.
pub(super) fn item(puzzle: &Puzzle, sprite: impl Into<crate::Sprite>, [x, y]: [i8; 2]) -> Item {
    let at = [
        f32::from(MARGIN[0]) + f32::from(x),
        f32::from(MARGIN[1] + u16::from(puzzle.height())) - 1.0 - f32::from(y),
    ];
    Item { at, ..Item::new(sprite, Cell::new(0, 0)) }
}
