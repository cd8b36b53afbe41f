//! Falling blocks in the editor: here its brushes.

mod analysis;
mod curve;
mod forms;
mod play;

use egui::Ui;
use gridwright_art::blocks::Sprite;
use gridwright_rules::blocks::{Blocks, Draft, Piece, Tile};
use gridwright_rules::{Cell, Grid};

use super::{Editable, Swatch};

impl Editable for Blocks {
    type Brush = Tile;
    type Content = Tile;

    const ERASER: Tile = Tile::Empty;

    fn own(draft: &gridwright_rules::Draft) -> Option<&Draft> {
        if let gridwright_rules::Draft::Blocks(draft) = draft { Some(draft) } else { None }
    }

    fn palette() -> Vec<Swatch<Tile>> {
        let pieces = Piece::ALL.map(|piece| {
            Swatch::new(
                Tile::Block(piece),
                format!("{} cell", piece.letter()),
                Sprite::Block(piece),
            )
        });
        [
            Swatch::new(Tile::Garbage, "Garbage", Sprite::Garbage),
            Swatch::new(Tile::Empty, "Empty", gridwright_art::Sprite::Floor { odd: true }),
        ]
        .into_iter()
        .chain(pieces)
        .collect()
    }

    fn paint(draft: &mut Draft, cell: Cell, brush: Tile) {
        draft.board[cell] = brush;
    }

    fn brushes_at(draft: &Draft, cell: Cell) -> Vec<Tile> {
        vec![draft.board[cell]]
    }

    fn sheet(draft: &Draft) -> Grid<Tile> {
        draft.board.clone()
    }

    fn set_sheet(draft: &mut Draft, sheet: Grid<Tile>) {
        draft.board = sheet;
    }

    fn blank() -> Tile {
        Tile::Empty
    }

    /// Empty columns are part of the well.
    fn is_nothing(_: Tile) -> bool {
        false
    }

    fn forms(ui: &mut Ui, draft: &mut Draft) {
        forms::show(ui, draft);
    }

    fn has_plot(draft: &Draft) -> bool {
        draft.goals.perfect_clear.is_none()
    }

    fn plot(ui: &mut Ui, draft: &mut Draft) {
        curve::show(ui, &mut draft.curve);
    }
}
