use gridwright_rules::blocks::{Blocks, Piece, Tile};
use gridwright_rules::{Look, Paintable, Symbol};

use crate::shape::{CENTRE, line, rect, square};
use crate::{Rgba, Shape, Theme, glyphs};

/// The well's colour goes round these as the level rises.
pub(super) const TINTS: [u32; 6] = [0x4f8ff7, 0x4cb782, 0xe8b931, 0xe07b1a, 0xe04f7a, 0x9a5fe0];

/// Something of a blocks level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sprite {
    /// A cell of a piece.
    Block(Piece),
    /// A cell of garbage.
    Garbage,
    /// A cell of where a piece would land.
    Ghost(Piece),
    /// A cell of the well in a game, whose hue changes with the level.
    Well(u8),
    /// The top of the rows that a perfect clear may use.
    Limit,
    /// A capital or a digit of a sign.
    Letter {
        /// Which one.
        letter: char,
        /// Whether it is news, and not a label.
        is_bright: bool,
    },
    /// The light on a cell of the well when a level begins, in that level's hue.
    Glow(u8),
    /// A row that the opponent has sent.
    Threat {
        /// Whether its warning is over.
        is_due: bool,
    },
}

impl Sprite {
    /// The sprite for a tile. An empty one has none.
    pub fn of(tile: Tile) -> Option<Self> {
        let table = Blocks::usual_tiles();
        match table.with_symbol(table.board(), tile.symbol())?.look {
            Look::Drawing(name, form) => Self::drawing(name, form),
            _ => None,
        }
    }

    pub(super) fn drawing(name: &str, form: u8) -> Option<Self> {
        match name {
            "garbage" => Some(Self::Garbage),
            "block" => Piece::ALL.get(usize::from(form)).copied().map(Self::Block),
            _ => None,
        }
    }

    pub(crate) fn swatch(self, theme: Theme) -> Option<(Rgba, f32)> {
        matches!(self, Self::Block(_) | Self::Garbage | Self::Well(_))
            .then(|| (self.color(theme), 1.0))
    }

    fn color(self, theme: Theme) -> Rgba {
        match self {
            Self::Block(piece) | Self::Ghost(piece) => Rgba::hex(
                [0x35bfd0, 0x4a7be8, 0xee8f35, 0xecc63c, 0x58bd5e, 0xa566dd, 0xe85560]
                    [piece as usize],
            ),
            Self::Garbage | Self::Limit => theme.stone(),
            Self::Letter { is_bright, .. } => {
                let ink = Rgba::hex(if theme == Theme::Dark { 0xf4f5f8 } else { 0x1d2028 });
                if is_bright { ink } else { ink.mixed(theme.backdrop(), 0.4) }
            }
            Self::Glow(level) => Rgba::hex(TINTS[usize::from(level) % TINTS.len()]).faded(0.45),
            Self::Threat { is_due } => Rgba::hex(if is_due { 0xe8404f } else { 0xe8b931 }),
            Self::Well(level) => {
                theme.floor(false).mixed(Rgba::hex(TINTS[usize::from(level) % TINTS.len()]), 0.13)
            }
        }
    }

    pub(crate) fn shapes(self, theme: Theme) -> Vec<Shape> {
        let color = self.color(theme);
        match self {
            Self::Well(_) => vec![square(0.0, 0.0, color.darker(0.06)), square(0.025, 0.0, color)],
            Self::Letter { letter, .. } => {
                Vec::from_iter(glyphs::character(letter, CENTRE, 0.7, color))
            }
            Self::Glow(_) => vec![square(0.0, 0.0, color)],
            Self::Threat { .. } => vec![rect([0.6, 0.05], [0.9, 0.95], 0.08, color)],
            Self::Ghost(_) => vec![square(0.06, 0.12, color.faded(0.3))],
            Self::Limit => vec![line(&[[0.2, 0.0], [0.8, 0.0]], 0.08, color)],
            Self::Block(_) | Self::Garbage => {
                let mark = if self == Self::Garbage {
                    line(&[[0.34, 0.6], [0.66, 0.28]], 0.07, color.lighter(0.2))
                } else {
                    rect([0.2, 0.17], [0.8, 0.7], 0.08, color.lighter(0.18))
                };
                vec![
                    square(0.02, 0.14, color.darker(0.3)),
                    rect([0.02, 0.02], [0.98, 0.86], 0.14, color),
                    mark,
                ]
            }
        }
    }
}
