//! Sokoban's tiles.

use gridwright_rules::sokoban::{Event, Sokoban, State, Tile};
use gridwright_rules::{Cell, Direction, Game, Grid};

use crate::animation::Track;
use crate::shape::{CENTRE, disc, line, rect, ring, square};
use crate::{Animation, Art, Item, Rgba, Scene, Shape, Theme};

const STEP_SECONDS: f32 = 0.11;
const CRATE: Rgba = Rgba::hex(0xe09f4a);
const PLACED: Rgba = Rgba::hex(0x4cb782);
const PLAYER: Rgba = Rgba::hex(0x4f8ff7);

/// Something of a Sokoban level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sprite {
    /// A wall.
    Wall {
        /// Whether it runs on in each of [`Direction::ALL`].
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

impl From<Sprite> for crate::Sprite {
    fn from(sprite: Sprite) -> Self {
        Self::Sokoban(sprite)
    }
}

impl Sprite {
    /// A wall that stands alone.
    pub const PILLAR: Self = Self::Wall { joins: [false; 4], on_floor: [false; 4] };

    pub(crate) fn shapes(self, theme: Theme) -> Vec<Shape> {
        match self {
            Self::Wall { joins, on_floor } => wall(joins, on_floor, theme),
            Self::Target => vec![
                square(0.06, 0.16, PLACED.faded(0.22)),
                ring(CENTRE, 0.2, 0.07, PLACED),
                disc(CENTRE, 0.07, PLACED),
            ],
            Self::Crate { placed } => wooden_crate(placed),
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

fn wooden_crate(placed: bool) -> Vec<Shape> {
    let color = if placed { PLACED } else { CRATE };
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

fn player(facing: Direction) -> Vec<Shape> {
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

impl Art for Sokoban {
    fn draft_scene(board: &Grid<Tile>) -> Scene {
        scene(board, Direction::Down)
    }

    fn game_scene(game: &Game<Self>) -> Scene {
        let facing = game.moves().last().map_or(Direction::Down, |step| step.direction);
        scene(game.state().board(), facing)
    }

    fn animate(_: &State, game: &Game<Self>) -> Animation {
        let (mut still, mut tracks) = (Self::game_scene(game), Vec::new());
        for event in game.events() {
            let (Event::Walked { from, to } | Event::Pushed { from, to }) = *event else {
                continue;
            };
            // What stands in a cell is its last item.
            if let Some(index) =
                still.items.iter().rposition(|item| *item == Item::new(item.sprite, to))
            {
                let item = still.items.remove(index);
                tracks.push(Track::between(Item::new(item.sprite, from), item, STEP_SECONDS));
            }
        }
        let mut animation = Animation::default();
        animation.add(still, tracks, None);
        animation
    }
}

fn scene(board: &Grid<Tile>, facing: Direction) -> Scene {
    let inside = inside(board);
    let mut scene = Scene::new(board.width(), board.height());
    for (cell, &tile) in board.iter() {
        if tile == Tile::Wall {
            let is_wall = |way| board.neighbour(cell, way).is_some_and(|at| board[at] == tile);
            let is_floor = |way| board.neighbour(cell, way).is_some_and(|at| inside[at]);
            let joins = Direction::ALL.map(is_wall);
            scene.put(Sprite::Wall { joins, on_floor: Direction::ALL.map(is_floor) }, cell);
        } else if inside[cell] {
            scene.put(crate::Sprite::floor(cell), cell);
        } else {
            scene.put(crate::Sprite::Outside, cell);
        }
        if tile.has_target() {
            scene.put(Sprite::Target, cell);
        }
    }
    for (cell, tile) in board.iter() {
        if tile.has_box() {
            scene.put(Sprite::Crate { placed: tile.has_target() }, cell);
        } else if tile.has_player() {
            scene.put(Sprite::Player(facing), cell);
        }
    }
    scene
}

/// The floor that walls enclose, or that has something on it.
fn inside(board: &Grid<Tile>) -> Grid<bool> {
    let is_open = |tile: &Tile| *tile != Tile::Wall;
    let is_edge = |&cell: &Cell| board.neighbours(cell).count() < 4;
    let outdoors = board.regions(board.cells().filter(is_edge), is_open);
    let used = board.regions(board.find(|&tile| tile != Tile::Floor), is_open);
    Grid::from_fn(board.width(), board.height(), |cell| {
        is_open(&board[cell]) && (used[cell] || !outdoors[cell])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floor_beyond_the_walls_is_not_drawn_as_floor() {
        let board = Grid::parse(&["  ###", "  #@#", "  ###"]).unwrap();
        assert_eq!(inside(&board).find(|&inside| inside), [Cell::new(3, 1)]);
    }

    #[test]
    fn walls_join_their_neighbours() {
        let scene = Sokoban::draft_scene(&Grid::parse(&["##", "#@"]).unwrap());
        let corner = Sprite::Wall { joins: [false, false, true, true], on_floor: [false; 4] };
        assert_eq!(scene.items[0].sprite, corner.into());
    }
}
