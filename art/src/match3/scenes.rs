use gridwright_rules::Game;
use gridwright_rules::match3::{Draft, Field, Match3, Routes, State, Swap};

use super::Sprite;
use super::board::Board;
use super::motion::Film;
use crate::{Animation, Art, Scene};

fn board<'a>(game: &'a Game<Match3>, state: &State) -> Board<'a> {
    Board::in_play(game.puzzle(), state.field(), state.counts().moves)
}

impl Art for Match3 {
    fn counters(game: &Game<Self>) -> Vec<(String, String)> {
        super::counters::counters(game)
    }

    fn drawing(name: &str, form: u8) -> Option<crate::Sprite> {
        Sprite::drawing(name, form).map(Into::into)
    }

    fn draft_scene(draft: &Draft) -> Scene {
        let draft = &*draft.unfolded();
        let (routes, blocks) = (&Routes::of(draft), &draft.blocks().0);
        let board = Board { draft, routes, blocks, field: Field::of(draft), moves: None };
        let mut scene = board.scene(&[]);
        board.put_usual_ends(&mut scene);
        scene
    }

    fn game_scene(game: &Game<Self>) -> Scene {
        board(game, game.state()).scene(&[])
    }

    fn animate(before: &State, game: &Game<Self>) -> Animation {
        Film::new(board(game, before)).of_events(game.events())
    }

    fn animate_refusal(game: &Game<Self>, swap: Swap) -> Animation {
        Film::new(board(game, game.state())).of_refusal(swap)
    }
}
