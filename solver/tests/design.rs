//! The design assistants.

use std::collections::HashSet;
use std::num::NonZeroU32;

use gridwright_rules::sokoban::{Sokoban, Tile};
use gridwright_rules::{
    Cell, Draft, Game, Genre, GenreKind, Grid, Likeness, Outcome, Rng, blocks, match3, with_genre,
};
use gridwright_solver::design::{
    Purpose, Recipe, Request, Suggestion, Symmetry, Tuning, generate, suggest, tune,
};
use gridwright_solver::match3::Playtest;
use gridwright_solver::sokoban::measure;
use gridwright_solver::{Bot, Control, Limits, Verdict, solve};

const ROOM: &[&str] =
    &["#########", "#    #  #", "# $$    #", "#  #.#  #", "# @ .   #", "#########"];

fn sokoban(rows: &[&str]) -> Draft {
    Draft::Sokoban(Grid::parse(rows).expect("a board"))
}

fn candy(rows: &[&str], change: impl FnOnce(&mut match3::Draft)) -> match3::Draft {
    let mut draft = match3::Draft::new(Grid::parse(rows).expect("a board"));
    change(&mut draft);
    draft
}

fn pit(rows: &[&str], queue: &str) -> Draft {
    let mut draft = blocks::Draft::new(Grid::parse(rows).expect("a board"));
    (draft.queue, draft.goals.perfect_clear) = (queue.into(), NonZeroU32::new(rows.len() as u32));
    Draft::Blocks(draft)
}

#[track_caller]
fn assert_wins(suggestion: &Suggestion) {
    let Some(moves) = &suggestion.solution else { return assert!(suggestion.figures.is_none()) };
    with_genre!(&suggestion.draft, |draft: G| {
        let mut game = Game::<G>::new(
            G::validate(draft).puzzle.expect("a puzzle"),
            suggestion.seed.unwrap_or(0),
        );
        game.play_text(moves).expect("legal moves");
        assert_eq!(game.outcome(), Outcome::Won);
    });
}

fn suggested(
    draft: &Draft,
    purpose: Purpose,
    change: impl FnOnce(&mut Request),
) -> Vec<Suggestion> {
    let mut request = Request::new(purpose);
    request.time = None;
    change(&mut request);
    let found = suggest(draft, &request, &Control::new(), &|_| {});
    found.iter().for_each(assert_wins);
    found
}

fn changes(draft: &Draft, purpose: Purpose) -> Vec<String> {
    suggested(draft, purpose, |_| {}).pop().map(|best| best.changes).unwrap_or_default()
}

fn made(genre: GenreKind, change: impl FnOnce(&mut Recipe)) -> Vec<Suggestion> {
    let mut recipe = Recipe::new(genre);
    change(&mut recipe);
    let levels = generate(&recipe, &Control::new(), &|_| {});
    levels.iter().for_each(assert_wins);
    levels
}

#[test]
fn a_repair_is_the_smallest_edit() {
    assert_eq!(
        changes(&sokoban(&["########", "#@$ # .#", "########"]), Purpose::Repair),
        ["remove the wall at 4,1"]
    );
    assert_eq!(
        changes(&sokoban(&["######", "#$   #", "#@  .#", "######"]), Purpose::Repair).len(),
        1
    );
    assert_eq!(changes(&pit(&["###....###"], "O"), Purpose::Repair), ["change piece 1, O, to I"]);
    assert_eq!(suggested(&pit(&["###.....##"], "I"), Purpose::Repair, |_| {})[0].cells.len(), 1);
    assert_eq!(changes(&sokoban(ROOM), Purpose::Repair), [""; 0]);
}

#[test]
fn a_match3_repair_gives_a_move_and_feeds_starved_cells() {
    let dead = Draft::Match3(candy(&["ryg", "gbr", "ryb"], |_| {}));
    let [mended] = &suggested(&dead, Purpose::Repair, |_| {})[..] else { panic!() };
    assert!(
        mended.cells.len() == 1 && mended.changes[0].starts_with("make the piece"),
        "{mended:?}"
    );
    let roofed = Draft::Match3(candy(&["?????", "?????", "??#??", "?????", "?????"], |draft| {
        draft.rules.slide = match3::Slide::None
    }));
    assert_eq!(changes(&roofed, Purpose::Repair), ["remove the obstacle at 2,2"]);
    assert_eq!(
        suggested(&roofed, Purpose::Repair, |request| request.pinned = vec![Cell::new(2, 2)])[0]
            .changes,
        ["add a spawner at 2,3"]
    );
}

