//! A worked case of each special, pair and element.

use gridwright_rules::match3::{
    Bombs, Color, Draft, Event, Layer, Lines, Match3, Piece, Slide, Slot, Swap, hint,
};
use gridwright_rules::{Cell, Code, Game, Genre, Grid, Outcome};

/// A level without refills or slides. Each mark is a layer, a cell and a symbol.
fn draft(board: &str, marks: &[(Layer, (u16, u16), char)]) -> Draft {
    let mut draft =
        Draft::new(Grid::parse(&board.split('/').collect::<Vec<_>>()).expect("a board"));
    (draft.rules.refill, draft.rules.slide) = (false, Slide::None);
    for &(layer, (x, y), symbol) in marks {
        let cell = Cell::new(x, y);
        draft.set_marks(cell, layer.marked(draft.marks(cell), symbol).expect("a symbol"));
    }
    draft
}

fn played(draft: &Draft, moves: &str) -> Game<Match3> {
    let mut game = Game::new(Match3::validate(draft).puzzle.expect("a puzzle"), 0);
    game.play_text(moves).expect("legal moves");
    game
}

fn board(game: &Game<Match3>) -> String {
    Match3::rows(game.state()).join("/")
}

fn made(draft: &Draft, swap: &str) -> Vec<((u16, u16), Piece)> {
    let special = |event: &Event| match *event {
        Event::Made { cell, piece } => Some(((cell.x, cell.y), piece)),
        _ => None,
    };
    played(draft, swap).events().iter().filter_map(special).collect()
}

/// The cells that the first wave of a swap clears, as a picture.
fn cleared(draft: &Draft, swap: &str) -> String {
    let game = played(draft, swap);
    let first_wave: Vec<_> =
        game.events().iter().take_while(|event| **event != Event::Settled).collect();
    let symbol = |x, y| {
        if first_wave.contains(&&Event::Cleared { cell: Cell::new(x, y) }) { 'x' } else { '.' }
    };
    let rows =
        (0..draft.board.height()).map(|y| (0..draft.board.width()).map(|x| symbol(x, y)).collect());
    rows.collect::<Vec<String>>().join("/")
}

/// A board without a match or a move.
const CALM: &str = "rybgpr/bgpryb/prybgp/ybgpry/gprybg";

#[test]
fn each_large_match_makes_its_special_at_the_swapped_cell() {
    let mut four = draft("gbrg/rryr", &[]);
    assert_eq!(made(&four, "2,0-2,1"), [((2, 1), Piece::Row(Color::Red))]);
    four.rules.lines = Lines::Across;
    assert_eq!(made(&four, "2,0-2,1"), [((2, 1), Piece::Column(Color::Red))]);
    four.rules.specials = false;
    assert_eq!(made(&four, "2,0-2,1"), []);

    let mut corner = draft("gbrb/bgrg/rryr", &[]);
    assert_eq!(made(&corner, "2,2-3,2"), [((2, 2), Piece::Bomb(Color::Red))]);
    corner.rules.bombs = Bombs::Colorless;
    assert_eq!(made(&corner, "2,2-3,2"), [((2, 2), Piece::ColorlessBomb)]);
    assert_eq!(made(&draft("gbrgb/rryrr", &[]), "2,0-2,1"), [((2, 1), Piece::Rainbow)]);
}

#[test]
fn a_cascade_makes_its_special_in_the_middle_and_scores_double() {
    let level = draft("r.../r.../bbgb/r###/r###", &[]);
    assert_eq!(made(&level, "2,2-3,2"), [((0, 2), Piece::Column(Color::Red))]);
    assert_eq!(played(&level, "2,2-3,2").state().counts().score, 3 * 10 + 4 * 20);
}

#[test]
fn a_matched_special_fires_and_sets_off_others() {
    let level = |marks: &[_]| draft("gbyg/rrbr/ygpy", marks);
    assert_eq!(cleared(&level(&[(Layer::Specials, (0, 1), '-')]), "2,1-3,1"), "..../xxxx/....");
    assert_eq!(cleared(&level(&[(Layer::Specials, (0, 1), '|')]), "2,1-3,1"), "x.../xxx./x...");
    let chain = [(Layer::Specials, (0, 1), 'b'), (Layer::Specials, (1, 0), '-')];
    assert_eq!(cleared(&level(&chain), "2,1-3,1"), "xxxx/xxx./xx..");
}

#[test]
fn each_pair_clears_its_shape() {
    let pair = |a, b| {
        cleared(
            &draft(CALM, &[(Layer::Specials, (2, 2), a), (Layer::Specials, (3, 2), b)]),
            "2,2-3,2",
        )
    };
    assert_eq!(pair('-', '-'), "..x.../..x.../xxxxxx/..x.../..x...");
    assert_eq!(pair('|', 'b'), ".xxx../xxxxxx/xxxxxx/xxxxxx/.xxx..");
    assert_eq!(pair('b', 'b'), "xxxxx./xxxxx./xxxxx./xxxxx./xxxxx.");
}

