//! The rules of falling blocks.

use std::collections::HashSet;
use std::num::NonZeroU32;
use std::time::Duration;

use gridwright_rules::blocks::*;
use gridwright_rules::{Code, Game, Genre, Grid, Outcome, Rng};

fn draft(rows: &[&str], queue: &str, change: impl FnOnce(&mut Draft)) -> Draft {
    let mut draft = Draft::new(Grid::parse(rows).expect("a board"));
    draft.queue = queue.into();
    change(&mut draft);
    draft
}

fn played(draft: &Draft, moves: &str) -> Game<Blocks> {
    let mut game = Game::new(Blocks::validate(draft).puzzle.expect("a puzzle"), 0);
    game.play_text(moves).expect("legal moves");
    game
}

fn bottom(game: &Game<Blocks>, rows: usize) -> Vec<String> {
    let all = Blocks::rows(game.state());
    all[all.len() - rows..].to_vec()
}

fn decimal(value: f64) -> Decimal {
    Decimal::new(value).expect("in range")
}

#[test]
fn pieces_appear_centred_and_rounded_left_with_their_flat_side_down() {
    let game = played(&draft(&[], "IOT", |_| {}), "drop drop drop");
    assert_eq!(
        bottom(&game, 5),
        ["....T.....", "...TTT....", "....OO....", "....OO....", "...IIII..."]
    );
    assert_eq!(game.state().loss(), Some(Loss::OutOfPieces));
}

#[test]
fn the_kicks_are_those_of_srs() {
    let from_first = |piece: Piece, from, to| {
        let kicks = piece.kicks(from, to);
        kicks.map(|[x, y]| [x - kicks[0][0], y - kicks[0][1]])
    };
    assert_eq!(
        from_first(Piece::T, Facing::Up, Facing::Right),
        [[0, 0], [-1, 0], [-1, 1], [0, -2], [-1, -2]]
    );
    assert_eq!(
        from_first(Piece::I, Facing::Up, Facing::Right),
        [[0, 0], [-2, 0], [1, 0], [-2, -1], [1, 2]]
    );
    assert_eq!(
        from_first(Piece::I, Facing::Right, Facing::Down),
        [[0, 0], [-1, 0], [2, 0], [-1, 2], [2, -1]]
    );
}

#[test]
fn a_spin_needs_a_soft_drop() {
    let mut spin = draft(&["####......", "###...####", "####.#####"], "T", |draft| {
        draft.goals.lines = NonZeroU32::new(2)
    });
    assert_eq!(played(&spin, "cw sink cw drop").outcome(), Outcome::Won);
    spin.rules.drop = Descent::Hard;
    assert!(played(&spin, "cw sink").play(Move::Clockwise).is_err());
}

#[test]
fn hold_works_once_a_piece_and_its_piece_comes_last() {
    let mut game = played(&draft(&[], "IO", |_| {}), "hold");
    assert!(game.play(Move::Hold).is_err());
    game.play_text("drop drop").unwrap();
    assert_eq!(bottom(&game, 3), ["...IIII...", "....OO....", "....OO...."]);
}

#[test]
fn painted_full_rows_count_toward_a_perfect_clear() {
    let clear = |rows| {
        draft(&["###....###", "##########"], "I", |draft| {
            draft.goals.perfect_clear = NonZeroU32::new(rows)
        })
    };
    assert_eq!(played(&clear(2), "drop").outcome(), Outcome::Won);
    assert_eq!(played(&clear(1), "").state().loss(), Some(Loss::TooHigh));
}

#[test]
fn a_game_is_lost_at_the_top() {
    let low = |queue| draft(&[], queue, |draft| draft.height = NonZeroU32::new(4));
    assert_eq!(played(&low("OOOO"), "drop drop drop").state().loss(), Some(Loss::ToppedOut));
    assert_eq!(played(&low("IOOT"), "drop drop drop").state().loss(), Some(Loss::ToppedOut));
}

#[test]
fn seeds_in_a_row_deal_each_queue_once() {
    for (text, ways) in [("I,*p4", 840), ("[SZ], [^T]p2 *", 420), ("tio", 1), ("[JLO]!", 6)] {
        let queue: Queue = text.parse().unwrap();
        let dealt: HashSet<Vec<Piece>> =
            (9..9 + ways).map(|seed| queue.pieces(seed).collect()).collect();
        assert_eq!((queue.ways(99), dealt.len() as u64), (Some(ways), ways), "{text}");
    }
    let bags: Vec<Piece> = Queue::bag().pieces(3).take(700).collect();
    assert!(bags.chunks(7).all(|bag| HashSet::<&Piece>::from_iter(bag).len() == 7));
    for text in ["", "TX", "*p8", "[SZ", "[]", "*p", "*p0"] {
        let problems = Blocks::validate(&draft(&[], text, |_| {})).problems;
        assert_eq!(
            problems.iter().map(|problem| problem.code).collect::<Vec<_>>(),
            [Code::BadValue],
            "{text}"
        );
    }
}

