//! Blocks levels in packs, and as fumen.

use std::num::NonZeroU32;
use std::process::Command;

use gridwright_formats::{Format, Level, Pack};
use gridwright_rules::blocks::{self, Advance, Blocks, CurveKind, Decimal, Move, Piece, Tile};
use gridwright_rules::{Code, Draft, Game, Genre, Grid, Outcome, Rng};
use serde_json::{Value, json};

const TITLE: &str = "100% \"ёж\" 🧱 <b>\n#1";

fn parsed(text: &str, format: Format) -> Vec<Level> {
    Pack::parse(text, format).expect(text).levels
}

fn written(levels: &[Level], format: Format) -> String {
    let mut pack = Pack::default();
    pack.levels = levels.to_vec();
    pack.write(format).text
}

fn well(rng: &mut Rng) -> blocks::Draft {
    let tile = |cell: gridwright_rules::Cell| match rng.below(10) {
        _ if cell.y == 0 && cell.x == 0 => Tile::Garbage,
        _ if cell.x == 5 => Tile::Empty,
        kind @ 0..7 => Tile::Block(Piece::ALL[kind]),
        _ => Tile::Garbage,
    };
    blocks::Draft::new(Grid::from_fn(10, 4, tile))
}

/// A level whose solution drops six pieces anywhere, and the rows that it ends with.
fn played(seed: u64) -> (Level, Vec<String>) {
    let rng = &mut Rng::new(seed);
    let mut draft = well(rng);
    draft.queue = (0..7).map(|_| Piece::ALL[rng.below(7)].letter()).collect();
    draft.goals.survive = NonZeroU32::new(6);
    let mut game = Game::<Blocks>::new(Blocks::validate(&draft).puzzle.expect("a puzzle"), 0);
    while game.outcome() == Outcome::Playing {
        let keys = [
            Move::Left,
            Move::Left,
            Move::Right,
            Move::Right,
            Move::Clockwise,
            Move::Anticlockwise,
            Move::Hold,
            Move::Drop,
        ];
        let _ = game.play(keys[rng.below(keys.len())]);
    }
    let mut level = Level::new("1", Draft::Blocks(draft));
    (level.title, level.solution) = (Some(TITLE.into()), Some(game.moves_text()));
    (level, Blocks::rows(game.state()))
}

fn blocks_of(level: &Level) -> &blocks::Draft {
    let Some(Draft::Blocks(draft)) = &level.draft else { panic!("{level:?}") };
    draft
}

#[test]
fn any_change_to_a_level_survives_a_pack_and_a_map() {
    let (rng, mut pack) = (
        &mut Rng::new(1),
        Pack::parse(
            "[[level]]\ngenre = 'blocks'\nboard = []\ncurve.points = [[1, 1]]",
            Format::Toml,
        )
        .unwrap(),
    );
    for _ in 0..200 {
        let mut draft = well(rng);
        let mut count = || NonZeroU32::new(rng.below(3) as u32);
        (
            draft.height,
            draft.goals.lines,
            draft.goals.level,
            draft.goals.survive,
            draft.goals.perfect_clear,
        ) = (count(), count(), count(), count(), count());
        draft.curve.advance =
            count().map_or(Advance::Seconds(Decimal::new(2.5).unwrap()), Advance::Lines);
        (draft.curve.kind, draft.rules.hold, draft.rules.previews) =
            (CurveKind::ALL[rng.below(5)], rng.below(2) == 0, rng.below(8) as u8);
        for points in
            [&mut draft.curve.points, &mut draft.curve.garbage, &mut draft.curve.lock_delay]
        {
            *points = (0..rng.below(3))
                .map(|_| (rng.below(3) as u8, Decimal::new(rng.below(999) as f64 / 70.0).unwrap()))
                .collect();
        }
        if rng.below(2) == 0 {
            draft
                .goals
                .counts()
                .into_iter()
                .for_each(|(_, own)| *own = NonZeroU32::new(rng.below(3) as u32));
            draft.goals.seconds = Decimal::new(1.5).filter(|_| rng.below(2) == 0);
            (draft.rules.kicks, draft.rules.half_turns) =
                (blocks::Kicks::ALL[rng.below(3)], rng.below(2) == 0);
            draft.curve.adapt = (rng.below(4) > 0).then(blocks::Adaptation::default);
            for (_, own, _) in draft.curve.adapt.iter_mut().flat_map(|own| own.fields()) {
                *own += u16::from(rng.below(8) == 0);
            }
            draft.curve.bursts = (0..rng.below(3))
                .filter_map(|rows| blocks::Burst::new(2.5, 1 + rows as u8))
                .collect();
            draft.curve.burst_warning = Decimal::new(rng.below(4) as f64).unwrap();
        }
        pack.levels[0].draft = Some(Draft::Blocks(draft));
        assert_eq!(parsed(&pack.write(Format::Tmx).text, Format::Tmx), pack.levels);
        let saved = Pack::parse(&pack.write(Format::Toml).text, Format::Toml).unwrap();
        assert_eq!(saved.levels, pack.levels);
        pack = saved;
    }
}

