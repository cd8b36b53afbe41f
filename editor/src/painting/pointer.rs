//! Turns the pointer's movements over the board into edits.

use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Ui};
use gridwright_formats::Level;
use gridwright_rules::{AnyDraft, Cell, TileKind, with_draft};

use super::edit::Edit;
use super::ink::Ink;
use super::resize::{Edges, GRIP};
use super::selection::Selection;
use super::{Painting, layers_of};
use crate::canvas::{Canvas, View};
use crate::commands::Tool;
use crate::document::{Document, Gesture, Revision};
use crate::genre_traits::Editable;
use crate::geometry::{Area, Coord, Geometry, coord, line};

/// A press of a pointer button, until it is released. Each movement redraws the shape on the level
/// as it was at the press, so the verdict keeps up with the drag.
pub(super) struct Drag {
    pub(super) kind: DragKind,
    base: Arc<Revision>,
    /// The document's version after this drag's last edit.
    version: u64,
    geometry: Geometry,
    /// Whether the board was fitted to the window. It is held still while it changes its size.
    was_fitted: bool,
    has_resized: bool,
    /// The board as it is now, in the coordinates of `base`.
    area: Area,
    start: Pos2,
    last: Coord,
}

pub(super) enum DragKind {
    Paint(Ink),
    Select,
    Move { from: Coord },
    Resize(Edges),
}

/// The cell that a stroke means at `position`. A stroke that only overshoots the edge a little stays on the
/// board, and does not grow it.
fn stroked(geometry: Geometry, board: Area, position: Pos2) -> Coord {
    let (at, [min, max]) = (
        geometry.coord_at(position),
        [board.min, board.end()].map(|corner| geometry.corner(corner)),
    );
    [0, 1].map(|axis| {
        if (min[axis] - GRIP..=max[axis] + GRIP).contains(&position[axis]) {
            board.nearest(at)[axis]
        } else {
            at[axis]
        }
    })
}

impl Painting {
    /// Handles every pointer event of the frame, since a quick stroke can start and end within one
    /// frame.
    pub(crate) fn interact(
        &mut self,
        ui: &Ui,
        canvas: &Canvas,
        view: &mut View,
        document: &mut Document,
    ) {
        let (events, modifiers, is_panning) =
            ui.input(|input| (input.events.clone(), input.modifiers, input.key_down(Key::Space)));
        let is_ours = canvas.response.interact_pointer_pos().is_some() && !is_panning;
        for event in events {
            match event {
                Event::PointerButton {
                    pos,
                    button: button @ (PointerButton::Primary | PointerButton::Secondary),
                    pressed: true,
                    modifiers,
                } if is_ours && canvas.response.rect.contains(pos) && self.drag.is_none() => {
                    document.end_gesture();
                    self.drag = self.press(canvas, view, document, pos, button, modifiers);
                    self.extend(canvas, view, document, pos, modifiers);
                }
                Event::PointerMoved(pos) => self.extend(canvas, view, document, pos, modifiers),
                Event::PointerButton { pressed: false, .. } => {
                    let refits =
                        self.drag.take().is_some_and(|drag| drag.was_fitted && drag.has_resized);
                    view.chosen.take_if(|_| refits);
                }
                _ => {}
            }
        }
        self.cursor.is_shown &= !(canvas.response.hovered()
            && ui.input(|input| {
                input.pointer.delta() != egui::Vec2::ZERO || input.pointer.any_pressed()
            }));
        self.hovered = canvas.hovered().map(coord);
    }

    /// The cell beside the board on which a press at `position` would paint.
    pub(super) fn beyond_edge(&self, canvas: &Canvas, position: Pos2) -> Option<Coord> {
        let (whole, paints) =
            (canvas.whole(), matches!(self.tool, Tool::Brush | Tool::Line | Tool::Rectangle));
        let is_near = canvas.rect(whole).expand(GRIP + canvas.geometry.side).contains(position);
        Some(stroked(canvas.geometry, whole, position))
            .filter(|&at| paints && is_near && !whole.contains(at))
    }

