use gridwright_rules::Direction;
use gridwright_rules::match3::{Color, Figure, Layers, Piece, Place, Power, Spawner};

use super::{figures, signs};
use crate::shape::{CENTRE, around, disc, line, polygon, rect, regular, ring, square};
use crate::{Point, Rgba, Shape, Theme, glyphs};

const WOOD: Rgba = Rgba::hex(0xc08a52);

const JELLY: Rgba = Rgba::hex(0xf06eb4);
const SLIME: Rgba = Rgba::hex(0x6b4632);

/// Something of a match-3 level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sprite {
    /// A piece.
    Piece(Piece),
    /// A piece that is still to be dealt.
    Random,
    /// An obstacle.
    Obstacle,
    /// A box.
    Box(Layers),
    /// A spreader.
    Spreader,
    /// Jelly, under whatever stands in the cell.
    Jelly(Layers),
    /// A lock, over its piece.
    Lock,
    /// The mark on a random piece that will be special once it is dealt.
    Power(Power),
    /// A spawner, at the top of its cell.
    Spawner(Spawner),
    /// An exit, at the bottom of its cell.
    Exit,
    /// A defined element.
    Element {
        /// Its drawing.
        figure: Figure,
        /// The one colour whose matches hit it.
        color: Option<Color>,
        /// Where it is in its cell.
        place: Place,
        /// The columns and rows that it covers, from the sprite's own cell.
        size: [u8; 2],
        /// The element's symbol, on a board.
        symbol: Option<char>,
    },
    /// The layers of the defined element in one place of the cell.
    Layers(Layers, Place),
    /// The moves that a countdown has left.
    Countdown(u8),
    /// Carpet, under all else.
    Carpet,
    /// The way that a piece falls.
    Gravity(Direction),
    /// Where pieces that fall this way leave by the portal with this number.
    PortalIn(u8, Direction),
    /// Where they arrive.
    PortalOut(u8, Direction),
    /// Where pieces that fall this way enter, though no spawner is painted.
    UsualSpawner(Direction),
    /// Where they leave, though no exit is painted.
    UsualExit(Direction),
}

impl Sprite {
    pub(super) fn drawing(name: &str, form: u8) -> Option<Self> {
        let index = usize::from(form);
        let element = |place| {
            let color =
                (index >> 4).checked_sub(1).and_then(|index| Color::ALL.get(index).copied());
            Some(Self::Element {
                figure: *Figure::ALL.get(index & 15)?,
                color,
                place,
                size: [1, 1],
                symbol: None,
            })
        };
        Some(match name {
            "gem" => Self::Piece(Piece::Plain(*Color::ALL.get(index)?)),
            "random" => Self::Random,
            "rainbow" => Self::Piece(Piece::Rainbow),
            "acorn" => Self::Piece(Piece::Ingredient),
            "obstacle" => Self::Obstacle,
            "box" => Self::Box(Layers::new(form)?),
            "slime" => Self::Spreader,
            "jelly" => Self::Jelly(Layers::new(form)?),
            "lock" => Self::Lock,
            "row" => Self::Power(Power::Row),
            "column" => Self::Power(Power::Column),
            "bomb" => Self::Piece(Piece::Bomb(Color::Red)),
            "spawner" => Self::Spawner(*Spawner::ALL.get(index)?),
            "exit" => Self::Exit,
            "propeller" => Self::Piece(Piece::ColorlessPropeller),
            "carpet" => Self::Carpet,
            "layers" => Self::Layers(Layers::new(form)?, Place::Cell),
            "gravity" => Self::Gravity(*Direction::ALL.get(index)?),
            "portal in" => Self::PortalIn(form, Direction::Down),
            "portal out" => Self::PortalOut(form, Direction::Down),
            "element under" => element(Place::Under)?,
            "element" => element(Place::Cell)?,
            "element over" => element(Place::Over)?,
            _ => return None,
        })
    }

    pub(crate) fn role_model(self) -> Self {
        match self {
            Self::Piece(Piece::ColorlessRow) => Self::Power(Power::Row),
            Self::Piece(Piece::ColorlessColumn) => Self::Power(Power::Column),
            Self::Piece(Piece::ColorlessPropeller) => Self::Power(Power::Propeller),
            Self::Piece(Piece::ColorlessBomb) => Self::Power(Power::Bomb),
            Self::PortalIn(id, _) => Self::PortalIn(id, Direction::Down),
            Self::PortalOut(id, _) => Self::PortalOut(id, Direction::Down),
            other => other,
        }
    }

