//! Match-3 in the editor.

mod analysis;
mod assist;
mod elements;
mod forms;
mod play;
mod saga;

use egui::Ui;
use gridwright_rules::match3::{Draft, Gravity, Layer, Match3, Power, Swap};
use gridwright_rules::{AnyDraft, Direction, Genre, Grid};

pub(crate) use self::elements::show as show_elements;
pub(crate) use self::saga::Saga;
use crate::genre_traits::{BoardChange, Editable};
use crate::geometry::{cell_of, coord};

/// Whether a level can have elements, and a place in a saga.
pub(crate) fn has_elements(draft: &dyn AnyDraft) -> bool {
    draft.downcast::<Match3>().is_some()
}

impl Editable for Match3 {
    const TEMPLATES: &'static str = include_str!("templates.toml");

    /// Reads two or more bare rows. They must have a piece, since walls and digits alone could be
    /// another genre's board.
    fn parse_pasted(text: &str) -> Option<Draft> {
        let rows: Vec<&str> = text.split_whitespace().collect();
        let has_piece = text.contains(|symbol: char| symbol == '?' || symbol.is_ascii_lowercase());
        (has_piece && rows.len() > 1).then(|| Grid::parse(&rows).ok().map(Draft::new))?
    }

    fn brush_size(draft: &Draft, tile: &gridwright_rules::TileKind) -> [u16; 2] {
        let element = draft.elements.defined().iter().find(|own| own.id.symbol() == tile.symbol);
        // A symbol of the other sheets can be the same as an element's.
        element
            .filter(|own| tile.number.is_none() && !own.id.is_built_in())
            .map_or([1, 1], |own| own.size)
    }

    fn rotate_tiles(draft: &mut Draft) {
        for cell in draft.board.cells() {
            draft.mark(cell, |marks| {
                marks.power = match marks.power {
                    Some(Power::Row) => Some(Power::Column),
                    Some(Power::Column) => Some(Power::Row),
                    other => other,
                }
            });
        }
        redirect(draft, |way| Direction::ALL[(way as usize + 1) % 4]);
    }

    fn flip_tiles(draft: &mut Draft, is_left_right: bool) {
        redirect(
            draft,
            |way| if (way.delta().0 != 0) == is_left_right { way.opposite() } else { way },
        );
    }

    fn remapped_moves(change: &BoardChange<'_, Draft>, moves: &str, _: u64) -> Option<String> {
        let remapped = |swap: &Swap| {
            swap.mapped(|cell| cell_of(&change.to.board, change.transform.apply(coord(cell))))
        };
        let old = Self::parse_moves(moves).ok()?;
        let new: Vec<Swap> = old.iter().map(remapped).collect::<Option<_>>()?;
        Some(if new == old { moves.to_owned() } else { Self::write_moves(&new) })
    }

    fn has_plot(draft: &Draft) -> bool {
        !draft.goals.is_empty()
    }

    fn goals(ui: &mut Ui, draft: &mut Draft) {
        forms::goals::show(ui, draft);
    }

    fn forms(ui: &mut Ui, draft: &mut Draft) {
        forms::show(ui, draft);
    }
}

/// Turns the gravity of a board that has any painted. On another board, pieces go on falling down.
fn redirect(draft: &mut Draft, turn: impl Fn(Direction) -> Direction) {
    if draft.layer_rows(Layer::Gravity).is_some() {
        for cell in draft.board.find(|tile| tile.is_ground()) {
            draft.mark(cell, |marks| {
                marks.gravity = Gravity::toward(turn(marks.gravity.direction()))
            });
        }
    }
}
