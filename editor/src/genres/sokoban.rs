use egui::{Event, Key, Ui};
use gridwright_art::sokoban::Sprite;
use gridwright_rules::sokoban::{Move, Sokoban, Tile};
use gridwright_rules::{Cell, Direction, Game, Grid};

use super::{Editable, Playable, Swatch};
use crate::canvas::Canvas;

#[derive(Clone, Copy)]
pub(crate) enum Brush {
    Wall,
    Floor,
    Box,
    Target,
    Player,
}

pub(super) fn blank() -> Grid<Tile> {
    Grid::from_fn(
        9,
        7,
        |Cell { x, y }| if x % 8 == 0 || y % 6 == 0 { Tile::Wall } else { Tile::Floor },
    )
}

impl Editable for Sokoban {
    type Brush = Brush;

    const ERASER: Brush = Brush::Floor;

    fn palette() -> Vec<Swatch<Brush>> {
        vec![
            Swatch::new(Brush::Wall, "Wall", Sprite::PILLAR),
            Swatch::new(Brush::Floor, "Floor", gridwright_art::Sprite::Floor { odd: true }),
            Swatch::new(Brush::Box, "Box", Sprite::Crate { placed: false }),
            Swatch::new(Brush::Target, "Target", Sprite::Target),
            Swatch::new(Brush::Player, "Player", Sprite::Player(Direction::Down)),
        ]
    }

    fn paint(board: &mut Grid<Tile>, cell: Cell, brush: Brush) {
        board[cell] = match brush {
            Brush::Wall => Tile::Wall,
            Brush::Floor => Tile::Floor,
            Brush::Box => board[cell].with_box(),
            Brush::Target => board[cell].with_target(),
            Brush::Player => {
                for old in board.find(|tile| tile.has_player()) {
                    board[old] = board[old].ground();
                }
                board[cell].with_player()
            }
        };
    }
}

impl Playable for Sokoban {
    type Hand = ();

    const CONTROLS: &'static str = "Walk with the arrow keys or WASD.";

    fn moves(ui: &Ui, _: &Canvas, _: &Game<Self>, (): &mut ()) -> Vec<Move> {
        let direction = |event: &Event| match event {
            Event::Key { key, pressed: true, modifiers, .. } if modifiers.is_none() => match key {
                Key::ArrowLeft | Key::A => Some(Direction::Left),
                Key::ArrowUp | Key::W => Some(Direction::Up),
                Key::ArrowRight | Key::D => Some(Direction::Right),
                Key::ArrowDown | Key::S => Some(Direction::Down),
                _ => None,
            },
            _ => None,
        };
        ui.input(|input| input.events.iter().filter_map(direction).map(Move::from).collect())
    }

    fn counters(game: &Game<Self>) -> Vec<(String, String)> {
        let pushes = game.moves().iter().filter(|step| step.push).count();
        vec![
            ("Moves".into(), game.moves().len().to_string()),
            ("Pushes".into(), pushes.to_string()),
        ]
    }
}