    /// A special piece as its colour and its mark.
    pub(crate) fn parts(self) -> Option<[Self; 2]> {
        let (color, power) = match self {
            Self::Piece(Piece::Row(color)) => (color, Power::Row),
            Self::Piece(Piece::Column(color)) => (color, Power::Column),
            Self::Piece(Piece::Bomb(color)) => (color, Power::Bomb),
            Self::Piece(Piece::Propeller(color)) => (color, Power::Propeller),
            _ => return None,
        };
        Some([Self::Piece(Piece::Plain(color)), Self::Power(power)])
    }

    pub(crate) fn shapes(self, theme: Theme) -> Vec<Shape> {
        match self {
            Self::Piece(piece) => piece_shapes(piece),
            Self::Random => {
                let mark = glyphs::question_mark(CENTRE, 0.32, theme.pick(0x8d8778, 0x9aa3b8));
                [disc(CENTRE, 0.34, unknown(theme))].into_iter().chain(mark).collect()
            }
            Self::Obstacle => vec![
                square(0.02, 0.14, theme.stone().darker(0.3)),
                rect([0.02, 0.02], [0.98, 0.86], 0.14, theme.stone()),
                line(&[[0.24, 0.58], [0.56, 0.26]], 0.05, theme.stone().lighter(0.2)),
                line(&[[0.5, 0.62], [0.74, 0.38]], 0.05, theme.stone().lighter(0.2)),
            ],
            Self::Box(layers) => layered_box(layers),
            Self::Spreader => spreader(),
            Self::Jelly(layers) => jelly(layers),
            Self::Lock => lock(),
            Self::Power(Power::Row) => arrows(|point| point),
            Self::Power(Power::Column) => arrows(|[x, y]| [y, x]),
            Self::Power(Power::Propeller) => rotor(Rgba::WHITE, 0.8),
            Self::Element { figure, color, place, size, .. } => {
                let mut shapes = figures::shapes(
                    figure,
                    color.map_or(figures::usual_color(figure), paint),
                    place,
                    size,
                );
                // The colour's own shape tells it without the colour being seen.
                for (size, ink) in [(0.48, Rgba::INK), (0.34, Rgba::WHITE)] {
                    shapes.extend(
                        color.into_iter().flat_map(|color| outline(color, [0.2, 0.8], size, ink)),
                    );
                }
                shapes
            }
            Self::Layers(layers, place) => {
                let corner = match place {
                    Place::Under => [0.18, 0.18],
                    Place::Over => [0.82, 0.18],
                    _ => [0.82, 0.82],
                };
                signs::badge(layers.get().into(), corner, Rgba::INK)
            }
            Self::Countdown(moves) => signs::badge(moves.into(), [0.5, 0.18], Rgba::hex(0xb3261e)),
            Self::Carpet => signs::carpet(),
            Self::Gravity(way) => signs::gravity(way),
            Self::PortalIn(id, way) => signs::portal(id, way, true),
            Self::PortalOut(id, way) => signs::portal(id, way, false),
            Self::UsualSpawner(way) => signs::usual_end(way, false),
            Self::UsualExit(way) => signs::usual_end(way, true),
            Self::Power(_) => {
                vec![ring(CENTRE, 0.41, 0.13, Rgba::INK), ring(CENTRE, 0.41, 0.05, Rgba::WHITE)]
            }
            Self::Spawner(kind) => vec![
                polygon(
                    &[[0.26, 0.0], [0.74, 0.0], [0.74, 0.22], [0.5, 0.34], [0.26, 0.22]],
                    Rgba::hex(0x2f6fdb),
                ),
                glyphs::letter(kind as usize, [0.5, 0.135], 0.16, Rgba::WHITE),
            ],
            Self::Exit => vec![
                rect([0.24, 0.76], [0.76, 1.0], 0.08, Rgba::hex(0x1f8552)),
                line(&[[0.39, 0.83], [0.5, 0.93], [0.61, 0.83]], 0.06, Rgba::WHITE),
            ],
        }
    }

    pub(crate) fn size(self) -> [u8; 2] {
        if let Self::Element { size, .. } = self { size } else { [1, 1] }
    }

    pub(crate) fn swatch(self, theme: Theme) -> Option<(Rgba, f32)> {
        Some(match self {
            Self::Piece(Piece::Ingredient) => (WOOD, 0.8),
            Self::Piece(piece) => (piece.color().map_or(Rgba::INK, paint), 0.8),
            Self::Random => (unknown(theme), 0.7),
            Self::Obstacle => (theme.stone(), 1.0),
            Self::Box(_) => (WOOD, 0.9),
            Self::Spreader => (SLIME, 0.95),
            Self::Jelly(_) => (JELLY.faded(0.6), 1.0),
            Self::Carpet => (Rgba::hex(0x8c2f4f), 1.0),
            Self::Element { figure, place: Place::Cell, .. } => (figures::usual_color(figure), 0.9),
            Self::Element { figure, .. } => (figures::usual_color(figure).faded(0.6), 1.0),
            _ => return None,
        })
    }
}