    /// Takes the brush from a cell. Its decoration is taken only while one is being painted.
    pub(super) fn pick(&mut self, level: &Level, cell: Cell) {
        if let Some(name) = level.decoration.get(&cell).filter(|_| self.decoration.is_some()) {
            self.choose_decoration(Some(name.clone()));
        } else if let Some(draft) = level.any_draft()
            && let Some((index, tile)) = picked_brush(draft, cell)
        {
            self.choose_brush(draft.genre(), index);
            self.layers = layers_of(tile);
        }
    }

    fn press(
        &mut self,
        canvas: &Canvas,
        view: &View,
        document: &Document,
        start: Pos2,
        button: PointerButton,
        modifiers: Modifiers,
    ) -> Option<Drag> {
        let (base, draft) = (Arc::clone(document.current()?), document.draft()?);
        let last = canvas.geometry.coord_at(start);
        let held = self.selection.as_ref().map(Selection::area).filter(|area| area.contains(last));
        let kind = if let Some(area) = held {
            DragKind::Move { from: area.min }
        } else if let Some(edges) = Edges::at(canvas, start) {
            DragKind::Resize(edges)
        } else if self.tool == Tool::Picker || modifiers.alt {
            self.pick(&base.level, canvas.cell_at(start)?);
            return None;
        } else if self.tool == Tool::Select {
            self.selection = None;
            canvas.cell_at(start).map(|_| DragKind::Select)?
        } else {
            self.selection = None;
            canvas.cell_at(start).map(coord).or(self.beyond_edge(canvas, start))?;
            DragKind::Paint(self.ink(draft, button == PointerButton::Secondary))
        };
        Some(Drag {
            kind,
            base,
            version: document.version(),
            geometry: canvas.geometry,
            was_fitted: view.chosen.is_none(),
            has_resized: false,
            area: canvas.whole(),
            start,
            last: stroked(canvas.geometry, canvas.whole(), start),
        })
    }

    pub(super) fn brush_size(&self, draft: &dyn AnyDraft) -> Coord {
        let tile = self.brush(draft).filter(|_| {
            self.decoration.is_none() && !matches!(self.tool, Tool::Eraser | Tool::Select)
        });
        tile.map_or([1, 1], |tile| with_draft!(draft, |own: G| G::brush_size(own, tile)))
            .map(Into::into)
    }

    fn extend(
        &mut self,
        canvas: &Canvas,
        view: &mut View,
        document: &mut Document,
        position: Pos2,
        modifiers: Modifiers,
    ) {
        let size = document.draft().map_or([1, 1], |draft| self.brush_size(draft));
        let Some(drag) = &mut self.drag else { return };
        let Some(whole) = drag.base.level.any_draft().map(|base| Area::of_size(base.size())) else {
            return;
        };
        let (gesture, position) = (Some(canvas.response.id), canvas.response.rect.clamp(position));
        let (first, now) = (drag.geometry.coord_at(drag.start), drag.geometry.coord_at(position));
        let ink = match &drag.kind {
            DragKind::Paint(ink) => ink.clone(),
            DragKind::Select => {
                let area = Area::spanning(first, whole.nearest(now));
                return self.selection =
                    document.current().and_then(|current| Selection::of(&current.level, area));
            }
            DragKind::Move { from } => {
                let to = [0, 1].map(|axis| from[axis] + now[axis] - first[axis]);
                return self
                    .selection
                    .iter_mut()
                    .for_each(|selection| selection.move_to(to, gesture, document));
            }
            DragKind::Resize(edges) => {
                let Some(area) = drag
                    .base
                    .level
                    .any_draft()
                    .map(|base| edges.dragged(base, drag.geometry, position - drag.start))
                else {
                    return;
                };
                return self.redraw(view, document, gesture, true, |level| {
                    Edit::Crop(area).apply(level);
                    Some(area)
                });
            }
        };
        let is_freehand = matches!(self.tool, Tool::Brush | Tool::Eraser);
        let (first, now) = (
            stroked(drag.geometry, whole, drag.start),
            stroked(drag.geometry, if is_freehand { drag.area } else { whole }, position),
        );
        let (last, area) = (std::mem::replace(&mut drag.last, now), Area::spanning(first, now));
        let coords: Vec<Coord> = match self.tool {
            _ if is_freehand => line(last, now).collect(),
            Tool::Line => line(first, now).collect(),
            Tool::Rectangle => area
                .coords()
                .filter(|&at| modifiers.shift || ink.erases() || area.is_on_border(at))
                .collect(),
            _ => vec![first],
        };
        let (size, fills) = (if ink.erases() { [1, 1] } else { size }, self.tool == Tool::Fill);
        // A freehand stroke adds to the board as it is now, which may have grown.
        let corner = if is_freehand { drag.area.min } else { [0, 0] };
        let coords = coords.into_iter().flat_map(|at| reflections(at, size, self.mirrors, whole));
        let coords = Vec::from_iter(coords.map(|[x, y]| [x - corner[0], y - corner[1]]));
        self.redraw(view, document, gesture, !is_freehand, |level| {
            let area = if fills {
                ink.fill(level, &coords);
                whole
            } else {
                ink.paint(level, &coords)?
            };
            Some(Area { min: [0, 1].map(|axis| area.min[axis] + corner[axis]), ..area })
        });
    }

