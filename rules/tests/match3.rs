//! Worked cases of the match-3 rules.

use gridwright_rules::match3::{Color, DeadBoard, Draft, Match3, Slide, legal_swaps};
use gridwright_rules::{Code, Game, Genre, Grid, Outcome};

fn draft(board: &str) -> Draft {
    Draft::new(Grid::parse(&board.split('/').collect::<Vec<_>>()).expect("a board"))
}

fn start(draft: &Draft, seed: u64) -> Game<Match3> {
    Game::new(Match3::validate(draft).puzzle.expect("a puzzle"), seed)
}

/// A game in which nothing is left to chance.
fn fixed(board: &str) -> Game<Match3> {
    let mut draft = draft(board);
    (draft.rules.refill, draft.rules.dead_board) = (false, DeadBoard::Lose);
    start(&draft, 0)
}

fn board(game: &Game<Match3>) -> String {
    Match3::rows(game.state()).join("/")
}

#[test]
fn a_swap_without_a_match_costs_no_move() {
    let mut game = fixed("rrgr/#1-b");
    for swap in ["0,0-1,0", "1,0-2,0", "0,0-0,1", "1,0-1,1", "2,0-2,1", "3,0-4,0"] {
        assert!(game.play_text(swap).is_err(), "{swap}");
    }
    assert_eq!((board(&game).as_str(), game.moves().len()), ("rrgr/#1-b", 0));
}

#[test]
fn only_the_run_clears_and_boxes_beside_it_crack_once() {
    let mut game = fixed("rrgr/r212");
    game.play_text("2,0-3,0").unwrap();
    assert_eq!(board(&game), "...g/r1.2");
    assert_eq!(game.state().counts().colors[Color::Red as usize], 3);
}

#[test]
fn pieces_fall_past_holes_and_stop_on_obstacles() {
    assert_eq!(board(&fixed("r-g/--#/.--")), ".-g/--#/r--");
}

#[test]
fn the_slide_rule_decides_which_cells_fill() {
    let empty_cells = |text, slide| {
        let mut draft = draft(text);
        draft.rules.slide = slide;
        board(&start(&draft, 1)).matches('.').count()
    };
    assert_eq!(empty_cells(".#../#.../....", Slide::Shadowed), 0);
    assert_eq!(empty_cells(".#../#.../....", Slide::None), 3);
    assert_eq!(empty_cells("...../.###./...../...../.....", Slide::BesideObstacle), 3);
}

#[test]
fn a_deal_has_a_move_and_no_match_and_belongs_to_its_seed() {
    let draft = draft("????/????/????");
    for seed in 0..200 {
        let game = start(&draft, seed);
        assert_eq!(board(&game), board(&start(&draft, seed)));
        assert!(legal_swaps(game.state().board()).next().is_some());
        let repainted = Match3::validate(&self::draft(&board(&game)));
        assert_eq!(repainted.problems, []);
    }
    assert_ne!(board(&start(&draft, 0)), board(&start(&draft, 1)));
}

#[test]
fn a_painted_match_warns_and_clears_without_scoring() {
    assert_eq!(Match3::validate(&draft("rrr/gbg/bgb")).problems[0].code, Code::StartsWithMatch);
    let game = fixed("rrr/gbg/bgb");
    assert_eq!((board(&game).as_str(), game.state().counts().score), (".../gbg/bgb", 0));
}

#[test]
fn a_board_with_no_room_for_a_match_is_invalid() {
    assert_eq!(Match3::validate(&draft("??/??")).problems[0].code, Code::CannotDeal);
}

#[test]
fn the_move_limit_ends_a_game() {
    let mut draft = draft("??????/??????/??????/??????");
    draft.move_limit = 1.try_into().ok();
    let mut game = start(&draft, 0);
    let swap = legal_swaps(game.state().board()).next().unwrap();
    game.play(swap).unwrap();
    assert_eq!(game.outcome(), Outcome::Lost);
}
