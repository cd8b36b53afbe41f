//! The painting tools' state: the chosen tool and brush, the drag and the selection.

mod cells;
mod edit;
mod feedback;
mod ink;
mod keyboard;
mod pointer;
mod remap;
mod resize;
mod selection;

pub(crate) use cells::crop;
pub(crate) use edit::Edit;

use std::collections::HashMap;

use gridwright_formats::Level;
use gridwright_rules::{AnyDraft, AnyGenre, Cell, TileKind, Variant};

use self::ink::Ink;
use self::keyboard::Cursor;
use self::pointer::Drag;
use self::selection::{Layers, Selection};
use crate::commands::Tool;
use crate::document::Document;
use crate::geometry::{Area, Coord, Turn, cell_within};

#[derive(Default)]
pub(crate) struct Painting {
    pub(crate) tool: Tool,
    /// Whether painting is mirrored left to right, and top to bottom.
    pub(crate) mirrors: [bool; 2],
    /// Each genre's chosen brush, as an index into the palette.
    brushes: HashMap<AnyGenre, usize>,
    /// The layers that the chosen brush paints, if they are not its usual ones.
    layers: Option<u8>,
    /// The decoration that is painted in place of that brush's tile.
    pub(crate) decoration: Option<String>,
    cursor: Cursor,
    drag: Option<Drag>,
    selection: Option<Selection>,
    /// The part of a board that was last copied, and the text that went to the clipboard. The text
    /// lacks the upper layers, so pasting uses the part.
    copied: Option<(String, Layers)>,
    hovered: Option<Coord>,
}

impl Painting {
    /// The tile that is painted on this level. If its palette is too short for the chosen brush, as
    /// another pack's may be, this is the first.
    pub(crate) fn brush<'a>(&self, draft: &'a dyn AnyDraft) -> Option<&'a TileKind> {
        let index = self.brushes.get(&draft.genre()).copied().unwrap_or(0);
        let brush =
            draft.tiles().palette().nth(index).or_else(|| draft.tiles().palette().next())?;
        Some(self.layers.map_or(brush, |layers| draft.tiles().with_layers(brush, layers)))
    }

    /// The layers that the brush paints, if it can paint several.
    pub(crate) fn layers(&self, draft: &dyn AnyDraft) -> Option<u8> {
        layers_of(self.brush(draft)?)
    }

    pub(crate) fn choose_layers(&mut self, layers: u8) {
        self.layers = Some(layers);
    }

    pub(crate) fn choose_brush(&mut self, genre: AnyGenre, index: usize) {
        if self.brushes.insert(genre, index) != Some(index) {
            self.layers = None;
        }
        self.choose_decoration(None);
    }

    /// Goes along the palette, which the decorations follow.
    pub(crate) fn step_brush(&mut self, document: &Document, by: isize) {
        let (Some(draft), names) = (document.draft(), document.decorations()) else { return };
        let tiles = draft.tiles().palette().count();
        let decoration = names.iter().position(|&name| Some(name) == self.decoration.as_ref());
        let now = decoration
            .map_or(self.brushes.get(&draft.genre()).copied().unwrap_or(0), |index| tiles + index);
        let next = (now.cast_signed() + by)
            .rem_euclid((tiles + names.len()).max(1).cast_signed())
            .cast_unsigned();
        match next.checked_sub(tiles) {
            Some(index) => self.choose_decoration(names.get(index).copied().cloned()),
            None => self.choose_brush(draft.genre(), next),
        }
    }

    /// What is painted. The eraser takes away decoration while a decoration is chosen, and otherwise tiles.
    fn ink(&self, draft: &dyn AnyDraft, erases: bool) -> Ink {
        let paints = !erases && self.tool != Tool::Eraser;
        match &self.decoration {
            Some(name) => Ink::Decoration(paints.then(|| name.clone())),
            None => Ink::Tile(self.brush(draft).filter(|_| paints).map(|tile| tile.id)),
        }
    }

    pub(crate) fn choose_decoration(&mut self, name: Option<String>) {
        self.decoration = name;
        if matches!(self.tool, Tool::Eraser | Tool::Picker | Tool::Select) {
            self.choose_tool(Tool::Brush);
        }
    }

    pub(crate) fn choose_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.deselect();
    }

    /// Where the keyboard's cursor is, or else the pointer.
    pub(crate) fn hovered(&self) -> Option<Coord> {
        self.cursor.shown().or(self.hovered)
    }

    pub(crate) fn has_cursor(&self) -> bool {
        self.cursor.shown().is_some()
    }

    /// The selection's cells, or else the one under the pointer.
    pub(crate) fn pointed_cells(&self, draft: Option<&dyn AnyDraft>) -> Vec<Cell> {
        let size = draft.map(|draft| draft.size()).unwrap_or_default();
        let hovered = self.hovered().map(|coord| Area::spanning(coord, coord));
        let area = self.selection.as_ref().map(Selection::area).or(hovered);
        area.into_iter()
            .flat_map(Area::coords)
            .filter_map(|coord| cell_within(size, coord))
            .collect()
    }

    pub(crate) fn has_selection(&self) -> bool {
        self.selection.is_some()
    }

    /// Ends the selection and any drag.
    pub(crate) fn deselect(&mut self) {
        (self.selection, self.drag, self.cursor.anchor) = (None, None, None);
    }

    /// Drops the selection if an undo or another edit has changed the board under it.
    pub(crate) fn sync(&mut self, level: Option<&Level>) {
        self.selection.take_if(|selection| level.is_none_or(|level| !selection.sync(level)));
    }

    pub(crate) fn select_all(&mut self, document: &Document) {
        self.choose_tool(Tool::Select);
        self.selection = document.current().zip(document.draft()).and_then(|(current, draft)| {
            Selection::of(&current.level, Area::of_size(draft.size()))
        });
    }

    /// Turns the selection, or else the whole board.
    pub(crate) fn turn(&mut self, turn: Turn, document: &mut Document) {
        if let Some(part) = self.selection.as_mut().filter(|part| !part.is_whole_board()) {
            return part.turn(turn, document);
        }
        // Rotating a board that is not square as a selection would cut off its ends.
        document.edit(None, |level| Edit::Turn(turn).apply(level));
        if self.has_selection() {
            self.select_all(document);
        }
    }

    pub(crate) fn delete(&mut self, document: &mut Document) {
        match self.selection.take() {
            Some(selection) => selection.delete(document),
            None => self.paint_at_cursor(document, &Vec::from_iter(self.cursor.shown()), true),
        }
    }

    /// The selection as text, if there is one.
    pub(crate) fn copy(&mut self) -> Option<String> {
        let part = self.selection.as_ref()?.part.clone();
        Some(self.copied.insert((part.draft.rows().join("\n"), part)).0.clone())
    }

    /// Pastes the copied part under the pointer, if `text` is that part's text and the genres
    /// match. Returns whether it did.
    pub(crate) fn paste(&mut self, text: &str, document: &mut Document) -> bool {
        let Some(((own, part), current)) = self.copied.as_ref().zip(document.current()) else {
            return false;
        };
        let fits = own.lines().eq(text.lines())
            && document.draft().is_some_and(|draft| draft.genre() == part.draft.genre());
        if fits {
            let at = self.hovered().unwrap_or_default();
            (self.tool, self.selection) =
                (Tool::Select, Selection::pasted(&current.level, part.clone(), at));
            self.selection.iter_mut().for_each(|selection| selection.move_to(at, None, document));
        }
        fits
    }
}

fn layers_of(tile: &TileKind) -> Option<u8> {
    if let Some(Variant::Layers(layers)) = tile.variant { Some(layers) } else { None }
}
