use gridwright_rules::{Direction, Pixels};

use super::pixels;
use crate::shape::{CENTRE, disc, line, polygon, rect, ring, square};
use crate::sokoban::{dyed_crate, dyed_target, player};
use crate::{Point, Rgba, Shape, Theme};

const ICE: Rgba = Rgba::hex(0x9fd8f0);
const GOLD: Rgba = Rgba::hex(0xe8b52e);
const WOOD: Rgba = Rgba::hex(0x96623a);
const PINK: Rgba = Rgba::hex(0xd9699b);
const SAND: Rgba = Rgba::hex(0xb39b74);
const GREEN: Rgba = Rgba::hex(0x4cb782);
const DYES: [Rgba; 2] = [Rgba::hex(0xe5565f), Rgba::hex(0x36b3d9)];
const PORTALS: [Rgba; 2] = [Rgba::hex(0xa06bf0), Rgba::hex(0x2fc4b2)];

/// Something of a scripted level. Of two colours, `false` is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "they are named as the mechanics' tiles are")]
pub enum Sprite {
    /// A script's own picture.
    Pixels(&'static Pixels),
    Ice,
    Hole,
    Key,
    Door,
    KeyHolder(Direction),
    Plate,
    Gate {
        is_open: bool,
    },
    Crate {
        dye: bool,
        placed: bool,
    },
    Target {
        dye: bool,
    },
    OneWay(Direction),
    Conveyor(Direction),
    Portal(bool),
    Crumbling {
        is_cracked: bool,
    },
    Exit,
}

impl Sprite {
    pub(crate) fn of_pixels(picture: &Pixels) -> Self {
        Self::Pixels(pixels::interned(picture))
    }

    pub(super) fn drawing(name: &str, form: u8) -> Option<Self> {
        let (way, is_second) = (Direction::ALL[usize::from(form % 4)], form == 1);
        Some(match name {
            "ice" => Self::Ice,
            "pit" => Self::Hole,
            "key" => Self::Key,
            "door" => Self::Door,
            "keyholder" => Self::KeyHolder(Direction::Down),
            "plate" => Self::Plate,
            "gate" => Self::Gate { is_open: is_second },
            "dyedcrate" => Self::Crate { dye: is_second, placed: false },
            "dyedtarget" => Self::Target { dye: is_second },
            "oneway" => Self::OneWay(way),
            "conveyor" => Self::Conveyor(way),
            "portal" => Self::Portal(is_second),
            "crumbling" => Self::Crumbling { is_cracked: is_second },
            "flag" => Self::Exit,
            _ => return None,
        })
    }

    pub(crate) fn role_model(self) -> Self {
        match self {
            Self::KeyHolder(_) => Self::KeyHolder(Direction::Down),
            Self::Crate { dye, .. } => Self::Crate { dye, placed: false },
            other => other,
        }
    }