#[test]
fn what_a_seed_deals_never_changes() {
    let dealt: String = Queue::bag().pieces(1).take(35).map(Piece::letter).collect();
    assert_eq!(dealt, "TOILZSJSITLOZJISOZLJTJTSIOZLOLTZJIS");
}

#[test]
fn curves_give_their_published_speeds() {
    let falls = |kind, levels: [u8; 4]| {
        let mut curve = Curve::default();
        (curve.kind, curve.points) = (kind, [(2, decimal(1.0)), (6, decimal(0.2))].into());
        levels.map(|level| curve.pace(level).fall.as_micros())
    };
    assert_eq!(falls(CurveKind::Linear, [1, 2, 19, 50]), [1_000_000, 950_000, 100_000, 100_000]);
    assert_eq!(falls(CurveKind::Guideline, [2, 10, 20, 30]), [793_000, 64_152, 455, 455]);
    assert_eq!(falls(CurveKind::Classic, [0, 9, 28, 29]), [798_685, 99_836, 33_279, 16_639]);
    assert_eq!(falls(CurveKind::Power, [1, 2, 4, 20]), [1_000_000, 500_000, 250_000, 100_000]);
    assert_eq!(falls(CurveKind::Points, [1, 3, 6, 9]), [1_000_000, 668_740, 200_000, 200_000]);
}

#[test]
fn a_piece_falls_rests_and_locks_and_moving_it_buys_a_little_time() {
    let level = draft(&[], "OO", |draft| draft.curve.lock_resets = Some(1));
    let pieces = |moves| played(&level, moves).state().counts().pieces;
    assert_eq!(bottom(&played(&level, "20000ms"), 2), ["....oo...."; 2]);
    assert_eq!((pieces("20499ms"), pieces("20500ms")), (0, 1));
    assert_eq!(
        (pieces("sink 400ms left 400ms"), pieces("sink 400ms left 400ms left 100ms")),
        (0, 1)
    );
}

#[test]
fn levels_follow_lines_or_time_and_garbage_rises_when_a_piece_locks() {
    let by_lines = |surplus| {
        let level = draft(&["#####.####"; 4], "II", |draft| {
            (draft.curve.advance, draft.curve.growth, draft.curve.surplus) =
                (Advance::Lines(NonZeroU32::MIN), decimal(2.0), surplus)
        });
        played(&level, "cw drop").state().rank().level
    };
    assert_eq!((by_lines(Surplus::Keep), by_lines(Surplus::Drop)), (3, 2));
    let timed = draft(&[], "bag", |draft| {
        (draft.curve.advance, draft.curve.garbage) =
            (Advance::Seconds(decimal(2.0)), [(2, decimal(1.0))].into());
        draft.goals.level = NonZeroU32::new(4);
    });
    let risen = |moves| Blocks::rows(played(&timed, moves).state()).concat().matches('#').count();
    assert_eq!((risen("2999ms drop"), risen("4000ms"), risen("4000ms drop")), (0, 0, 18));
    assert_eq!(played(&timed, "6000ms").outcome(), Outcome::Won);
}

#[test]
fn a_game_played_frame_by_frame_replays_the_same() {
    let level = draft(&[], "bag", |draft| {
        (draft.curve.kind, draft.curve.advance) =
            (CurveKind::Guideline, Advance::Seconds(decimal(0.7)));
        draft.curve.garbage = [(3, decimal(2.0)), (9, decimal(0.3))].into();
    });
    for seed in 0..20 {
        let (mut game, mut rng, mut frames) = (played(&level, ""), Rng::new(seed), 0);
        while game.outcome() == Outcome::Playing {
            game.wait(Duration::from_millis(rng.below(30) as u64));
            let keys = [Move::Left, Move::Right, Move::Clockwise, Move::Hold, Move::Down];
            keys.get(rng.below(40)).map(|&key| game.play(key));
            frames += 1;
        }
        assert!(game.moves().len() < frames, "idle frames are joined");
        assert_eq!(played(&level, &game.moves_text()).state(), game.state());
    }
}