#[test]
fn a_rainbow_takes_its_partners_colour_and_power() {
    let level = |marks: &[_]| draft("*ryb/ybgy/gyrg", marks);
    assert_eq!(cleared(&level(&[]), "0,0-1,0"), "xx../..../..x.");
    assert_eq!(cleared(&draft("r*yb/ybgy/gyrg", &[]), "0,0-1,0"), "xx../..../..x.");
    assert_eq!(cleared(&level(&[(Layer::Specials, (1, 0), '|')]), "0,0-1,0"), "xxx./x.x./x.x.");
    assert_eq!(cleared(&level(&[(Layer::Specials, (1, 0), 'b')]), "0,0-1,0"), "xx../xxxx/.xxx");
}

#[test]
fn a_rainbow_in_a_blast_takes_the_commonest_colour() {
    let level = draft("*ygy/rrbr/ygyb", &[(Layer::Specials, (0, 1), '|')]);
    assert_eq!(cleared(&level, "2,1-3,1"), "xx.x/xxx./x.x.");
}

#[test]
fn two_rainbows_take_every_piece_and_a_layer_of_everything() {
    let game = played(
        &draft("**yb/2g1y", &[(Layer::Jelly, (0, 1), '2'), (Layer::Locks, (3, 1), 'x')]),
        "0,0-1,0",
    );
    assert_eq!((board(&game).as_str(), game.state().jelly_layers()), ("..../1..y", 1));
}

#[test]
fn a_colourless_bomb_fires_wherever_it_is_swapped_to() {
    let mut level = draft(CALM, &[(Layer::Specials, (2, 2), 'b')]);
    level.rules.bombs = Bombs::Colorless;
    assert_eq!(cleared(&level, "2,2-3,2"), "....../..xxx./..xxx./..xxx./......");
}

#[test]
fn jelly_goes_under_a_cleared_piece_and_a_new_special() {
    let mut level = draft("gbrg/rryr", &[(Layer::Jelly, (0, 1), '1'), (Layer::Jelly, (2, 1), '1')]);
    level.goals.jelly = true;
    assert_eq!(played(&level, "2,0-2,1").outcome(), Outcome::Won);
}

#[test]
fn a_lock_holds_its_piece_until_a_match_frees_it() {
    let level = draft("rrgr/.b#y", &[(Layer::Locks, (0, 0), 'x')]);
    let mut game = played(&level, "");
    assert!(game.play_text("0,0-1,0").is_err());
    game.play_text("2,0-3,0").unwrap();
    assert_eq!((board(&game).as_str(), game.state().counts().pieces), ("...g/rb#y", 2));
}

#[test]
fn an_ingredient_falls_to_an_exit_and_outlasts_blasts() {
    let mut level = draft("i.../rrgr", &[(Layer::Specials, (0, 1), '|')]);
    level.goals.ingredients = 1.try_into().ok();
    assert_eq!(played(&level, "2,1-3,1").outcome(), Outcome::Won);
    level = draft("i.../rrgr", &[(Layer::Specials, (0, 1), '|'), (Layer::Exits, (3, 1), 'x')]);
    assert_eq!(board(&played(&level, "2,1-3,1")), "..../i..g");
}

#[test]
fn a_spreader_grows_unless_one_breaks() {
    assert_eq!(board(&played(&draft("rrgry%", &[]), "2,0-3,0")), "...g%%");
    assert_eq!(board(&played(&draft("%rrgry%", &[]), "3,0-4,0")), "....gy%");
}

#[test]
fn pieces_enter_only_at_painted_spawners_in_their_colours() {
    let mut level = draft("..../..../rrgr", &[(Layer::Spawners, (3, 1), 'B')]);
    level.rules.refill = true;
    level.weights[1].insert(Color::White, 1.try_into().unwrap());
    assert_eq!(board(&played(&level, "")), "..../...w/rrgr");
    assert_eq!(Match3::validate(&level).problems[0].code, Code::NeverFilled);
}

#[test]
fn a_dead_board_is_shuffled_around_its_blockers() {
    let mut level = draft("???/???/?#?", &[]);
    (level.rules.refill, level.colors) = (true, gridwright_rules::match3::ColorCount::new(4));
    let mut game = played(&level, "");
    while game.state().counts().shuffles == 0 {
        game.play(hint(game.state().board()).unwrap()).unwrap();
    }
    assert_eq!(
        (game.outcome(), game.state().board()[Cell::new(1, 2)]),
        (Outcome::Playing, Slot::Obstacle)
    );
}

#[test]
fn a_hint_prefers_five_then_a_crossing_then_four() {
    let shapes = ["gbrgb/rryrr", "gbp##/bgp##/ppyp#", "ywcy#/ccwc#", "oowo#"];
    for (best, expected) in ["2,0-2,1", "2,2-3,2", "2,0-2,1", "2,0-3,0"].into_iter().enumerate() {
        let level = draft(&shapes[best..].join("/#####/"), &[]);
        assert_eq!(hint(&level.painted()), expected.parse::<Swap>().ok());
    }
}

#[test]
fn a_seed_gives_the_same_game_in_every_release() {
    let mut level = draft("?????/?????/??#??/?????/?????", &[]);
    (level.rules.refill, level.rules.slide) = (true, Slide::Shadowed);
    let mut game = played(&level, "");
    let dealt = board(&game);
    (0..30).for_each(|_| game.play(hint(game.state().board()).unwrap()).unwrap());
    assert_eq!(
        (dealt.as_str(), board(&game).as_str(), game.state().counts().score),
        ("pbrpr/yrgyp/yg#bb/gbbpy/ppbpy", "byryg/pbbgy/ry#gp/ygrry/ypgyg", 2640)
    );
}
