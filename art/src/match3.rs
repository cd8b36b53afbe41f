//! Match-3's tiles. Each colour has a shape of its own, so that none needs colour vision.

use gridwright_rules::match3::{Color, Draft, Layers, Match3, Piece, Slot, Tile};
use gridwright_rules::{Cell, Game};

use crate::shape::{CENTRE, around, disc, line, polygon, rect, regular, ring, square};
use crate::{Art, Point, Rgba, Scene, Shape, Theme, glyphs};

const WOOD: Rgba = Rgba::hex(0xc08a52);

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
}

impl From<Sprite> for crate::Sprite {
    fn from(sprite: Sprite) -> Self {
        Self::Match3(sprite)
    }
}

impl Sprite {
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
        }
    }

    pub(crate) fn swatch(self, theme: Theme) -> Option<(Rgba, f32)> {
        Some(match self {
            Self::Piece(piece) => (piece.color().map_or(Rgba::INK, paint), 0.8),
            Self::Random => (unknown(theme), 0.7),
            Self::Obstacle => (theme.stone(), 1.0),
            Self::Box(_) => (WOOD, 0.9),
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
    let Some(color) = piece.color() else { return rainbow() };
    let mut shapes = Vec::new();
    if let Piece::Bomb(_) = piece {
        shapes.push(disc(CENTRE, 0.47, Rgba::INK));
        shapes.push(ring(CENTRE, 0.44, 0.06, paint(color)));
    }
    let size = if matches!(piece, Piece::Bomb(_)) { 0.68 } else { 1.0 };
    shapes.extend(outline(color, [0.5, 0.52], size * 1.06, paint(color).darker(0.35)));
    shapes.extend(outline(color, [0.5, 0.49], size * 0.97, paint(color)));
    shapes.extend(outline(color, [0.5, 0.48], size * 0.48, paint(color).lighter(0.3)));
    let turn: Option<fn(Point) -> Point> = match piece {
        Piece::Row(_) => Some(|point| point),
        Piece::Column(_) => Some(|[x, y]| [y, x]),
        _ => None,
    };
    if let Some(turn) = turn {
        let shaft = [[0.12, 0.5], [0.88, 0.5]].map(turn);
        let heads = [[0.24, 0.1], [0.76, 0.9]]
            .map(|[back, tip]| [[back, 0.36], [tip, 0.5], [back, 0.64]].map(turn));
        for (width, color) in [(0.15, Rgba::INK), (0.08, Rgba::WHITE)] {
            shapes.extend([&shaft[..], &heads[0], &heads[1]].map(|path| line(path, width, color)));
        }
    }
    shapes
}

/// A colour's own shape.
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

fn layered_box(layers: Layers) -> Vec<Shape> {
    let color = WOOD.darker(0.13 * f32::from(layers.get().min(4) - 1));
    vec![
        square(0.04, 0.1, color.darker(0.35)),
        rect([0.04, 0.04], [0.96, 0.88], 0.1, color),
        rect([0.16, 0.15], [0.84, 0.77], 0.04, color.darker(0.22)),
        glyphs::digit(layers.get(), [0.5, 0.46], 0.36, Rgba::WHITE),
    ]
}

impl Art for Match3 {
    fn draft_scene(draft: &Draft) -> Scene {
        let mut scene = Scene::new(draft.board.width(), draft.board.height());
        for (cell, &tile) in draft.board.iter() {
            put_slot(&mut scene, cell, tile.into());
            if tile == Tile::Random {
                scene.put(Sprite::Random, cell);
            }
        }
        scene
    }

    fn game_scene(game: &Game<Self>) -> Scene {
        let board = game.state().board();
        let mut scene = Scene::new(board.width(), board.height());
        board.iter().for_each(|(cell, &slot)| put_slot(&mut scene, cell, slot));
        scene
    }
}

fn put_slot(scene: &mut Scene, cell: Cell, slot: Slot) {
    let is_hole = slot == Slot::Hole;
    scene.put(if is_hole { crate::Sprite::Outside } else { crate::Sprite::floor(cell) }, cell);
    match slot {
        Slot::Piece(piece) => scene.put(Sprite::Piece(piece), cell),
        Slot::Obstacle => scene.put(Sprite::Obstacle, cell),
        Slot::Box(layers) => scene.put(Sprite::Box(layers), cell),
        _ => {}
    }
}
