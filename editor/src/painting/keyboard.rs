//! Painting and selecting with the keyboard.

use egui::{Event, Key, Ui};

use super::Painting;
use super::pointer::reflections;
use super::selection::Selection;
use crate::commands::Tool;
use crate::document::{Document, Gesture};
use crate::geometry::{Area, Coord, cell_within, line};
use crate::widgets::arrow_step;

#[derive(Default)]
pub(super) struct Cursor {
    at: Coord,
    /// It shows from the first arrow key until the pointer moves over the canvas.
    pub(super) is_shown: bool,
    /// The first corner of a selection, a line or a rectangle that is being made.
    pub(super) anchor: Option<Coord>,
}

impl Cursor {
    pub(super) fn shown(&self) -> Option<Coord> {
        self.is_shown.then_some(self.at)
    }
}

impl Painting {
    pub(crate) fn take_keys(&mut self, ui: &Ui, document: &mut Document) {
        let (events, is_painting) =
            ui.input(|input| (input.events.clone(), input.key_down(Key::Space)));
        for event in &events {
            let &Event::Key { key, modifiers, pressed: true, repeat, .. } = event else { continue };
            if let Some(step) = arrow_step(event) {
                self.step_cursor(document, step, modifiers.shift);
                if is_painting
                    && self.selection.is_none()
                    && matches!(self.tool, Tool::Brush | Tool::Eraser)
                {
                    self.paint_at_cursor(document, &[self.cursor.at], false);
                }
            } else if key == Key::Space && !repeat && self.cursor.is_shown {
                document.end_gesture();
                self.use_tool(document);
            }
            ui.request_repaint();
        }
    }

    /// Hides the cursor, unless there is a selection or a first corner to give up first.
    pub(crate) fn back_out(&mut self) {
        self.cursor.is_shown &= self.selection.is_some() || self.cursor.anchor.is_some();
        self.deselect();
    }

    fn step_cursor(&mut self, document: &mut Document, step: Coord, selects: bool) {
        let Some(whole) = document.draft().map(|draft| Area::of_size(draft.size())) else { return };
        let stepped = |from: Coord| [from[0] + step[0], from[1] + step[1]];
        if selects {
            let anchor = whole.nearest(*self.cursor.anchor.get_or_insert(self.cursor.at));
            (self.cursor.at, self.cursor.is_shown) = (whole.nearest(stepped(self.cursor.at)), true);
            self.selection = document
                .current()
                .and_then(|own| Selection::of(&own.level, Area::spanning(anchor, self.cursor.at)));
        } else if let Some(selection) = &mut self.selection {
            selection.move_to(
                stepped(selection.area().min),
                Some(Gesture::unique("nudge")),
                document,
            );
            (self.cursor.at, self.cursor.anchor) = (whole.nearest(stepped(self.cursor.at)), None);
        } else {
            // One step past the edge is where the board grows.
            let reach = Area::spanning([-1, -1], whole.end());
            let was_shown = std::mem::replace(&mut self.cursor.is_shown, true);
            self.cursor.at = if was_shown {
                reach.nearest(stepped(self.cursor.at))
            } else {
                whole.nearest(self.cursor.at)
            };
        }
    }

    fn use_tool(&mut self, document: &mut Document) {
        let (Some(current), at) = (document.current().cloned(), self.cursor.at) else { return };
        let Some(draft) = current.level.any_draft() else { return };
        let coords = match (self.selection.take(), self.tool, self.cursor.anchor.take()) {
            (Some(selection), ..) => selection.area().coords().collect(),
            (_, Tool::Line | Tool::Rectangle, None) => return self.cursor.anchor = Some(at),
            (_, Tool::Line, Some(first)) => line(first, at).collect(),
            (_, Tool::Rectangle, Some(first)) => {
                let area = Area::spanning(first, at);
                area.coords().filter(|&own| area.is_on_border(own)).collect()
            }
            (_, Tool::Picker, _) => {
                return cell_within(draft.size(), at)
                    .into_iter()
                    .for_each(|cell| self.pick(&current.level, cell));
            }
            (_, Tool::Fill, _) => {
                let starts = Vec::from_iter(reflections(
                    at,
                    [1, 1],
                    self.mirrors,
                    Area::of_size(draft.size()),
                ));
                return document.edit(None, |level| self.ink(draft, false).fill(level, &starts));
            }
            (_, Tool::Select, _) => return,
            (_, Tool::Brush | Tool::Eraser, _) => vec![at],
        };
        self.paint_at_cursor(document, &coords, false);
    }

    pub(super) fn paint_at_cursor(
        &mut self,
        document: &mut Document,
        coords: &[Coord],
        erases: bool,
    ) {
        let Some(draft) = document.draft() else { return };
        let (ink, size, whole) =
            (self.ink(draft, erases), self.brush_size(draft), Area::of_size(draft.size()));
        let coords = Vec::from_iter(
            coords.iter().flat_map(|&at| reflections(at, size, self.mirrors, whole)),
        );
        document.edit((!erases).then(|| Gesture::unique("cursor")), |level| {
            let corner = ink.paint(level, &coords).map_or([0, 0], |area| area.min);
            self.cursor.at = [0, 1].map(|axis| self.cursor.at[axis] - corner[axis]);
        });
    }
}
