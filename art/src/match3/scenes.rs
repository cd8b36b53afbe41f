//! Match-3 boards as scenes.

use gridwright_rules::match3::{Draft, Layers, Match3, Slot, State, Swap, Tile};
use gridwright_rules::{Game, Grid};

use super::Sprite;
use super::motion::Film;
use crate::{Animation, Art, Scene};

impl Art for Match3 {
    fn draft_scene(draft: &Draft) -> Scene {
        let jelly = Grid::from_fn(draft.board.width(), draft.board.height(), |cell| {
            draft.marks(cell).jelly.filter(|_| draft.board[cell].is_ground()).map_or(0, Layers::get)
        });
        let mut scene = scene(&draft.painted(), &jelly);
        for cell in draft.board.find(|&tile| tile == Tile::Random) {
            let marks = draft.marks(cell);
            let sprites = [
                Some(Sprite::Random),
                marks.power.map(Sprite::Power),
                marks.is_locked.then_some(Sprite::Lock),
            ];
            sprites.into_iter().flatten().for_each(|sprite| scene.put(sprite, cell));
        }
        put_doors(&mut scene, draft);
        scene
    }

    fn game_scene(game: &Game<Self>) -> Scene {
        let mut scene = scene(game.state().board(), game.state().jelly());
        put_doors(&mut scene, game.puzzle().draft());
        scene
    }

    fn animate(before: &State, game: &Game<Self>) -> Animation {
        Film::new(game.puzzle().draft(), before).of_events(game.events())
    }

    fn animate_refusal(game: &Game<Self>, swap: Swap) -> Animation {
        Film::new(game.puzzle().draft(), game.state()).of_refusal(swap)
    }
}

pub(super) fn scene(board: &Grid<Slot>, jelly: &Grid<u8>) -> Scene {
    let mut scene = Scene::new(board.width(), board.height());
    for (cell, &slot) in board.iter() {
        scene.put(
            if slot == Slot::Hole { crate::Sprite::Outside } else { crate::Sprite::floor(cell) },
            cell,
        );
        Layers::new(jelly[cell])
            .into_iter()
            .for_each(|layers| scene.put(Sprite::Jelly(layers), cell));
    }
    for (cell, &slot) in board.iter() {
        slot_sprites(slot).for_each(|sprite| scene.put(sprite, cell));
    }
    scene
}

pub(super) fn slot_sprites(slot: Slot) -> impl Iterator<Item = Sprite> {
    let main = match slot {
        Slot::Piece(piece) | Slot::Locked(piece) => Some(Sprite::Piece(piece)),
        Slot::Obstacle => Some(Sprite::Obstacle),
        Slot::Box(layers) => Some(Sprite::Box(layers)),
        Slot::Spreader => Some(Sprite::Spreader),
        _ => None,
    };
    main.into_iter().chain(matches!(slot, Slot::Locked(_)).then_some(Sprite::Lock))
}

/// The spawners and exits that have been painted.
pub(super) fn put_doors(scene: &mut Scene, draft: &Draft) {
    for cell in draft.board.find(|&tile| tile != Tile::Hole) {
        let marks = draft.marks(cell);
        let sprites = [marks.spawner.map(Sprite::Spawner), marks.is_exit.then_some(Sprite::Exit)];
        sprites.into_iter().flatten().for_each(|sprite| scene.put(sprite, cell));
    }
}
