//! What can be done with a level without knowing its genre.

use std::any::Any;

use super::list::AnyDraft;
use crate::{
    Cell, Game, Genre, Grid, Likeness, Outcome, Paintable, Role, Sheet, TileId, TileKind,
    TileLayer, TileTable, with_draft, with_draft_mut,
};

/// The methods that take a cell panic if it is off the board.
impl dyn AnyDraft {
    /// The genre's own draft, if this is a level of `G`.
    pub fn downcast<G: Genre>(&self) -> Option<&G::Draft> {
        (self as &dyn Any).downcast_ref()
    }

    /// The same, to change.
    pub fn downcast_mut<G: Genre>(&mut self) -> Option<&mut G::Draft> {
        (self as &mut dyn Any).downcast_mut()
    }

    /// The board's columns and rows.
    pub fn size(&self) -> [u16; 2] {
        with_draft!(self, |own: G| [G::board(own).width(), G::board(own).height()])
    }

    /// Every cell of the board, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [width, height] = self.size();
        Grid::from_fn(width, height, |_| ()).cells()
    }

    /// The board, as text.
    pub fn rows(&self) -> Vec<String> {
        with_draft!(self, |own: G| G::board(own).rows())
    }

    /// The tiles that the level's rules give.
    pub fn tiles(&self) -> &TileTable {
        with_draft!(self, |own: G| G::tiles(own))
    }

    /// A cell's symbol in one of the level's sheets.
    pub fn symbol(&self, sheet: Sheet, cell: Cell) -> char {
        with_draft!(self, |own: G| G::symbol(own, sheet, cell))
    }

    /// Sets a cell's symbol in one of the level's sheets, and returns whether the sheet has such a
    /// symbol. Unlike [painting](Self::paint), this changes nothing else.
    pub fn set_symbol(&mut self, sheet: Sheet, cell: Cell, symbol: char) -> bool {
        with_draft_mut!(self, |own: G| G::set_symbol(own, sheet, cell, symbol))
    }

    /// One of the level's sheets as text. A further sheet with nothing on it has none.
    pub fn sheet_rows(&self, sheet: Sheet) -> Option<Vec<String>> {
        let [width, height] = self.size();
        let symbols = Grid::from_fn(width, height, |cell| self.symbol(sheet, cell));
        (sheet.is_board() || symbols.iter().any(|(_, &symbol)| symbol != sheet.nothing))
            .then(|| symbols.rows_with(|&symbol| symbol))
    }

    /// The tile on one layer of a cell.
    pub fn tile_at(&self, layer: TileLayer, cell: Cell) -> Option<&TileKind> {
        with_draft!(self, |own: G| G::tile_at(own, layer, cell))
    }

    /// All that a cell holds, from the bottom.
    pub fn tiles_at(&self, cell: Cell) -> impl DoubleEndedIterator<Item = &TileKind> {
        self.tiles().layers().iter().filter_map(move |&layer| self.tile_at(layer, cell))
    }

    /// The topmost of the board's tiles in a cell that covers areas, such as floor or wall.
    pub fn terrain_at(&self, cell: Cell) -> Option<&TileKind> {
        self.tiles_at(cell).rfind(|tile| tile.role == Role::Terrain && tile.layer.sheet.is_board())
    }

    /// Puts one of [the level's tiles](Self::tiles) in a cell, as a brush does. What can't share the
    /// cell with it goes.
    pub fn paint(&mut self, cell: Cell, tile: TileId) {
        with_draft_mut!(self, |own: G| G::paint(own, cell, tile));
    }

    /// Makes a cell the same as the cell `from` of another level, if that is of the same genre.
    pub fn copy_cell(&mut self, cell: Cell, source: &Self, from: Cell) {
        with_draft_mut!(self, |own: G| source
            .downcast::<G>()
            .into_iter()
            .for_each(|source| G::copy_cell(own, cell, source, from)));
    }

    /// Leaves a cell with nothing but the table's [blank](TileTable::blank).
    pub fn erase(&mut self, cell: Cell) {
        let (sheets, blank) = (self.tiles().sheets().to_vec(), self.tiles().blank().symbol);
        for sheet in sheets {
            self.set_symbol(sheet, cell, if sheet.is_board() { blank } else { sheet.nothing });
        }
    }

    /// See [`Paintable::as_played`].
    pub fn as_played(&self) -> Box<Self> {
        with_draft!(self, |own: G| Box::new(G::as_played(own).into_owned()))
    }

    /// See [`Paintable::likeness`].
    pub fn likeness(&self) -> Option<Likeness> {
        with_draft!(self, |own: G| G::likeness(own))
    }

    /// Whether the level is valid, and these moves win its game of `seed`.
    pub fn is_won_by(&self, seed: u64, moves: &str) -> bool {
        with_draft!(self, |own: G| G::validate(own).puzzle.is_some_and(|puzzle| {
            let mut game = Game::<G>::new(puzzle, seed);
            game.play_text(moves).is_ok() && game.outcome() == Outcome::Won
        }))
    }
}

impl ToOwned for dyn AnyDraft {
    type Owned = Box<Self>;

    fn to_owned(&self) -> Box<Self> {
        with_draft!(self, |own: G| Box::new(own.clone()))
    }
}

impl Clone for Box<dyn AnyDraft> {
    fn clone(&self) -> Self {
        (**self).to_owned()
    }
}

impl PartialEq for dyn AnyDraft {
    fn eq(&self, other: &Self) -> bool {
        with_draft!(self, |own: G| other.downcast::<G>() == Some(own))
    }
}

impl Eq for dyn AnyDraft {}
