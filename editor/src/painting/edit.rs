//! Changes to a board of any genre.

use gridwright_rules::{Cell, Draft, Grid, Symbol, with_genre};

use super::Area;
use crate::canvas::{Place, place};
use crate::genres::Editable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Clockwise,
    LeftRight,
    UpDown,
}

/// A brush is its place in the palette, and the eraser is `None`.
#[derive(Clone)]
pub(crate) enum Edit {
    Paint(Vec<Place>, Option<usize>),
    /// Paints all that is like these places and joined to them.
    Fill(Vec<Place>, Option<usize>),
    /// Makes the board this area of itself, which may reach past it.
    Crop(Area),
    /// Lays a board of the same genre over this one.
    Stamp(Box<Draft>, Place),
    Turn(Turn),
    /// Cuts off the rows and columns that hold nothing.
    Trim,
    /// Puts a wall all round.
    Enclose,
}

impl Edit {
    pub(crate) fn apply(&self, draft: &mut Draft) {
        with_genre!(draft, |draft: G| self.apply_to::<G>(draft));
    }

    pub(crate) fn applied(&self, draft: &Draft) -> Draft {
        let mut draft = draft.clone();
        self.apply(&mut draft);
        draft
    }

    fn apply_to<G: Editable>(&self, draft: &mut G::Draft) {
        let sheet = G::sheet(draft);
        let brush = |index: &Option<usize>| {
            index
                .and_then(|index| G::palette().get(index).map(|swatch| swatch.brush))
                .unwrap_or(G::ERASER)
        };
        let cells = |places: &[Place]| {
            places.iter().filter_map(|&place| cell_of(&sheet, place)).collect::<Vec<_>>()
        };
        match self {
            Self::Paint(places, index) => {
                let brush = brush(index);
                cells(places).into_iter().for_each(|cell| G::paint(draft, cell, brush));
            }
            Self::Fill(places, index) => {
                let brush = brush(index);
                let regions = cells(places)
                    .into_iter()
                    .map(|start| sheet.regions([start], |&content| content == sheet[start]));
                regions
                    .flat_map(|region| region.find(|&is_in| is_in))
                    .for_each(|cell| G::paint(draft, cell, brush));
            }
            Self::Crop(area) => G::set_sheet(draft, cropped::<G>(&sheet, *area)),
            Self::Stamp(piece, [left, top]) => {
                let Some(piece) = G::own(piece).map(G::sheet) else { return };
                let under = |cell: Cell| {
                    cell_of(&piece, [i32::from(cell.x) - left, i32::from(cell.y) - top])
                };
                G::set_sheet(
                    draft,
                    Grid::from_fn(sheet.width(), sheet.height(), |cell| {
                        under(cell).map_or(sheet[cell], |at| piece[at])
                    }),
                );
            }
            Self::Turn(turn) => {
                let (width, height) = (sheet.width(), sheet.height());
                let turned = match turn {
                    Turn::Clockwise => Grid::from_fn(height, width, |Cell { x, y }| {
                        G::quarter_turned(sheet[Cell::new(y, height - 1 - x)])
                    }),
                    Turn::LeftRight => Grid::from_fn(width, height, |Cell { x, y }| {
                        sheet[Cell::new(width - 1 - x, y)]
                    }),
                    Turn::UpDown => Grid::from_fn(width, height, |Cell { x, y }| {
                        sheet[Cell::new(x, height - 1 - y)]
                    }),
                };
                G::set_sheet(draft, turned);
            }
            Self::Trim => {
                let used = sheet.find(|&content| !G::is_nothing(content));
                let corner = |pick: fn(i32, i32) -> i32| {
                    used.iter()
                        .map(|&cell| place(cell))
                        .reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])])
                };
                if let Some((min, max)) = corner(i32::min).zip(corner(i32::max)) {
                    G::set_sheet(draft, cropped::<G>(&sheet, Area::spanning(min, max)));
                }
            }
            Self::Enclose => G::enclose(draft),
        }
    }
}

pub(crate) fn cell_of<T>(grid: &Grid<T>, [x, y]: Place) -> Option<Cell> {
    Some(Cell::new(x.try_into().ok()?, y.try_into().ok()?)).filter(|&cell| grid.contains(cell))
}

pub(crate) fn cropped<G: Editable>(sheet: &Grid<G::Content>, area: Area) -> Grid<G::Content> {
    let [width, height] = area.size.map(|side| side.clamp(1, G::Tile::MAX_SIDE.into()) as u16);
    let old = |cell: Cell| {
        cell_of(sheet, [area.min[0] + i32::from(cell.x), area.min[1] + i32::from(cell.y)])
    };
    Grid::from_fn(width, height, |cell| old(cell).map_or_else(G::blank, |old| sheet[old]))
}
