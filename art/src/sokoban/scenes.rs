use gridwright_rules::sokoban::{Event, Sokoban, State, Tile};
use gridwright_rules::{Cell, Direction, Game, Grid};

use super::Sprite;
use crate::animation::Track;
use crate::{Animation, Art, Item, Scene};

const STEP_SECONDS: f32 = 0.11;

impl Art for Sokoban {
    fn counters(game: &Game<Self>) -> Vec<(String, String)> {
        vec![
            ("Moves".into(), game.moves().len().to_string()),
            ("Pushes".into(), game.moves().iter().filter(|step| step.push).count().to_string()),
        ]
    }

    fn drawing(name: &str, _form: u8) -> Option<crate::Sprite> {
        Sprite::drawing(name).map(Into::into)
    }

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
            // The box or player is the last item that is drawn in its cell.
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

/// The tiles as the table shows them, each then fitted to its surroundings.
fn scene(board: &Grid<Tile>, facing: Direction) -> Scene {
    use crate::Sprite::{Floor, Outside, Sokoban as Own};

    let inside = inside(board);
    let beside = |cell, test: &dyn Fn(Cell) -> bool| {
        Direction::ALL.map(|way| board.neighbour(cell, way).is_some_and(test))
    };
    let mut scene = Scene::of_tiles(board, |sprite, cell| match sprite {
        Floor { .. } if !inside[cell] => Outside,
        Own(Sprite::Wall { .. }) => Own(Sprite::Wall {
            joins: beside(cell, &|next| board[next] == board[cell]),
            on_floor: beside(cell, &|next| inside[next]),
        }),
        Own(Sprite::Crate { .. }) => Own(Sprite::Crate { placed: board[cell].has_target() }),
        Own(Sprite::Player(_)) => Own(Sprite::Player(facing)),
        other => other,
    });
    // What moves is drawn last, so that no neighbour's floor covers it.
    scene
        .items
        .sort_by_key(|item| matches!(item.sprite, Own(Sprite::Crate { .. } | Sprite::Player(_))));
    scene
}

/// The floor cells that walls enclose, or that are connected to a box, a target or the player.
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