fn unknown(theme: Theme) -> Rgba {
    theme.pick(0xd5cfc0, 0x414859)
}

/// The colour that pieces of `color` are painted in.
pub fn paint(color: Color) -> Rgba {
    const PAINTS: [u32; 8] =
        [0xec5555, 0xf4c430, 0x4a90f0, 0x4cbb6c, 0xa56be8, 0xf58c36, 0x3cc8d4, 0xf4f4f8];
    Rgba::hex(PAINTS[color as usize])
}

fn piece_shapes(piece: Piece) -> Vec<Shape> {
    let Some(color) = piece.color() else {
        return match piece {
            Piece::Ingredient => acorn(),
            Piece::ColorlessBomb => colorless_bomb(),
            Piece::ColorlessRow => rocket(|point| point),
            Piece::ColorlessColumn => rocket(|[x, y]| [y, x]),
            Piece::ColorlessPropeller => rotor(Rgba::hex(0xffb02e), 1.0),
            Piece::Element(_) => figures::shapes(Figure::Barrel, WOOD, Place::Cell, [1, 1]),
            _ => rainbow(),
        };
    };
    let mut shapes = Vec::new();
    if let Piece::Bomb(_) = piece {
        shapes.push(disc(CENTRE, 0.47, Rgba::INK));
        shapes.push(ring(CENTRE, 0.44, 0.06, paint(color)));
    }
    let size = if matches!(piece, Piece::Bomb(_)) { 0.68 } else { 1.0 };
    shapes.extend(outline(color, [0.5, 0.52], size * 1.06, paint(color).darker(0.35)));
    shapes.extend(outline(color, [0.5, 0.49], size * 0.97, paint(color)));
    shapes.extend(outline(color, [0.5, 0.48], size * 0.48, paint(color).lighter(0.3)));
    shapes.extend(match piece {
        Piece::Row(_) => arrows(|point| point),
        Piece::Column(_) => arrows(|[x, y]| [y, x]),
        Piece::Propeller(_) => rotor(Rgba::WHITE, 0.7),
        _ => Vec::new(),
    });
    shapes
}

/// An arrow that points left and right. `turn` maps each point, and can make it point up and down.
fn arrows(turn: fn(Point) -> Point) -> Vec<Shape> {
    let shaft = [[0.12, 0.5], [0.88, 0.5]].map(turn);
    let heads = [[0.24, 0.1], [0.76, 0.9]]
        .map(|[back, tip]| [[back, 0.36], [tip, 0.5], [back, 0.64]].map(turn));
    let strokes =
        |(width, color)| [&shaft[..], &heads[0], &heads[1]].map(|path| line(path, width, color));
    [(0.15, Rgba::INK), (0.08, Rgba::WHITE)].into_iter().flat_map(strokes).collect()
}

/// The shape by which a colour can be told without seeing the colour.
fn outline(of: Color, centre: Point, size: f32, color: Rgba) -> Vec<Shape> {
    let at = |x: f32, y: f32| [centre[0] + x * size, centre[1] + y * size];
    let bar = |x: f32, y: f32| rect(at(-x, -y), at(x, y), 0.09 * size, color);
    match of {
        Color::Red => vec![disc(centre, 0.36 * size, color)],
        Color::Yellow => {
            let corner = |radius: f32, turns| around(at(0.0, 0.03), radius * size, turns);
            let spike = |index: u8| {
                let turns = f32::from(index) / 5.0;
                let [left, right] = [-0.1, 0.1].map(|side| corner(0.23, turns + side));
                polygon(&[left, corner(0.43, turns), right, corner(-0.1, turns)], color)
            };
            (0..5).map(spike).collect()
        }
        Color::Blue => vec![regular(4, centre, 0.42 * size, color)],
        Color::Green => vec![bar(0.32, 0.32)],
        Color::Purple => vec![regular(6, centre, 0.39 * size, color)],
        Color::Orange => vec![polygon(&[at(0.0, -0.38), at(0.4, 0.32), at(-0.4, 0.32)], color)],
        Color::Cyan => vec![
            polygon(&[at(0.0, -0.42), at(0.23, -0.08), at(-0.23, -0.08)], color),
            disc(at(0.0, 0.09), 0.285 * size, color),
        ],
        Color::White => vec![bar(0.37, 0.15), bar(0.15, 0.37)],
    }
}

fn rainbow() -> Vec<Shape> {
    use Color::{Blue, Green, Orange, Purple, Red, Yellow};
    let dot = |(index, color)| disc(around(CENTRE, 0.25, index as f32 / 6.0), 0.11, paint(color));
    let dots = [Red, Orange, Yellow, Green, Blue, Purple].into_iter().enumerate().map(dot);
    [disc(CENTRE, 0.43, Rgba::INK), disc(CENTRE, 0.1, Rgba::WHITE)]
        .into_iter()
        .chain(dots)
        .collect()
}