#[test]
fn repairs_keep_the_boxes_the_pins_and_a_puzzle() {
    let (rng, mut repaired) = (&mut Rng::new(5), 0);
    for _ in 0..60 {
        let mut board = Grid::from_fn(7, 7, |cell| {
            if cell.x % 6 == 0 || cell.y % 6 == 0 || rng.below(7) == 0 {
                Tile::Wall
            } else {
                Tile::Floor
            }
        });
        let mut floor = board.find(|&tile| tile == Tile::Floor);
        rng.shuffle(&mut floor);
        floor
            .iter()
            .zip([Tile::Player, Tile::Box, Tile::Box, Tile::Target, Tile::Target])
            .for_each(|(&cell, tile)| board[cell] = tile);
        let verdict = solve::<Sokoban>(
            &Sokoban::validate(&board).puzzle.unwrap(),
            0,
            &Limits::default(),
            &Control::new(),
        )
        .unwrap()
        .verdict;
        let found = suggested(&Draft::Sokoban(board.clone()), Purpose::Repair, |request| {
            request.pinned = floor[4..8].to_vec()
        });
        assert_eq!(found.is_empty(), matches!(verdict, Verdict::Solvable(_)), "{:?}", board.rows());
        for best in found {
            let Draft::Sokoban(after) = &best.draft else { panic!() };
            let changed: Vec<Cell> =
                board.cells().filter(|&cell| board[cell] != after[cell]).collect();
            assert!(
                changed.iter().all(|cell| best.cells.contains(cell) && !floor[4..8].contains(cell))
            );
            assert_eq!(after.find(|&tile| tile == Tile::Box).len(), 2);
            repaired += 1;
        }
    }
    assert!(repaired > 40, "{repaired}");
}

#[test]
fn simplifying_keeps_what_the_puzzle_needs() {
    let roomy = sokoban(&["#######", "#    *#", "#@$ . #", "#     #", "#######"]);
    assert_eq!(
        suggested(&roomy, Purpose::Simplify, |_| {})[0].draft.rows(),
        ["       ", "###### ", "#@$ .# ", "###### ", "       "]
    );
    assert_eq!(changes(&pit(&["###....###"], "IO"), Purpose::Simplify), ["remove piece 2, O"]);
}

#[test]
fn harder_and_easier_move_the_difficulty_and_the_same_way_on_any_threads() {
    let rows = &[
        "#########",
        "#   #   #",
        "# $   $ #",
        "#. ## # #",
        "#. @$   #",
        "#.  #   #",
        "#########",
    ];
    let draft = sokoban(rows);
    let base = measure(
        &Sokoban::validate(&Grid::parse(rows).unwrap()).puzzle.unwrap(),
        &[],
        &Control::new(),
    )
    .unwrap()
    .difficulty();
    for (purpose, sign) in [(Purpose::Harder, 1.0), (Purpose::Easier, -1.0)] {
        let on = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| suggested(&draft, purpose, |request| request.count = 3))
        };
        let found = on(1);
        assert_eq!(found.len(), 3);
        assert!(
            found.iter().all(|one| (one.figures.as_ref().unwrap().difficulty - base) * sign > 0.0
                && one.cells.len() <= 3)
        );
        assert_eq!(found, on(3));
    }
}

#[test]
fn a_cancelled_search_ends() {
    let (control, mut recipe) = (Control::new(), Recipe::new(GenreKind::Sokoban));
    recipe.count = usize::MAX;
    assert!(!generate(&recipe, &control, &|_| control.cancel()).is_empty());
    assert_eq!(suggest(&sokoban(ROOM), &Request::new(Purpose::Harder), &control, &|_| {}), []);
}

#[test]
fn generated_sokoban_levels_differ_and_are_not_trivial() {
    let levels = made(GenreKind::Sokoban, |recipe| recipe.count = 20);
    let floor = |level: &Suggestion| {
        let Draft::Sokoban(board) = &level.draft else { panic!() };
        let measures =
            measure(&Sokoban::validate(board).puzzle.unwrap(), &[], &Control::new()).unwrap();
        assert!(
            measures.is_optimal
                && measures.pushes >= 8
                && board.find(|&tile| tile == Tile::Box).len() == 3
        );
        Likeness::of_floor(board)
    };
    assert_eq!(levels.iter().map(floor).collect::<HashSet<_>>().len(), 20);
    assert_eq!(made(GenreKind::Sokoban, |recipe| recipe.count = 5), levels[..5]);
    assert_eq!(made(GenreKind::Sokoban, |recipe| recipe.size = [4, 4]), []);
}