    /// Changes the level, or with `starts_over` the level as it was at the press. `change` returns the board's
    /// new area.
    fn redraw(
        &mut self,
        view: &mut View,
        document: &mut Document,
        gesture: Option<Gesture>,
        starts_over: bool,
        change: impl FnOnce(&mut Level) -> Option<Area>,
    ) {
        // Starting over would undo what a key or a form has changed during the drag.
        self.drag.take_if(|drag| starts_over && drag.version != document.version());
        let Some(drag) = &mut self.drag else { return };
        document.edit(gesture, |level| {
            if starts_over {
                level.clone_from(&drag.base.level);
            }
            if let Some(area) = change(level).filter(|&area| area != drag.area) {
                // The cells stay under the pointer, whichever edge moves.
                (drag.area, view.chosen) = (
                    area,
                    Some(Geometry { origin: drag.geometry.corner(area.min), ..drag.geometry }),
                );
                drag.has_resized = true;
            }
        });
        drag.version = document.version();
    }
}

/// The index in the palette of the brush that the picker takes from a cell, and the tile. Tiles on the further
/// sheets come first, and then the board's tiles from the top.
fn picked_brush(draft: &dyn AnyDraft, cell: Cell) -> Option<(usize, &TileKind)> {
    let with_brushes =
        draft.tiles_at(cell).rev().filter(|tile| tile.group.is_some() || tile.brush.is_some());
    let picked =
        with_brushes.min_by_key(|tile| (tile.layer.sheet.is_board(), tile.layer.sheet.index))?;
    Some((
        draft.tiles().palette().position(|tile| tile.id == picked.brush.unwrap_or(picked.id))?,
        picked,
    ))
}

/// The mirror images of a brush of this `size` on a cell, and then the cell itself. It comes last so
/// that a tile which a board can have only once ends up under the pointer.
pub(super) fn reflections(
    [x, y]: Coord,
    size: Coord,
    mirrors: [bool; 2],
    whole: Area,
) -> impl Iterator<Item = Coord> {
    let [far_x, far_y] = [whole.size[0] - size[0] - x, whole.size[1] - size[1] - y]
        .map(|far| if size == [1, 1] { far } else { far.max(0) });
    let images = [
        ([far_x, far_y], mirrors == [true; 2]),
        ([far_x, y], mirrors[0]),
        ([x, far_y], mirrors[1]),
        ([x, y], true),
    ];
    images.into_iter().filter_map(|(coord, is_on)| is_on.then_some(coord))
}
