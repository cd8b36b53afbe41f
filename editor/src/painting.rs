//! Turns the pointer's movements over the board into edits.

use std::collections::HashMap;

use egui::{Event, PointerButton, Ui};
use gridwright_rules::{GenreKind, with_genre};

use crate::canvas::{Canvas, Place};
use crate::document::Document;
use crate::genres::Editable;

#[derive(Default)]
pub(crate) struct Painting {
    /// Each genre's chosen brush, by its place in the palette.
    brushes: HashMap<GenreKind, usize>,
    stroke: Option<Stroke>,
}

struct Stroke {
    button: PointerButton,
    last: Place,
}

impl Painting {
    pub(crate) fn brush(&mut self, genre: GenreKind) -> &mut usize {
        self.brushes.entry(genre).or_default()
    }

    /// Follows every event of the frame, since a quick stroke can start and end within one.
    pub(crate) fn interact(&mut self, ui: &Ui, canvas: &Canvas, document: &mut Document) {
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, .. }
                    if matches!(button, PointerButton::Primary | PointerButton::Secondary)
                        && canvas.response.rect.contains(pos)
                        && canvas.response.interact_pointer_pos().is_some() =>
                {
                    document.end_gesture();
                    self.stroke = Some(Stroke { button, last: canvas.place_at(pos) });
                    self.extend(canvas.place_at(pos), canvas, document);
                }
                Event::PointerMoved(pos) => self.extend(canvas.place_at(pos), canvas, document),
                Event::PointerButton { pressed: false, .. } => self.stroke = None,
                _ => {}
            }
        }
    }

    fn extend(&mut self, to: Place, canvas: &Canvas, document: &mut Document) {
        let Some(stroke) = &mut self.stroke else { return };
        let cells =
            line(std::mem::replace(&mut stroke.last, to), to).filter_map(|at| canvas.cell(at));
        let erases = stroke.button == PointerButton::Secondary;
        document.edit(Some(canvas.response.id), |level| {
            let Some(draft) = &mut level.draft else { return };
            let chosen = *self.brush(draft.genre());
            with_genre!(draft, |draft: G| {
                let brush = if erases { G::ERASER } else { G::palette()[chosen].brush };
                cells.for_each(|cell| G::paint(draft, cell, brush));
            });
        });
    }
}

/// The places from `from` to `to`, each touching the last.
fn line(from: Place, to: Place) -> impl Iterator<Item = Place> {
    let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
    (0..=steps).map(move |step| {
        let share = step as f32 / steps.max(1) as f32;
        [0, 1].map(|axis| from[axis] + ((to[axis] - from[axis]) as f32 * share).round() as i32)
    })
}
