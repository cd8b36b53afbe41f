//! A part of the board that can be moved, turned, copied and pasted.

use gridwright_formats::Level;
use gridwright_rules::AnyDraft;

use super::cells::{crop, stamp};
use super::edit::Edit;
use super::remap::{Decoration, moved, remap};
use crate::document::{Document, Gesture};
use crate::geometry::{Area, Coord, Transform, Turn, coord};

/// A board with its decoration.
#[derive(Clone)]
pub(super) struct Layers {
    pub(super) draft: Box<dyn AnyDraft>,
    decoration: Decoration,
}

impl Layers {
    fn of(level: &Level) -> Option<Self> {
        Some(Self { draft: level.any_draft()?.to_owned(), decoration: level.decoration.clone() })
    }

    fn put_in(self, level: &mut Level) {
        level.set_draft(Some(self.draft));
        level.decoration = self.decoration;
    }
}

/// A selection floats over the rest of the board, so moving it doesn't erase the cells that it
/// passes over.
pub(crate) struct Selection {
    pub(super) part: Layers,
    at: Coord,
    rest: Layers,
    /// `None` for a part that was pasted.
    origin: Option<Origin>,
}

/// Where a selection came from, so that pins and games can follow it.
struct Origin {
    /// The level when the selection was made, and after the selection's last edit.
    levels: [Level; 2],
    area: Area,
    /// Maps cells of the original board to cells of the selected part as it is now.
    transform: Transform,
}

impl Origin {
    fn new(level: &Level, area: Area) -> Self {
        let transform = Transform::shift(area.min.map(|start| -start));
        Self { levels: [level.clone(), level.clone()], area, transform }
    }
}

impl Selection {
    pub(super) fn of(level: &Level, area: Area) -> Option<Self> {
        let (mut part, mut rest) = (Layers::of(level)?, Layers::of(level)?);
        let shift = crop(&mut *part.draft, area);
        part.decoration = moved(&part.decoration, shift, part.draft.size());
        Edit::Paint(area.coords().collect(), None).apply_to_board(&mut *rest.draft);
        rest.decoration.retain(|&cell, _| !area.contains(coord(cell)));
        Some(Self { part, at: area.min, rest, origin: Some(Origin::new(level, area)) })
    }

    pub(super) fn pasted(level: &Level, part: Layers, at: Coord) -> Option<Self> {
        Some(Self { part, at, rest: Layers::of(level)?, origin: None })
    }

    pub(crate) fn area(&self) -> Area {
        Area { min: self.at, ..Area::of_size(self.part.draft.size()) }
    }

    pub(super) fn is_whole_board(&self) -> bool {
        self.area() == Area::of_size(self.rest.draft.size())
    }

    /// Takes account of pins or games that have changed since the last edit. Returns whether the
    /// board is still as this selection left it.
    pub(super) fn sync(&mut self, level: &Level) -> bool {
        let area = self.area();
        if let Some(origin) = self.origin.as_mut().filter(|origin| origin.levels[1] != *level) {
            *origin = Origin::new(level, area);
        }
        let whole = self.whole();
        level.any_draft() == Some(&*whole.draft) && level.decoration == whole.decoration
    }

    /// The whole board, with the selected part where it now is.
    fn whole(&self) -> Layers {
        let mut whole = self.rest.clone();
        stamp(&mut *whole.draft, &*self.part.draft, self.at);
        whole.decoration.retain(|&cell, _| !self.area().contains(coord(cell)));
        whole.decoration.extend(moved(
            &self.part.decoration,
            Transform::shift(self.at),
            whole.draft.size(),
        ));
        whole
    }

    pub(super) fn move_to(&mut self, at: Coord, by: Option<Gesture>, document: &mut Document) {
        self.at = at;
        let whole = self.whole();
        document.edit(by, |level| {
            whole.put_in(level);
            if let Some(Origin { levels: [first, last], area, transform }) = &mut self.origin {
                remap(first, level, transform.then(Transform::shift(at)), Some(*area));
                last.clone_from(level);
            }
        });
    }

    pub(super) fn turn(&mut self, turn: Turn, document: &mut Document) {
        if let Some(origin) = &mut self.origin {
            origin.transform =
                origin.transform.then(Transform::turn(turn, self.part.draft.size().map(i32::from)));
        }
        if let Some(transform) = Edit::Turn(turn).apply_to_board(&mut *self.part.draft) {
            self.part.decoration = moved(&self.part.decoration, transform, self.part.draft.size());
        }
        self.move_to(self.at, None, document);
    }

    pub(super) fn delete(self, document: &mut Document) {
        document.edit(None, |level| self.rest.put_in(level));
    }
}
