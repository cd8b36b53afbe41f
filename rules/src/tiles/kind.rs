//! One row of a tile table, and the values in it.

/// A tile's place in its [`TileTable`](super::TileTable).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct TileId(pub(super) usize);

impl TileId {
    /// Its place in [`TileTable::tiles`](super::TileTable::tiles).
    pub const fn index(self) -> usize {
        self.0
    }
}

/// One grid of symbols in a level's text. Every level has the sheet `board`, and a genre may have
/// more, such as match-3's `jelly`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sheet {
    /// The key that holds its rows in a pack.
    pub key: &'static str,
    /// The symbol of a cell in which nothing was put.
    pub nothing: char,
    /// Its place among the table's sheets. The board is 0.
    pub index: usize,
    /// Whether files hold it as rows. If not, the genre has keys of its own for what is on it.
    pub is_written: bool,
}

impl Sheet {
    /// Whether this is the board, and not a further sheet.
    pub const fn is_board(self) -> bool {
        self.index == 0
    }
}

/// A cell holds at most one tile on each layer. Several layers may be written in one sheet, as
/// Sokoban's targets and boxes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TileLayer {
    /// Its name in a map.
    pub name: &'static str,
    /// The sheet in which its tiles are written.
    pub sheet: Sheet,
    /// Its place among the table's layers, from the bottom. The ground is 0.
    pub index: usize,
}

impl TileLayer {
    /// Whether this is the bottom layer, on which every cell has a tile.
    pub const fn is_ground(self) -> bool {
        self.index == 0
    }
}

/// How a tile is drawn. The `art` crate has the drawings, and any tile may use any of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Look {
    /// As bare floor.
    Floor,
    /// As a cell that is no part of the level.
    Outside,
    /// As the drawing with this name. The number chooses among its forms, such as colours.
    Drawing(&'static str, u8),
    /// As a game's own picture.
    Pixels(Box<Pixels>),
}

/// A picture of five rows of five pixels, each with its red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pixels(pub [[[u8; 4]; 5]; 5]);

/// What sort of thing a tile is. This decides, for one, how many cells a large object in a map fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Something that covers areas, such as floor, wall or jelly.
    Terrain,
    /// Something that marks a cell, such as a target or an exit.
    Mark,
    /// Something that stands in a cell, such as a box.
    Piece,
    /// The piece that the player moves. Painting it takes it from where it was.
    Player,
}

/// What tells a tile from the others of its family.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// How many hits it takes.
    Layers(u8),
    /// The name of its kind.
    Kind(String),
}

/// Something that a cell can hold. A stack of tiles that has a symbol of its own, such as a box on
/// a target, has a row too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileKind {
    /// Its place in the table.
    pub id: TileId,
    /// Its name in legends and maps, in small letters and digits.
    pub name: String,
    /// Other names by which legends and maps may call it.
    pub aliases: Vec<String>,
    /// Its name in the editor.
    pub label: String,
    /// The character for it in its layer's sheet.
    pub symbol: char,
    /// The layer that it lies on. For a stack, that of the top tile.
    pub layer: TileLayer,
    /// The tiles that its symbol stands for, from the bottom. On the board, these include the ground.
    pub parts: Vec<TileId>,
    /// Its group in the palette. A tile without one has no brush.
    pub group: Option<&'static str>,
    /// How it is drawn.
    pub look: Look,
    /// What sort of thing it is.
    pub role: Role,
    /// Its place in the tileset of a map, which never changes because saved maps refer to it. A
    /// stack has none, nor has a tile that maps can't hold.
    pub number: Option<u16>,
    /// The name under which an export lists the cells that hold it, if an export does.
    pub family: Option<String>,
    /// What tells it from the others of its family, if there are others.
    pub variant: Option<Variant>,
    /// The tile whose brush paints this one too, as a box's paints boxes of any thickness.
    pub brush: Option<TileId>,
}

impl TileKind {
    /// Whether legends and maps may call it `name`, which is in small letters and digits.
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.aliases.iter().any(|alias| alias == name)
    }

    pub(crate) fn also_called(&mut self, aliases: &[&str]) -> &mut Self {
        self.aliases.extend(aliases.iter().map(ToString::to_string));
        self
    }

    pub(crate) fn labelled(&mut self, label: impl Into<String>) -> &mut Self {
        self.label = label.into();
        self
    }

    pub(crate) fn in_group(&mut self, group: &'static str) -> &mut Self {
        self.group = Some(group);
        self
    }

    pub(crate) fn with_role(&mut self, role: Role) -> &mut Self {
        self.role = role;
        self
    }

    /// Keeps it out of maps' tilesets.
    pub(crate) fn unmapped(&mut self) -> &mut Self {
        self.number = None;
        self
    }

    /// Has an export list its cells under its own name.
    pub(crate) fn exported(&mut self) -> &mut Self {
        self.family = Some(self.name.clone());
        self
    }

    /// Has an export list its cells together with those of its family.
    pub(crate) fn exported_as(&mut self, family: &str, variant: Variant) -> &mut Self {
        (self.family, self.variant) = (Some(family.to_owned()), Some(variant));
        self
    }
}