#[test]
fn painted_walls_and_pins_stay() {
    let levels = made(GenreKind::Sokoban, |recipe| {
        (recipe.template, recipe.keeps_walls, recipe.pinned, recipe.count) =
            (Some(sokoban(ROOM)), true, vec![Cell::new(4, 3)], 3)
    });
    let walls = |rows: &[String]| rows.concat().replace(|symbol| symbol != '#', " ");
    assert_eq!(levels.len(), 3);
    assert!(
        levels
            .iter()
            .map(|level| level.draft.rows())
            .all(|rows| walls(&rows) == walls(&sokoban(ROOM).rows())
                && rows[3].as_bytes()[4] == b'.')
    );
}

#[test]
fn generated_layouts_are_symmetric_and_puzzles_have_their_pieces() {
    let [layout] = &made(GenreKind::Match3, |recipe| {
        (recipe.symmetry, recipe.difficulty) = (Symmetry::Mirror, 3.0)
    })[..] else {
        panic!()
    };
    assert!(layout.draft.rows().iter().all(|row| row.chars().eq(row.chars().rev())));
    assert!((layout.figures.as_ref().unwrap().wins.unwrap().rate() - 0.7).abs() < 0.07);
    let puzzles = made(GenreKind::Blocks, |recipe| recipe.count = 5);
    assert!(
        puzzles.len() == 5
            && puzzles.iter().all(|puzzle| puzzle.figures.as_ref().unwrap().length.0 == 4)
    );
}

#[test]
fn harder_and_easier_move_the_bots_win_rates_in_a_long_game_the_right_way() {
    let wins = |draft: &Draft| {
        let Draft::Blocks(draft) = draft else { panic!() };
        let puzzle = blocks::Blocks::validate(draft).puzzle.unwrap();
        [Bot::Casual, Bot::Skilled].map(|bot| {
            let mut playtest = gridwright_solver::blocks::Playtest::new(&puzzle, bot, 7000);
            playtest.play(&puzzle, 100, &Control::new());
            playtest.wins.rate()
        })
    };
    for (kind, start) in [(blocks::CurveKind::Linear, 14), (blocks::CurveKind::Guideline, 9)] {
        let mut draft = blocks::Draft::new(Grid::from_fn(0, 0, |_| blocks::Tile::Empty));
        (draft.curve.kind, draft.curve.start) = (kind, Some(start));
        draft.goals.level = NonZeroU32::new(u32::from(start) + 4);
        let draft = Draft::Blocks(draft);
        let before = wins(&draft);
        for (purpose, sign) in [(Purpose::Harder, -1.0), (Purpose::Easier, 1.0)] {
            let all = suggested(&draft, purpose, |request| request.count = 2);
            assert!(!all.is_empty(), "{kind:?} {purpose:?}");
            for suggestion in all {
                let after = wins(&suggestion.draft);
                let gains = [0, 1].map(|bot| sign * (after[bot] - before[bot]));
                assert!(
                    gains[0].max(gains[1]) > 0.04 && gains[0].min(gains[1]) > -0.08,
                    "{:?}: {gains:?}",
                    suggestion.changes
                );
            }
        }
    }
}

#[test]
fn tuning_picks_the_nearest_limit_and_may_scale_the_goals() {
    let draft = candy(&["??????"; 6], |draft| {
        draft.goals.colors = [(match3::Color::Red, NonZeroU32::new(15).unwrap())].into()
    });
    let tuned = |change: fn(&mut Tuning)| {
        let mut tuning = Tuning::new(0.3);
        tuning.bot = Bot::Random;
        change(&mut tuning);
        let tuned = tune(&draft, &tuning, &Control::new()).unwrap();
        assert_wins(&tuned.level);
        let Draft::Match3(draft) = tuned.level.draft else { panic!() };
        (draft.move_limit.unwrap().get(), tuned.is_in_reach, draft)
    };
    let (limit, is_in_reach, draft) = tuned(|_| {});
    let puzzle = match3::Match3::validate(&draft).puzzle.unwrap();
    let mut fresh = Playtest::new(&puzzle, Bot::Random, 777_000);
    fresh.play(&puzzle, 10_000, &Control::new());
    let miss = |limit| (fresh.wins_within(limit).rate() - 0.3).abs();
    assert!(is_in_reach && miss(limit) < miss(limit - 1).min(miss(limit + 1)) + 0.015);
    assert!(!tuned(|tuning| tuning.moves = 25..=35).1);
    assert!(matches!(
        tuned(|tuning| (tuning.moves, tuning.may_scale_goals) = (25..=35, true)),
        (25..=35, true, _)
    ));
}
