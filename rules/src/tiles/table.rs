use std::ops::Index;

use super::kind::{Look, Role, Sheet, TileId, TileKind, TileLayer, Variant};
use crate::capitalised;

/// All that can be painted under one set of rules. Palettes, legends, maps, exports, pictures and
/// the pack's schema read this, and have no lists of tiles of their own.
///
/// ```
/// use gridwright_rules::AnyGenre;
///
/// let table = AnyGenre::Sokoban.usual_tiles();
/// let stack = table.with_symbol(table.board(), '*').expect("a box on a target");
/// let names: Vec<&str> = table.parts(stack).map(|part| part.name.as_str()).collect();
/// assert_eq!(names, ["floor", "target", "box"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileTable {
    sheets: Vec<Sheet>,
    layers: Vec<TileLayer>,
    groups: &'static [&'static str],
    tiles: Vec<TileKind>,
    bare_ground: TileId,
    blank: TileId,
}

impl TileTable {
    /// Every tile and stack. An export lists their families in this order.
    pub fn tiles(&self) -> &[TileKind] {
        &self.tiles
    }

    /// The board, and then the further sheets.
    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    /// The sheets after the board that files hold as rows.
    pub fn written_sheets(&self) -> impl Iterator<Item = Sheet> {
        self.sheets[1..].iter().copied().filter(|sheet| sheet.is_written)
    }

    /// The tile that the same brush paints with this many layers, or else `tile` itself.
    pub fn with_layers<'a>(&'a self, tile: &'a TileKind, layers: u8) -> &'a TileKind {
        let is_wanted = |own: &&TileKind| {
            own.brush == tile.brush && own.variant == Some(Variant::Layers(layers))
        };
        self.tiles.iter().find(is_wanted).filter(|_| tile.brush.is_some()).unwrap_or(tile)
    }

    /// The first sheet.
    pub fn board(&self) -> Sheet {
        self.sheets[0]
    }

    /// The layers, from the bottom.
    pub fn layers(&self) -> &[TileLayer] {
        &self.layers
    }

    /// The ground that lies under the board's other tiles.
    pub fn bare_ground(&self) -> &TileKind {
        &self[self.bare_ground]
    }

    /// What a new or erased cell holds.
    pub fn blank(&self) -> &TileKind {
        &self[self.blank]
    }

    /// The tiles that have a brush, group by group.
    pub fn palette(&self) -> impl Iterator<Item = &TileKind> {
        let members = |&group| self.tiles.iter().filter(move |tile| tile.group == Some(group));
        self.groups.iter().flat_map(members)
    }

    /// The tiles of a map's tileset, in the order of their numbers.
    pub fn tileset(&self) -> Vec<&TileKind> {
        let mut tiles: Vec<_> = self.tiles.iter().filter(|tile| tile.number.is_some()).collect();
        tiles.sort_by_key(|tile| tile.number);
        tiles
    }

    /// The tile or stack with this name or alias, which is in small letters and digits.
    pub fn named(&self, name: &str) -> Option<&TileKind> {
        self.tiles.iter().find(|tile| tile.is_called(name))
    }

    /// The tile or stack that is written as `symbol` in `sheet`.
    pub fn with_symbol(&self, sheet: Sheet, symbol: char) -> Option<&TileKind> {
        self.tiles
            .iter()
            .find(|tile| tile.symbol == symbol && tile.layer.sheet.index == sheet.index)
    }

    /// The tiles that a tile's or a stack's symbol stands for, from the bottom.
    pub fn parts<'a>(&'a self, tile: &'a TileKind) -> impl Iterator<Item = &'a TileKind> {
        tile.parts.iter().map(|&part| &self[part])
    }

    /// The tile or stack that holds all of `one` and all of `other`, if they can share a cell.
    pub fn merged(&self, one: &TileKind, other: &TileKind) -> Option<&TileKind> {
        self.stack_of(one.layer.sheet, &[&one.parts[..], &other.parts].concat())
    }

    /// The symbol of a cell that was `old` and has `tile` painted on it. What lay on other layers
    /// stays if it can, but new ground clears the cell.
    pub(super) fn symbol_with(&self, old: char, tile: &TileKind) -> char {
        let stays = |part: &&TileKind| {
            !tile.layer.is_ground() && !part.layer.is_ground() && part.layer != tile.layer
        };
        let old = self.with_symbol(tile.layer.sheet, old);
        let kept = old.into_iter().flat_map(|old| self.parts(old)).filter(stays);
        let parts: Vec<TileId> = kept.map(|part| part.id).chain(tile.parts.clone()).collect();
        self.stack_of(tile.layer.sheet, &parts).unwrap_or(tile).symbol
    }

