use gridwright_rules::{Cell, Direction, Pixels, TileKind};

use crate::blocks::Sprite as BlocksSprite;
use crate::match3::Sprite as Match3Sprite;
use crate::script::Sprite as ScriptSprite;
use crate::sokoban::Sprite as SokobanSprite;
use crate::{Rgba, Shape, Theme, shape};

/// Anything that is drawn in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sprite {
    /// Ground that can be played on.
    Floor {
        /// Whether it is an odd square of the chequerboard.
        odd: bool,
    },
    /// A cell that plays no part in the level.
    Outside,
    /// A cell that a blast lights up.
    Flash,
    /// Something of a Sokoban level.
    Sokoban(SokobanSprite),
    /// Something of a match-3 level.
    Match3(Match3Sprite),
    /// Something of a blocks level.
    Blocks(BlocksSprite),
    /// Something of a scripted level.
    Script(ScriptSprite),
    /// One of a game's own pictures. It has no shapes.
    Picture {
        /// Its number in the scene's [`Artwork`](crate::Artwork).
        number: u32,
        /// The columns and rows that it covers.
        size: [u8; 2],
    },
    /// Decoration that has no picture.
    Decoration,
}

impl Sprite {
    pub(crate) fn of_pixels(pixels: &Pixels) -> Self {
        ScriptSprite::of_pixels(pixels).into()
    }

    pub(crate) fn floor(cell: Cell) -> Self {
        Self::Floor { odd: (cell.x ^ cell.y) & 1 == 1 }
    }

    /// Its shapes, from back to front.
    pub fn shapes(self, theme: Theme) -> Vec<Shape> {
        match self {
            Self::Floor { odd } => vec![shape::square(0.0, 0.0, theme.floor(odd))],
            Self::Outside => vec![shape::disc(shape::CENTRE, 0.04, theme.faint())],
            Self::Flash => vec![shape::square(0.02, 0.2, Rgba::hex(0xffe9a8).faded(0.8))],
            Self::Sokoban(sprite) => sprite.shapes(theme),
            Self::Match3(sprite) => sprite.shapes(theme),
            Self::Blocks(sprite) => sprite.shapes(theme),
            Self::Script(sprite) => sprite.shapes(theme),
            Self::Picture { .. } => Vec::new(),
            Self::Decoration => [[0.16, 0.66], [0.25, 0.6], [0.34, 0.66]]
                .map(|tip| shape::line(&[[0.25, 0.84], tip], 0.05, Rgba::hex(0x7fae6a)))
                .into(),
        }
    }

    /// The columns and rows that it covers, from its own cell to the right and down.
    pub fn size(self) -> [u8; 2] {
        match self {
            Self::Match3(sprite) => sprite.size(),
            Self::Picture { size, .. } => size,
            _ => [1, 1],
        }
    }

    /// The plain square that is drawn in its place when a cell is too small for shapes: its colour,
    /// and its side as a share of the cell's.
    pub fn swatch(self, theme: Theme) -> Option<(Rgba, f32)> {
        match self {
            Self::Floor { .. } => Some((theme.floor(false), 1.0)),
            Self::Outside | Self::Flash | Self::Picture { .. } | Self::Decoration => None,
            Self::Sokoban(sprite) => Some(sprite.swatch(theme)),
            Self::Match3(sprite) => sprite.swatch(theme),
            Self::Blocks(sprite) => sprite.swatch(theme),
            Self::Script(sprite) => sprite.swatch(theme),
        }
    }
}

/// What a skin needs to know of a sprite.
impl Sprite {
    pub(crate) fn picture(number: u32) -> Self {
        Self::Picture { number, size: [1, 1] }
    }

    /// The sprite of its tile, before that was fitted to its cell.
    pub(crate) fn role_model(self) -> Self {
        match self {
            Self::Floor { .. } | Self::Blocks(BlocksSprite::Well(_)) => Self::Floor { odd: true },
            Self::Sokoban(sprite) => sprite.role_model().into(),
            Self::Match3(sprite) => sprite.role_model().into(),
            Self::Script(sprite) => sprite.role_model().into(),
            other => other,
        }
    }

    /// What it becomes on top of another tile, if that looks different.
    pub(crate) fn stacked(self) -> Option<Self> {
        match self {
            Self::Sokoban(SokobanSprite::Crate { .. }) => {
                Some(SokobanSprite::Crate { placed: true }.into())
            }
            Self::Script(ScriptSprite::Crate { dye, .. }) => {
                Some(ScriptSprite::Crate { dye, placed: true }.into())
            }
            _ => None,
        }
    }

    /// The sprites of the two tiles that it shows at once, from the bottom.
    pub(crate) fn parts(self) -> Option<[Self; 2]> {
        if let Self::Match3(sprite) = self { Some(sprite.parts()?.map(Into::into)) } else { None }
    }

    pub(crate) fn facing(self) -> Option<Direction> {
        match self {
            Self::Sokoban(SokobanSprite::Player(way))
            | Self::Script(ScriptSprite::KeyHolder(way)) => Some(way),
            _ => None,
        }
    }

    /// Whether several tiles may have this drawing, and are told apart by [`Self::symbol`].
    pub(crate) fn is_shared(self) -> bool {
        matches!(self, Self::Match3(Match3Sprite::Element { .. }))
    }

    pub(crate) fn symbol(self) -> Option<char> {
        if let Self::Match3(Match3Sprite::Element { symbol, .. }) = self { symbol } else { None }
    }

    /// With the symbol of `tile`, if it is [shared](Self::is_shared).
    pub(crate) fn of_tile(mut self, tile: &TileKind) -> Self {
        if let Self::Match3(Match3Sprite::Element { symbol, .. }) = &mut self {
            *symbol = Some(tile.symbol);
        }
        self
    }

    /// Whether decoration lies on top of it.
    pub(crate) fn is_ground(self) -> bool {
        matches!(self.role_model(), Self::Floor { .. } | Self::Outside)
            || self.hides_floor()
            || self.stands_on_floor()
    }

    /// Whether it is ground that a scene has no floor under.
    pub(crate) fn hides_floor(self) -> bool {
        matches!(self, Self::Sokoban(SokobanSprite::Wall { .. }))
    }

    /// Whether it is ground that a scene has floor under.
    pub(crate) fn stands_on_floor(self) -> bool {
        self == Self::Match3(Match3Sprite::Obstacle)
    }
}

impl From<SokobanSprite> for Sprite {
    fn from(sprite: SokobanSprite) -> Self {
        Self::Sokoban(sprite)
    }
}

impl From<Match3Sprite> for Sprite {
    fn from(sprite: Match3Sprite) -> Self {
        Self::Match3(sprite)
    }
}

impl From<BlocksSprite> for Sprite {
    fn from(sprite: BlocksSprite) -> Self {
        Self::Blocks(sprite)
    }
}

impl From<ScriptSprite> for Sprite {
    fn from(sprite: ScriptSprite) -> Self {
        Self::Script(sprite)
    }
}
