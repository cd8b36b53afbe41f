use gridwright_rules::Direction;

use crate::shape::{CENTRE, disc, line, rect, ring, square};
use crate::{Rgba, Shape, Theme};

const CRATE: Rgba = Rgba::hex(0xe09f4a);
const PLACED: Rgba = Rgba::hex(0x4cb782);
const PLAYER: Rgba = Rgba::hex(0x4f8ff7);

/// Something of a Sokoban level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sprite {
    /// A wall.
    Wall {
        /// Whether another wall adjoins it in each of [`Direction::ALL`].
        joins: [bool; 4],
        /// Whether floor shows behind each rounded corner, clockwise from the top left.
        on_floor: [bool; 4],
    },
    /// A target.
    Target,
    /// A box.
    Crate {
        /// Whether it is on a target.
        placed: bool,
    },
    /// The player, facing this way.
    Player(Direction),
}

impl Sprite {
    /// A wall that stands alone.
    pub const PILLAR: Self = Self::Wall { joins: [false; 4], on_floor: [false; 4] };

    pub(super) fn drawing(name: &str) -> Option<Self> {
        Some(match name {
            "wall" => Self::PILLAR,
            "target" => Self::Target,
            "crate" => Self::Crate { placed: false },
            "player" => Self::Player(Direction::Down),
            _ => return None,
        })
    }

    pub(crate) fn role_model(self) -> Self {
        match self {
            Self::Wall { .. } => Self::PILLAR,
            Self::Target => self,
            Self::Crate { .. } => Self::Crate { placed: false },
            Self::Player(_) => Self::Player(Direction::Down),
        }
    }

    pub(crate) fn shapes(self, theme: Theme) -> Vec<Shape> {
        match self {
            Self::Wall { joins, on_floor } => wall(joins, on_floor, theme),
            Self::Target => dyed_target(PLACED),
            Self::Crate { placed } => dyed_crate(if placed { PLACED } else { CRATE }, placed),
            Self::Player(facing) => player(facing),
        }
    }

    pub(crate) fn swatch(self, theme: Theme) -> (Rgba, f32) {
        match self {
            Self::Wall { .. } => (theme.stone(), 1.0),
            Self::Target => (PLACED, 0.5),
            Self::Crate { placed } => (if placed { PLACED } else { CRATE }, 0.85),
            Self::Player(_) => (PLAYER, 0.85),
        }
    }
}

fn wall([left, up, right, down]: [bool; 4], on_floor: [bool; 4], theme: Theme) -> Vec<Shape> {
    let radii = [left || up, up || right, right || down, down || left]
        .map(|is_joined| if is_joined { 0.0 } else { 0.2 });
    let corners = [[0.0, 0.0], [0.5, 0.0], [0.5, 0.5], [0.0, 0.5]];
    let behind = (0..4).filter(|&corner| on_floor[corner] && radii[corner] > 0.0).map(|corner| {
        let [x, y] = corners[corner];
        rect([x, y], [x + 0.5, y + 0.5], 0.0, theme.floor(false))
    });
    let block = |bottom, color| Shape::Rect { min: [0.0; 2], max: [1.0, bottom], radii, color };
    let face = (!down).then(|| block(1.0, theme.stone().darker(0.3)));
    behind.chain(face).chain([block(if down { 1.0 } else { 0.84 }, theme.stone())]).collect()
}

pub(crate) fn dyed_target(color: Rgba) -> Vec<Shape> {
    vec![
        square(0.06, 0.16, color.faded(0.22)),
        ring(CENTRE, 0.2, 0.07, color),
        disc(CENTRE, 0.07, color),
    ]
}

pub(crate) fn dyed_crate(color: Rgba, placed: bool) -> Vec<Shape> {
    let mut shapes = vec![
        rect([0.08, 0.1], [0.92, 0.93], 0.12, color.darker(0.35)),
        rect([0.08, 0.07], [0.92, 0.85], 0.12, color),
        rect([0.2, 0.18], [0.8, 0.74], 0.04, color.darker(0.2)),
    ];
    if placed {
        shapes.push(line(&[[0.33, 0.47], [0.45, 0.59], [0.68, 0.33]], 0.1, Rgba::WHITE));
    } else {
        shapes.push(line(&[[0.22, 0.2], [0.78, 0.72]], 0.1, color));
        shapes.push(line(&[[0.78, 0.2], [0.22, 0.72]], 0.1, color));
    }
    shapes
}

pub(crate) fn player(facing: Direction) -> Vec<Shape> {
    let (dx, dy) = facing.delta();
    let (dx, dy) = (f32::from(dx), f32::from(dy));
    let mut shapes =
        vec![disc([0.5, 0.54], 0.37, PLAYER.darker(0.35)), disc([0.5, 0.48], 0.37, PLAYER)];
    for side in [-0.13, 0.13] {
        let [x, y] = [0.5 + side + dx * 0.1, 0.45 + dy * 0.09];
        shapes.push(disc([x, y], 0.11, Rgba::WHITE));
        shapes.push(disc([x + dx * 0.04, y + dy * 0.04], 0.055, Rgba::INK));
    }
    shapes
}
