//! A part of the board that can be moved, turned, copied and pasted.

use gridwright_rules::{Draft, Genre, with_genre};

use super::{Area, Edit, Turn};
use crate::canvas::Place;
use crate::document::{Document, Gesture};

pub(crate) fn size(draft: &Draft) -> [i32; 2] {
    with_genre!(draft, |draft: G| [G::board(draft).width(), G::board(draft).height()])
        .map(i32::from)
}

/// It floats over the rest for as long as it lasts, so that moving it across the board harms nothing.
pub(crate) struct Selection {
    pub(crate) piece: Draft,
    at: Place,
    rest: Draft,
}

impl Selection {
    pub(super) fn of(draft: &Draft, area: Area) -> Self {
        Self {
            piece: Edit::Crop(area).applied(draft),
            at: area.min,
            rest: Edit::Paint(area.places().collect(), None).applied(draft),
        }
    }

    pub(super) fn pasted(draft: &Draft, piece: Draft, at: Place) -> Self {
        Self { piece, at, rest: draft.clone() }
    }

    pub(crate) fn area(&self) -> Area {
        Area { min: self.at, size: size(&self.piece) }
    }

    /// Whether the level is still as this selection left it.
    pub(super) fn is_of(&self, draft: &Draft) -> bool {
        self.draft() == *draft
    }

    fn draft(&self) -> Draft {
        Edit::Stamp(Box::new(self.piece.clone()), self.at).applied(&self.rest)
    }

    pub(super) fn move_to(&mut self, at: Place, by: Option<Gesture>, document: &mut Document) {
        self.at = at;
        document.edit_draft(by, |draft| *draft = self.draft());
    }

    pub(super) fn turn(&mut self, turn: Turn, document: &mut Document) {
        Edit::Turn(turn).apply(&mut self.piece);
        self.move_to(self.at, None, document);
    }

    pub(super) fn delete(self, document: &mut Document) {
        document.edit_draft(None, |draft| *draft = self.rest);
    }
}
