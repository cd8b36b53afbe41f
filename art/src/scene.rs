use gridwright_rules::{Cell, Draft, Game, Genre, with_genre};

use crate::{Animation, Point, Rgba, Shape, Theme, blocks, match3, shape, sokoban};

/// Anything that is drawn in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sprite {
    /// Ground that can be played on.
    Floor {
        /// Which square of the chequer it is.
        odd: bool,
    },
    /// A cell that plays no part in the level.
    Outside,
    /// A cell that a blast lights up.
    Flash,
    /// Something of a Sokoban level.
    Sokoban(sokoban::Sprite),
    /// Something of a match-3 level.
    Match3(match3::Sprite),
    /// Something of a blocks level.
    Blocks(blocks::Sprite),
}

impl Sprite {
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
        }
    }

    /// What stands for it where a cell is too small for shapes: a colour, and the share of the
    /// cell's side that it covers.
    pub fn swatch(self, theme: Theme) -> Option<(Rgba, f32)> {
        match self {
            Self::Floor { .. } => Some((theme.floor(false), 1.0)),
            Self::Outside | Self::Flash => None,
            Self::Sokoban(sprite) => Some(sprite.swatch(theme)),
            Self::Match3(sprite) => sprite.swatch(theme),
            Self::Blocks(blocks::Sprite::Limit | blocks::Sprite::Ghost(_)) => None,
            Self::Blocks(sprite) => Some((sprite.color(theme), 1.0)),
        }
    }
}

/// A sprite in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// What is drawn.
    pub sprite: Sprite,
    /// Its top left corner, in cells.
    pub at: Point,
    /// Its size, about its centre; 1 fills a cell.
    pub scale: f32,
    /// From 0, unseen, to 1.
    pub opacity: f32,
}

impl Item {
    /// `sprite` at rest in `cell`.
    pub fn new(sprite: impl Into<Sprite>, cell: Cell) -> Self {
        Self { sprite: sprite.into(), at: [cell.x.into(), cell.y.into()], scale: 1.0, opacity: 1.0 }
    }
}

/// A picture of a board.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// In cells.
    pub width: u16,
    /// In cells.
    pub height: u16,
    /// From back to front.
    pub items: Vec<Item>,
}

impl Scene {
    /// A level as it is painted.
    pub fn of(draft: &Draft) -> Self {
        with_genre!(draft, |draft: G| G::draft_scene(draft))
    }

    pub(crate) fn new(width: u16, height: u16) -> Self {
        Self { width, height, items: Vec::new() }
    }

    pub(crate) fn put(&mut self, sprite: impl Into<Sprite>, cell: Cell) {
        self.items.push(Item::new(sprite, cell));
    }
}

/// A genre that can be drawn.
pub trait Art: Genre {
    /// A level as it is painted.
    fn draft_scene(draft: &Self::Draft) -> Scene;

    /// A game after its last move.
    fn game_scene(game: &Game<Self>) -> Scene;

    /// A game's last move, from the state before it.
    fn animate(before: &Self::State, game: &Game<Self>) -> Animation;

    /// A move that the rules forbid.
    fn animate_refusal(_game: &Game<Self>, _attempt: Self::Move) -> Animation {
        Animation::default()
    }
}