/// Three blades round a hub.
fn rotor(color: Rgba, size: f32) -> Vec<Shape> {
    let blade = |index: u8, grown: f32, color| {
        let at = |radius: f32| around(CENTRE, radius * size, f32::from(index) / 3.0 + 0.04);
        [
            line(&[CENTRE, at(0.3)], (0.09 + grown) * size, color),
            line(&[at(0.24), at(0.33)], (0.22 + grown) * size, color),
        ]
    };
    let blades = [(0.07, Rgba::INK), (0.0, color)]
        .into_iter()
        .flat_map(|(grown, color)| (0..3).flat_map(move |index| blade(index, grown, color)));
    blades
        .chain([disc(CENTRE, 0.11 * size, Rgba::INK), disc(CENTRE, 0.05 * size, Rgba::WHITE)])
        .collect()
}

/// A line piece without a colour.
fn rocket(turn: fn(Point) -> Point) -> Vec<Shape> {
    let body = [[0.3, 0.5], [0.7, 0.5]].map(turn);
    [line(&body, 0.52, Rgba::INK), line(&body, 0.42, Rgba::hex(0x8a93a8))]
        .into_iter()
        .chain(arrows(turn))
        .collect()
}

fn colorless_bomb() -> Vec<Shape> {
    vec![
        line(&[[0.62, 0.32], [0.78, 0.16]], 0.1, WOOD),
        disc([0.47, 0.56], 0.36, Rgba::hex(0x8a93a8)),
        disc([0.47, 0.56], 0.33, Rgba::INK),
        disc([0.36, 0.44], 0.07, Rgba::WHITE.faded(0.7)),
        regular(5, [0.81, 0.14], 0.12, paint(Color::Yellow)),
    ]
}

fn acorn() -> Vec<Shape> {
    let (nut, cap) = (Rgba::hex(0xe8bd7e), Rgba::hex(0x8a5a2b));
    vec![
        Shape::Rect {
            min: [0.24, 0.38],
            max: [0.76, 0.88],
            radii: [0.0, 0.0, 0.26, 0.26],
            color: nut,
        },
        line(&[[0.5, 0.24], [0.56, 0.11]], 0.08, cap),
        Shape::Rect {
            min: [0.17, 0.2],
            max: [0.83, 0.47],
            radii: [0.13, 0.13, 0.06, 0.06],
            color: cap,
        },
        line(&[[0.36, 0.56], [0.37, 0.68]], 0.06, nut.lighter(0.5)),
    ]
}

fn spreader() -> Vec<Shape> {
    let bubbles =
        [([0.32, 0.32], 0.13), ([0.68, 0.44], 0.1), ([0.42, 0.68], 0.09), ([0.72, 0.72], 0.05)];
    let bubbles =
        bubbles.into_iter().map(|(centre, radius)| ring(centre, radius, 0.05, SLIME.lighter(0.3)));
    [square(0.01, 0.26, SLIME.darker(0.3)), square(0.06, 0.22, SLIME)]
        .into_iter()
        .chain(bubbles)
        .collect()
}

fn jelly(layers: Layers) -> Vec<Shape> {
    let mut shapes =
        vec![square(0.02, 0.14, JELLY.faded(0.25 + 0.17 * f32::from(layers.get().min(3))))];
    if layers.get() > 1 {
        shapes.push(disc([0.15, 0.15], 0.13, JELLY.darker(0.45)));
        shapes.push(glyphs::digit(layers.get(), [0.15, 0.15], 0.14, Rgba::WHITE));
    }
    shapes
}

fn lock() -> Vec<Shape> {
    let steel = Rgba::hex(0xc9cfdb);
    let bars = [[[0.1, 0.1], [0.9, 0.9]], [[0.9, 0.1], [0.1, 0.9]]];
    let strokes = |(width, color)| bars.map(|bar| line(&bar, width, color));
    let bars = [(0.1, Rgba::INK), (0.055, steel)].into_iter().flat_map(strokes);
    bars.chain([
        disc(CENTRE, 0.12, Rgba::INK),
        disc(CENTRE, 0.095, steel),
        disc(CENTRE, 0.035, Rgba::INK),
    ])
    .collect()
}

fn layered_box(layers: Layers) -> Vec<Shape> {
    let color = WOOD.darker(0.13 * f32::from(layers.get().min(4) - 1));
    vec![
        square(0.04, 0.1, color.darker(0.35)),
        rect([0.04, 0.04], [0.96, 0.88], 0.1, color),
        rect([0.16, 0.15], [0.84, 0.77], 0.04, color.darker(0.22)),
        glyphs::digit(layers.get(), [0.5, 0.46], 0.36, Rgba::WHITE),
    ]
}