#[test]
fn the_keys_of_format_two_open_whole_and_only_they_need_it() {
    let text = include_str!("samples/format-2-blocks.toml");
    let pack = Pack::parse(text, Format::Toml).unwrap();
    assert_eq!(pack.write(Format::Toml).text, text);
    for level in &pack.levels {
        assert!(
            level.problems().is_empty()
                && level.any_draft().unwrap().is_won_by(0, level.solution.as_ref().unwrap()),
            "{}",
            level.id
        );
    }
    let format = |keys: &str| {
        let level =
            &parsed(&format!("[[level]]\ngenre = 'blocks'\nboard = []\n{keys}"), Format::Toml)[0];
        written(&[Level::new("1", Draft::Blocks(blocks_of(level).clone()))], Format::Toml)
            .starts_with("format = 2")
    };
    let later = [
        "goals.t_spin_triples = 1",
        "goals.score = 5",
        "rules.kicks = 'srs+'",
        "rules.half_turns = true",
        "curve.adapt = true",
        "curve.bursts = [[1, 1]]",
    ];
    assert!(
        later.into_iter().all(format)
            && !format("goals.lines = 2\nrules.kicks = 'none'\nscore = 100")
    );
}

#[test]
fn wrong_keys_are_errors_on_their_line() {
    for key in [
        "curve = { lines = 5, seconds = 9 }",
        "curve.points = [[1, 1], [1, 2]]",
        "curve.base = -1",
        "rules.drop = 'sonic'",
        "goals.line = 3",
    ] {
        let levels =
            parsed(&format!("[[level]]\ngenre = 'blocks'\nboard = []\n{key}"), Format::Toml);
        let [problem] = levels[0].problems() else { panic!("{key}") };
        assert!(
            matches!(problem.code, Code::BadValue | Code::UnknownRule) && problem.line == Some(4),
            "{key}"
        );
    }
}

#[test]
fn a_fumen_keeps_the_board_the_title_the_queue_and_the_placements() {
    for seed in 0..100 {
        let (level, _) = played(seed);
        let text = written(std::slice::from_ref(&level), Format::Fumen);
        let [read] = &parsed(&text, Format::Fumen)[..] else { panic!("{text}") };
        let (old, new) = (blocks_of(&level), blocks_of(read));
        assert_eq!((&new.board, &new.queue, &read.title), (&old.board, &old.queue, &level.title));
        let mut game = Game::<Blocks>::new(Blocks::validate(new).puzzle.unwrap(), 0);
        game.play_text(read.solution.as_ref().unwrap()).unwrap();
        assert_eq!(game.outcome(), Outcome::Won);
    }
}

#[test]
fn a_fumen_is_found_in_a_link_and_across_lines() {
    let plain = written(&[played(1).0], Format::Fumen);
    let data = plain.trim().strip_prefix("v115@").unwrap();
    for text in [
        format!("try (https://example.org/fumen/?m115@{data})."),
        format!(
            "https://example.org/#?d=v115%40{}&lng=en",
            data.replace('+', "%2B").replace('/', "%2F")
        ),
        format!("d115@{}?\r\n  {}", &data[..20], &data[20..]),
    ] {
        assert_eq!(parsed(&text, Format::of_text(&text)), parsed(&plain, Format::Fumen), "{text}");
    }
}

#[test]
fn a_mistyped_fumen_is_an_error_or_another_level() {
    for (text, cause) in [
        ("v115@vhCUSJzHJGDJ", "outside the field"),
        ("v115@vhAAg", "ends too soon"),
        ("v115@vh!", "'!'"),
        ("v110@7eAA4G", "version 110"),
    ] {
        assert!(Pack::parse(text, Format::Fumen).unwrap_err().cause.contains(cause), "{text}");
    }
    let (text, rng) = (written(&[played(2).0], Format::Fumen), &mut Rng::new(2));
    let is_refused = |_: &usize| {
        let (mut typed, at) = (text.clone(), 5 + rng.below(text.len() - 6));
        typed.replace_range(at..=at, ["", "A", "z", "/", "9x"][rng.below(5)]);
        Pack::parse(&typed, Format::Fumen).is_err()
    };
    assert!((0..2000).filter(is_refused).count() > 1000);
}

#[test]
#[ignore = "needs node, with tetris-fumen on NODE_PATH"]
fn fumen_agrees_with_the_reference_in_both_directions() {
    // It reads ours, plays the last piece to show the end, and writes the pages again its own way.
    const SCRIPT: &str = "const { decoder, encoder } = require('tetris-fumen');
        console.log(JSON.stringify(process.argv.slice(1).map(text => {
            const pages = decoder.decode(text), last = pages[pages.length - 1], end = last.field;
            end.fill(last.operation, true); end.clearLine();
            const rows = field => field.str({ garbage: false }).replace(/_/g, '.').replace(/X/g, '#').split('\\n');
            return { title: pages[0].comment, start: rows(pages[0].field), end: rows(end), again: encoder.encode(pages) };
        })));";
    let games: Vec<_> = (0..200).map(played).collect();
    let texts: Vec<_> = games
        .iter()
        .map(|(level, _)| written(std::slice::from_ref(level), Format::Fumen))
        .collect();
    let output = Command::new("node").args(["-e", SCRIPT]).args(&texts).output().expect("node");
    let answers: Vec<Value> =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(answers.len(), games.len());
    for (((level, end), text), answer) in games.iter().zip(&texts).zip(answers) {
        let end: Vec<_> = end.iter().skip_while(|row| *row == "..........").collect();
        assert_eq!(
            [&answer["title"], &answer["start"], &answer["end"]],
            [&json!(TITLE), &json!(blocks_of(level).board.rows()), &json!(end)]
        );
        assert_eq!(
            parsed(answer["again"].as_str().unwrap(), Format::Fumen),
            parsed(text, Format::Fumen)
        );
    }
}
