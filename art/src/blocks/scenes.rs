//! The well, with the held piece on its left and the next ones on its right.

use gridwright_rules::blocks::{
    Blocks, Draft, Event, Facing, Move, Position, Puzzle, Stack, State,
};
use gridwright_rules::{Cell, Game};

use super::place::{MARGIN, item};
use super::signs;
use super::sprite::{Sprite, TINTS};
use crate::animation::Track;
use crate::{Animation, Art, Flourish, Item, Scene};

const KEY_SECONDS: f32 = 0.05;
const CLEAR_SECONDS: f32 = 0.16;

/// The cells of a game's scene that a piece covers.
pub fn cells(puzzle: &Puzzle, at: Position) -> impl Iterator<Item = Cell> {
    piece_items(puzzle, at).into_iter().map(|item| Cell::new(item.at[0] as u16, item.at[1] as u16))
}

fn piece_items(puzzle: &Puzzle, at: Position) -> [Item; 4] {
    at.cells().map(|cell| item(puzzle, Sprite::Block(at.piece), cell))
}

fn stack_items<'a>(puzzle: &'a Puzzle, stack: &'a Stack) -> impl Iterator<Item = (i8, Item)> + 'a {
    let rows = (0..puzzle.height() as i8 + MARGIN[1] as i8).zip(stack.rows());
    rows.flat_map(move |(y, row)| {
        (0..)
            .zip(row)
            .filter_map(move |(x, &tile)| Some((y, item(puzzle, Sprite::of(tile)?, [x, y]))))
    })
}

/// The empty well, and the pieces beside it.
fn surroundings(puzzle: &Puzzle, state: &State) -> Scene {
    let (width, height) = (puzzle.width() as i8, puzzle.height() as i8);
    let mut scene = Scene::new(width as u16 + 2 * MARGIN[0], height as u16 + MARGIN[1]);
    scene.origin = item(puzzle, Sprite::Limit, [0, puzzle.draft().board.height() as i8 - 1]).at;
    let hue = Sprite::Well(state.rank().level % TINTS.len() as u8);
    scene
        .items
        .extend((0..height).flat_map(|y| (0..width).map(move |x| item(puzzle, hue, [x, y]))));
    let cleared = state.counts().lines + state.counts().painted_lines;
    let limit = puzzle
        .draft()
        .goals
        .perfect_clear
        .and_then(|rows| i8::try_from(rows.get().checked_sub(cleared + 1)?).ok())
        .filter(|&y| y < height);
    scene.items.extend(
        limit
            .into_iter()
            .flat_map(|y| (0..width).map(move |x| item(puzzle, Sprite::Limit, [x, y]))),
    );

    let previews = usize::from(puzzle.draft().rules.previews);
    let spacing = (f32::from(height) / previews.max(1) as f32).min(3.0);
    let next = (0u8..)
        .zip(state.next_pieces(puzzle).take(previews))
        .map(|(index, piece)| (piece, width + 2, f32::from(index) * spacing));
    for (piece, x, down) in state.held().map(|piece| (piece, -4, 0.0)).into_iter().chain(next) {
        let (pivot, scale) =
            (item(puzzle, Sprite::Block(piece), [x, height - 2]), (spacing / 3.0).min(0.8));
        let cell = |[dx, dy]: [i8; 2]| Item {
            at: [pivot.at[0] + f32::from(dx) * scale, pivot.at[1] + down - f32::from(dy) * scale],
            scale,
            ..pivot
        };
        scene.items.extend(piece.cells(Facing::Up).map(cell));
    }
    scene
}

/// The whole game except the falling piece.
fn settled(puzzle: &Puzzle, state: &State) -> Scene {
    let mut scene = surroundings(puzzle, state);
    scene.items.extend(signs::beside(puzzle, state));
    scene.items.extend(stack_items(puzzle, state.stack()).map(|(_, item)| item));
    if let Some(ghost) = state.falling().map(|at| state.stack().landing(at)) {
        scene
            .items
            .extend(ghost.cells().map(|cell| item(puzzle, Sprite::Ghost(ghost.piece), cell)));
    }
    scene
}

impl Art for Blocks {
    fn counters(game: &Game<Self>) -> Vec<(String, String)> {
        super::counters::counters(game)
    }

    fn drawing(name: &str, form: u8) -> Option<crate::Sprite> {
        Sprite::drawing(name, form).map(Into::into)
    }

    fn draft_scene(draft: &Draft) -> Scene {
        let board = &draft.board;
        let mut scene = Scene::of_tiles(draft, |sprite, _| sprite);
        let limit = draft
            .goals
            .perfect_clear
            .and_then(|rows| board.height().checked_sub(rows.get().try_into().ok()?));
        limit.into_iter().for_each(|y| {
            (0..board.width()).for_each(|x| scene.put(Sprite::Limit, Cell::new(x, y)))
        });
        scene
    }

    fn game_scene(game: &Game<Self>) -> Scene {
        let mut scene = settled(game.puzzle(), game.state());
        scene.items.extend(
            game.state().falling().into_iter().flat_map(|at| piece_items(game.puzzle(), at)),
        );
        scene
    }

    fn flourish(game: &Game<Self>) -> Option<Flourish> {
        let is_promoted = game.events().iter().any(|event| matches!(event, Event::Promoted(_)));
        is_promoted.then(|| signs::level_up(game.puzzle(), game.state().rank().level))
    }

    fn animate(before: &State, game: &Game<Self>) -> Animation {
        let (puzzle, mut animation, mut stack) =
            (game.puzzle(), Animation::default(), before.stack().clone());
        let unseen = Item { opacity: 0.0, ..item(puzzle, Sprite::Limit, [0, 0]) };
        let pause = |seconds| vec![Track::between(unseen, unseen, seconds)];
        let glide = |from, to| {
            piece_items(puzzle, from)
                .into_iter()
                .zip(piece_items(puzzle, to))
                .map(|(from, to)| Track::between(from, to, KEY_SECONDS))
                .collect()
        };
        // A wait needs no animation, since it lasts as long as it says.
        let from = before.falling().filter(|_| !matches!(game.moves().last(), Some(Move::Wait(_))));
        match (from, game.events().first()) {
            (Some(from), Some(&Event::Moved(to))) => {
                animation.add(settled(puzzle, game.state()), glide(from, to), None)
            }
            (Some(from), Some(&Event::Locked(to))) => {
                animation.add(settled(puzzle, before), glide(from, to), None)
            }
            (Some(_), None) => animation.add(Self::game_scene(game), pause(KEY_SECONDS), None),
            _ => {}
        }
        for event in game.events() {
            match *event {
                Event::Locked(at) => stack.put(at),
                Event::Cleared(rows) => {
                    let clear = |(y, item): (i8, Item)| {
                        let mut track = Track(vec![(0.0, item)]);
                        if rows >> y & 1 == 1 {
                            track.then(0.0, CLEAR_SECONDS, |item| Item {
                                scale: 0.2,
                                opacity: 0.0,
                                ..item
                            });
                        } else {
                            let fall = (rows & ((1 << y) - 1)).count_ones() as f32;
                            track.then(CLEAR_SECONDS, CLEAR_SECONDS / 2.0, |item| Item {
                                at: [item.at[0], item.at[1] + fall],
                                ..item
                            });
                        }
                        track
                    };
                    let mut still = surroundings(puzzle, before);
                    still.items.extend(signs::beside(puzzle, game.state()));
                    animation.add(still, stack_items(puzzle, &stack).map(clear).collect(), None);
                    stack.clear();
                }
                _ => {}
            }
        }
        animation
    }
}