    pub(crate) fn shapes(self, theme: Theme) -> Vec<Shape> {
        let (color, glint) = (self.color(theme), Rgba::WHITE.faded(0.75));
        // Shapes also tell the two colours apart: the first has a dot, and the second a bar.
        let mark = |is_second: bool, [x, y]: Point, color| {
            line(
                &[
                    [x - if is_second { 0.06 } else { 0.001 }, y],
                    [x + if is_second { 0.06 } else { 0.001 }, y],
                ],
                0.09,
                color,
            )
        };
        match self {
            Self::Pixels(picture) => pixels::shapes(picture),
            Self::Ice => vec![
                square(0.0, 0.0, color),
                line(&[[0.2, 0.42], [0.42, 0.2]], 0.05, glint),
                line(&[[0.5, 0.8], [0.8, 0.5]], 0.035, glint),
            ],
            Self::Hole => vec![
                square(0.07, 0.2, theme.stone().darker(0.45)),
                rect([0.07, 0.24], [0.93, 0.93], 0.2, color),
            ],
            Self::Key => key([0.5, 0.5], 1.0),
            Self::Door => vec![
                Shape::Rect {
                    min: [0.06, 0.03],
                    max: [0.94, 0.98],
                    radii: [0.36, 0.36, 0.04, 0.04],
                    color: color.darker(0.35),
                },
                Shape::Rect {
                    min: [0.14, 0.11],
                    max: [0.86, 0.92],
                    radii: [0.3, 0.3, 0.0, 0.0],
                    color,
                },
                disc([0.5, 0.46], 0.11, GOLD),
                polygon(&[[0.5, 0.44], [0.6, 0.74], [0.4, 0.74]], GOLD),
            ],
            Self::KeyHolder(facing) => [player(facing), key([0.66, 0.78], 0.7)].concat(),
            Self::Plate => vec![
                square(0.14, 0.1, color.darker(0.35)),
                rect([0.2, 0.17], [0.8, 0.73], 0.07, color),
            ],
            Self::Gate { is_open } => {
                let bars = [0.16, 0.385, 0.615, 0.84]
                    .map(|x| line(&[[x, if is_open { 0.8 } else { 0.12 }], [x, 0.88]], 0.1, color));
                let rail =
                    (!is_open).then(|| line(&[[0.1, 0.36], [0.9, 0.36]], 0.08, color.darker(0.25)));
                [square(0.03, 0.08, color.faded(0.16))]
                    .into_iter()
                    .chain(rail)
                    .chain(bars)
                    .collect()
            }
            Self::Crate { dye, placed } => dyed_crate(color, placed)
                .into_iter()
                .chain([mark(dye, [0.5, 0.8], Rgba::WHITE)])
                .collect(),
            Self::Target { dye } => {
                dyed_target(color).into_iter().chain([mark(dye, [0.5, 0.85], color)]).collect()
            }
            Self::OneWay(way) => vec![
                square(0.05, 0.14, color.faded(0.18)),
                chevron(way, 0.1, 0.11, color),
                line(&[along(way, -0.26, 0.0), along(way, 0.2, 0.0)], 0.11, color),
            ],
            Self::Conveyor(way) => vec![
                square(0.0, 0.0, color),
                chevron(way, -0.2, 0.07, glint),
                chevron(way, 0.14, 0.07, glint),
            ],
            Self::Portal(is_second) => vec![
                disc(CENTRE, 0.42, color.darker(0.55)),
                ring(CENTRE, 0.39, 0.09, color),
                ring(CENTRE, 0.22, 0.05, color.lighter(0.3)),
                mark(is_second, CENTRE, glint),
            ],
            Self::Crumbling { is_cracked } => {
                let (width, dark) = (if is_cracked { 0.1 } else { 0.04 }, color.darker(0.55));
                vec![
                    square(0.04, 0.08, color),
                    line(&[[0.4, 0.1], [0.52, 0.45], [0.3, 0.65], [0.36, 0.9]], width, dark),
                    line(&[[0.52, 0.45], [0.72, 0.55], [0.9, 0.42]], width, dark),
                ]
            }
            Self::Exit => vec![
                square(0.06, 0.16, color.faded(0.22)),
                polygon(&[[0.34, 0.14], [0.8, 0.33], [0.34, 0.52]], color),
                line(&[[0.32, 0.15], [0.32, 0.84]], 0.07, theme.stone()),
            ],
        }
    }

    fn color(self, theme: Theme) -> Rgba {
        match self {
            Self::Pixels(picture) => {
                pixels::main_color(picture).map_or(Rgba([0; 4]), |(color, _)| color)
            }
            Self::Ice => {
                ICE.mixed(theme.floor(false), if theme == Theme::Dark { 0.4 } else { 0.15 })
            }
            Self::Hole => Rgba::hex(0x101218),
            Self::Key | Self::KeyHolder(_) | Self::OneWay(_) => GOLD,
            Self::Door => WOOD,
            Self::Plate | Self::Gate { .. } => PINK,
            Self::Crate { dye, .. } | Self::Target { dye } => DYES[usize::from(dye)],
            Self::Conveyor(_) => theme.stone().darker(0.4),
            Self::Portal(is_second) => PORTALS[usize::from(is_second)],
            Self::Crumbling { .. } => SAND.mixed(theme.floor(false), 0.25),
            Self::Exit => GREEN,
        }
    }

    pub(crate) fn swatch(self, theme: Theme) -> Option<(Rgba, f32)> {
        match self {
            Self::Pixels(picture) => {
                pixels::main_color(picture).map(|(color, share)| (color, share.sqrt()))
            }
            Self::Ice | Self::Conveyor(_) | Self::Crumbling { .. } => {
                Some((self.color(theme), 1.0))
            }
            Self::Key | Self::Target { .. } | Self::Plate | Self::OneWay(_) | Self::Exit => {
                Some((self.color(theme), 0.5))
            }
            _ => Some((self.color(theme), 0.85)),
        }
    }
}

/// The point so far from the centre in a direction, and so far to the side of that.
fn along(way: Direction, ahead: f32, aside: f32) -> Point {
    let (dx, dy) = way.delta();
    let (dx, dy) = (f32::from(dx), f32::from(dy));
    [0.5 + dx * ahead + dy * aside, 0.5 + dy * ahead + dx * aside]
}

fn chevron(way: Direction, at: f32, width: f32, color: Rgba) -> Shape {
    line(
        &[along(way, at - 0.06, -0.22), along(way, at + 0.16, 0.0), along(way, at - 0.06, 0.22)],
        width,
        color,
    )
}

fn key([x, y]: Point, size: f32) -> Vec<Shape> {
    let at = |dx: f32, dy: f32| [x + dx * size, y + dy * size];
    let parts = |width: f32, color| {
        [
            ring(at(-0.2, 0.0), 0.13 * size, width, color),
            line(&[at(-0.06, 0.0), at(0.32, 0.0), at(0.32, 0.15)], width, color),
            line(&[at(0.16, 0.0), at(0.16, 0.12)], width, color),
        ]
    };
    [parts(0.14 * size, GOLD.darker(0.45)), parts(0.08 * size, GOLD)].concat()
}