    /// The symbol of what is left of `stack` when `tile` is taken from it.
    pub(super) fn symbol_without(&self, stack: &TileKind, tile: TileId) -> char {
        let rest: Vec<TileId> = stack.parts.iter().copied().filter(|&part| part != tile).collect();
        let sheet = stack.layer.sheet;
        self.stack_of(sheet, &rest).map_or(sheet.nothing, |rest| rest.symbol)
    }

    /// The row that has just these parts, bare ground aside.
    fn stack_of(&self, sheet: Sheet, parts: &[TileId]) -> Option<&TileKind> {
        let is_within = |some: &[TileId], all: &[TileId]| {
            some.iter().all(|part| *part == self.bare_ground || all.contains(part))
        };
        self.tiles.iter().find(|tile| {
            tile.layer.sheet == sheet
                && is_within(parts, &tile.parts)
                && is_within(&tile.parts, parts)
        })
    }
}

/// How a genre fills its table in.
impl TileTable {
    /// An empty table. `nothing` is the board's symbol for a cell that a map leaves empty, and
    /// `groups` are the palette's, in order.
    pub(crate) fn new(nothing: char, groups: &'static [&'static str]) -> Self {
        let sheets = vec![Sheet { key: "board", nothing, index: 0, is_written: true }];
        let (layers, tiles) = Default::default();
        Self { sheets, layers, groups, tiles, bare_ground: TileId(0), blank: TileId(0) }
    }

    /// Adds a layer above the others, which is written in the board. The first is the ground.
    pub(crate) fn add_layer(&mut self, name: &'static str) -> TileLayer {
        self.add_layer_in(self.board(), name)
    }

    /// Adds a layer above the others, which is written in a sheet of its own under `key`.
    pub(crate) fn add_sheet(&mut self, key: &'static str, nothing: char) -> TileLayer {
        self.add_sheet_of(Sheet { key, nothing, index: self.sheets.len(), is_written: true })
    }

    /// The same for a sheet that is not [written](Sheet::is_written).
    pub(crate) fn add_unwritten_sheet(&mut self, key: &'static str, nothing: char) -> TileLayer {
        self.add_sheet_of(Sheet { key, nothing, index: self.sheets.len(), is_written: false })
    }

    fn add_sheet_of(&mut self, sheet: Sheet) -> TileLayer {
        self.sheets.push(sheet);
        self.add_layer_in(sheet, sheet.key)
    }

    fn add_layer_in(&mut self, sheet: Sheet, name: &'static str) -> TileLayer {
        let layer = TileLayer { name, sheet, index: self.layers.len() };
        self.layers.push(layer);
        layer
    }

    /// Adds a tile, with its name as its label and the role of a piece.
    pub(crate) fn add(
        &mut self,
        number: u16,
        name: impl Into<String>,
        symbol: char,
        layer: TileLayer,
        look: Look,
    ) -> &mut TileKind {
        let (id, name) = (TileId(self.tiles.len()), name.into());
        self.tiles.push_mut(TileKind {
            id,
            label: capitalised(&name),
            name,
            aliases: Vec::new(),
            symbol,
            layer,
            parts: vec![id],
            group: None,
            look,
            role: Role::Piece,
            number: Some(number),
            family: None,
            variant: None,
            brush: None,
        })
    }

    /// Adds the symbol for the tile `over` on the tile `under`.
    pub(crate) fn add_stack(&mut self, symbol: char, under: TileId, over: TileId) -> &mut TileKind {
        let name = format!("{}on{}", self[over].name, self[under].name);
        let TileKind { layer, look, role, .. } = self[over].clone();
        let stack = self.add(0, name, symbol, layer, look);
        (stack.parts, stack.role, stack.number) = (vec![under, over], role, None);
        stack
    }

    /// Completes the table by laying `bare_ground` under the tiles of the board's upper layers.
    pub(crate) fn finish(mut self, bare_ground: TileId, blank: TileId) -> Self {
        let stands = |tile: &&mut TileKind| tile.layer.sheet.is_board() && !tile.layer.is_ground();
        self.tiles.iter_mut().filter(stands).for_each(|tile| tile.parts.insert(0, bare_ground));
        Self { bare_ground, blank, ..self }
    }
}

impl Index<TileId> for TileTable {
    type Output = TileKind;

    /// # Panics
    /// May panic if `id` is from another table.
    fn index(&self, id: TileId) -> &TileKind {
        &self.tiles[id.0]
    }
}
