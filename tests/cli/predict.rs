//! Predictions, and what people send back.

use std::path::Path;

use gridwright_check::Playtest;
use gridwright_check::people::{Plays, Summary, board_key};
use gridwright_formats::{Format, Level, Pack, PlaysFile, load};
use gridwright_rules::blocks::Blocks;
use gridwright_rules::sokoban::Sokoban;
use gridwright_rules::{Game, Genre, Outcome, Rng};
use gridwright_solver::{Bot, Control};
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, UNSOLVABLE};

const PACK: &str = include_str!("../plays/pack.toml");
/// Chromium made these, as `tests/page/play.mjs` does.
const RECORDING: &str = include_str!("../plays/version-1.json");
const CODE: &str = include_str!("../plays/version-1.txt");

fn own(file: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file))
        .expect("a file of the project")
}

fn rates(sandbox: &Sandbox, line: &str) -> Vec<f64> {
    let ran = sandbox.run(&format!("{line} --format json"));
    ran.each("predicted_win_rate")
        .iter()
        .map(|own| own.as_f64().unwrap_or_else(|| panic!("{}", ran.out)))
        .collect()
}

fn plays_of(pack: &str, recording: &str) -> (Value, String) {
    let ran = Sandbox::with(&[("pack.toml", pack), ("plays", recording)])
        .run("predict pack.toml --format json --plays plays");
    (ran.each("plays").remove(0), ran.err)
}

#[test]
fn every_genre_gets_a_prediction_within_its_interval_that_says_what_it_rests_on() {
    let sandbox =
        Sandbox::with(&[("pack.toml", &own("levels/starter.toml")), ("lost.xsb", UNSOLVABLE)]);
    let ran = sandbox.run("predict pack.toml --format json");
    let mut bases = Vec::new();
    for level in ran.json()["levels"].as_array().unwrap() {
        let Some(rate) = level["predicted_win_rate"].as_f64() else {
            assert_eq!(level["no_prediction"], "the level has no goals, so no game is won");
            continue;
        };
        let [low, high] =
            [0, 1].map(|side| level["predicted_win_rate_interval"][side].as_f64().unwrap());
        assert!(low - 0.001 <= rate && rate <= high + 0.001 && low < high, "{level}");
        bases.push(format!("{} {}", level["genre"], level["prediction_basis"]).replace('"', ""));
    }
    bases.dedup();
    assert_eq!(
        bases,
        [
            "sokoban people",
            "match3 bots",
            "match3 borrowed",
            "blocks borrowed",
            "blocks bots",
            "script borrowed"
        ]
    );
    let rates_of_pack = ran.each("predicted_win_rate");
    assert!(rates_of_pack[0].as_f64() > rates_of_pack[3].as_f64());
    assert!((2..=3).contains(&ran.each("hard_because")[3].as_array().unwrap().len()));
    assert_eq!(rates(&sandbox, "predict lost.xsb"), [0.0]);
}

#[test]
fn a_recording_shows_wins_quits_the_losing_move_and_a_shorter_win() {
    let (plays, _) = plays_of(PACK, RECORDING);
    let counts = ["attempts", "wins", "players", "restarts", "undos", "rejected"]
        .map(|key| plays[key].clone());
    assert_eq!((counts, &plays["stars"]), ([3, 1, 1, 1, 2, 0].map(Value::from), &json!(4.0)));
    assert_eq!(
        plays["losing_move"],
        json!({ "attempts": 2, "description": "pushing the box at 2,2 up", "seed": 0, "moves": "drU" })
    );
    assert_eq!([&plays["given_up"][0]["moves"], &plays["shorter_win"]["moves"]], ["drU", "RR"]);

    let lines =
        CODE.as_bytes().chunks(60).map(|line| format!("> {}\r\n", String::from_utf8_lossy(line)));
    let email = format!("Here (twice, sorry):\r\n{}\r\n{CODE} Bye!", String::from_iter(lines));
    assert_eq!(plays_of(PACK, &email).0, plays);
}

#[test]
fn what_does_not_replay_is_rejected_and_an_older_board_is_kept_apart() {
    for (old, new, cause) in [
        ("\"RR\"", "\"R\"", "it says \"won\", but after its moves the game is playing"),
        ("\"RR\"", "\"lRR\"", "move 1 (l) is illegal"),
        ("[0,\"RR\"]", "[9,\"RR\"]", "it goes back to move 9 of 0"),
    ] {
        let (plays, errors) = plays_of(PACK, &RECORDING.replace(old, new));
        assert!(plays["wins"] == 0 && plays["rejected"] == 1 && errors.contains(cause), "{errors}");
    }
    let (plays, _) = plays_of(&PACK.replacen("#    #", "#   ##", 1), RECORDING);
    assert_eq!([&plays["attempts"], &plays["on_other_boards"]], [0, 3]);
    assert_eq!(plays_of(&format!("{PACK}title = 'New'"), RECORDING).0["attempts"], 3);
    assert!(
        plays_of(&PACK.replace("\"room\"", "\"hall\""), RECORDING)
            .1
            .contains("left out 3 attempts")
    );

    for (text, cause) in [
        (&CODE[..90], "cut short"),
        (&CODE.replacen("AAAA", "AA", 1), "damaged"),
        (&RECORDING[..90], "not a whole recording"),
    ] {
        let ran = Sandbox::with(&[("pack.toml", PACK), ("plays", text)])
            .run("predict pack.toml --plays plays");
        assert!(
            ran.status == 2 && ran.err.contains("plays:1") && ran.err.contains(cause),
            "{}",
            ran.err
        );
    }
}

/// The losing move of one attempt with these moves.
fn losing_move<G: Genre>(level: &Level, game: &Game<G>) -> Option<String> {
    let ending = if game.outcome() == Outcome::Playing { "gave_up" } else { game.outcome().name() };
    let attempt = json!({
        "id": "a", "level": level.id, "board": board_key(level), "seed": "0",
        "lines": [[0, game.moves_text()]], "undos": 0, "seconds": 1, "ending": ending,
    });
    let (recording, control) =
        (json!({ "gridwright_plays": 1, "player": "p", "attempts": [attempt] }), Control::new());
    let mut plays = Plays::default();
    plays.add("plays", PlaysFile::parse(&recording.to_string()).ok()?);
    let replayed = plays.of_level(level, Default::default(), &control);
    assert_eq!(replayed.attempts.len(), 1);
    Some(Summary::of(level, &replayed, &control).losing_move?.moves)
}

#[test]
fn random_play_never_wins_after_a_losing_move_and_does_just_before_it() {
    let pack =
        Pack::parse("#######\n#     #\n# $ . #\n# @$. #\n#     #\n#######", Format::Xsb).unwrap();
    let (level, mut rng) = (&pack.levels[0], Rng::new(1));
    let puzzle = Sokoban::validate(level.any_draft().unwrap().downcast::<Sokoban>().unwrap())
        .puzzle
        .unwrap();
    let mut wander = |from: &Game<Sokoban>| {
        let mut game = from.fork();
        for _ in 0..60 {
            _ = game.play_text(["l", "u", "r", "d"][rng.below(4)]);
        }
        game
    };
    let (start, mut blamed) = (Game::<Sokoban>::new(puzzle, 0), 0);
    for _ in 0..20 {
        let mut game = wander(&start);
        let Some(moves) = losing_move(level, &game) else { continue };
        game.seek(moves.len());
        assert!((0..300).all(|_| wander(&game).outcome() != Outcome::Won), "{moves}");
        game.undo();
        let mut win =
            (0..100_000).map(|_| wander(&game)).find(|own| own.outcome() == Outcome::Won).unwrap();
        // No part of a game that goes on to win is blamed.
        win.undo();
        assert_eq!(losing_move(level, &win), None);
        blamed += 1;
    }
    assert!(blamed >= 10);
}

#[test]
fn a_table_calibrates_sokoban_and_the_fit_is_stored_and_held_to_by_a_policy() {
    let sandbox = Sandbox::with(&[("pack.toml", &own("levels/ascent.toml"))]);
    let (usual, levels) =
        (rates(&sandbox, "predict pack.toml"), load(&sandbox.path("pack.toml")).unwrap().0.levels);
    // These players have a third of the usual odds, and one level is far harder for them.
    let truth = Vec::from_iter(usual.iter().map(|rate| rate / (3.0 - 2.0 * rate)));
    let row = |index: usize| {
        format!(
            "{};1.000;{:.0}\n",
            levels[index].id,
            if index == 4 { 10.0 } else { 1000.0 * truth[index] }
        )
    };
    let table = |count: usize| {
        format!(
            "Level;Attempts;Wins\nnowhere;5;1\n{}",
            String::from_iter((0..count).map(|index| row(2 * index)))
        )
    };
    sandbox.write("few.csv", table(9));
    let refused = sandbox.run("predict pack.toml --plays few.csv --save");
    assert!(
        refused.status == 1
            && refused.err.contains("takes 10 levels")
            && refused.err.contains("\"nowhere\" on line 2"),
        "{}",
        refused.err
    );
    assert_eq!(sandbox.read("pack.toml"), own("levels/ascent.toml"));

    sandbox.write("all.csv", table(18));
    let fit = sandbox.run("predict pack.toml --plays all.csv --save --format json").json()["calibrations"][0].take();
    assert_eq!(
        (fit["disagreements"].as_array().unwrap().len(), &fit["disagreements"][0]["level"]),
        (1, &json!(levels[4].id)),
        "{fit}"
    );
    assert!(
        fit["left_out_error"].as_f64().unwrap() < fit["uncalibrated_error"].as_f64().unwrap() / 2.0,
        "{fit}"
    );
    let stored = rates(&sandbox, "predict pack.toml");
    assert!(stored.iter().zip(&truth).all(|(own, truth)| (own - truth).abs() < 0.08), "{stored:?}");

    sandbox.write("gridwright.toml", "check.min_predicted_win_rate = 0.4");
    let problems = sandbox.run("check pack.toml --format json").each("problems");
    let fails = Vec::from_iter(
        problems.iter().map(|own| own.to_string().contains("min_predicted_win_rate")),
    );
    assert!(fails.contains(&true) && fails.contains(&false));
    assert_eq!(fails, Vec::from_iter(stored.iter().map(|&rate| rate < 0.4)));
}

#[test]
fn the_piece_that_loses_a_blocks_puzzle_is_found() {
    let text = "[[level]]\ngenre = 'blocks'\nboard = ['....##', '....##']\nqueue = 'OOO'\ngoals.perfect_clear = 2";
    let level = &Pack::parse(text, Format::Toml).unwrap().levels[0];
    let lost_by = |moves| {
        let puzzle = Blocks::validate(level.any_draft().unwrap().downcast::<Blocks>().unwrap())
            .puzzle
            .unwrap();
        let mut game = Game::<Blocks>::new(puzzle, 0);
        game.play_text(moves).unwrap();
        losing_move(level, &game)
    };
    assert_eq!(lost_by("left drop right").as_deref(), Some("left drop"));
    assert_eq!(lost_by("drop left"), None);
}

#[test]
fn a_puzzle_without_chance_is_not_predicted_by_bots() {
    let level = "[[level]]\ngenre = 'match3'\nboard = ['rryr']\nrules.refill = false\nmove_limit = 1\ngoals.score = 1";
    let ran = Sandbox::with(&[("a.toml", level)]).run("predict a.toml --format json");
    assert_eq!(ran.each("prediction_basis"), ["borrowed"], "{}", ran.out);
}

#[test]
fn a_folder_is_read_past_a_damaged_file_and_a_table_saved_twice_counts_once() {
    let sandbox = Sandbox::with(&[
        ("pack.toml", &PACK.replace("\"room\"", "\"7\"")),
        ("plays/a.csv", "level,attempts,wins\nLevel 7,20,5"),
        ("plays/b.txt", &CODE[..90]),
        ("plays/c.csv", "Funnel\nLevel;Attempts;Wins\n7;20;5"),
    ]);
    let ran = sandbox.run("predict pack.toml --plays plays --format json");
    assert_eq!((ran.status, &ran.each("plays")[0]["attempts"]), (2, &json!(20)));
    assert!(ran.err.contains("b.txt:1") && ran.err.contains("count once"), "{}", ran.err);
}

#[test]
fn a_malformed_calibration_is_named() {
    let sandbox = Sandbox::with(&[
        ("pack.toml", PACK),
        ("gridwright.toml", "check.people.sokoban = { bass = 1 }"),
    ]);
    assert!(
        sandbox
            .run("predict pack.toml")
            .out
            .contains("`[check.people.sokoban]` must have just the keys `base`,")
    );
}

#[test]
fn tune_brings_levels_to_a_predicted_win_rate() {
    let mix = "check.people.match3 = { always = 0.1, random = 0.3, casual = 0.3, skilled = 0.2, expert = 0, error = 0.02 }";
    let sandbox =
        Sandbox::with(&[("pack.toml", &own("levels/starter.toml")), ("gridwright.toml", mix)]);
    for (id, wanted) in [("crates", 0.4), ("loading-dock", 0.8)] {
        let before = rates(&sandbox, &format!("predict pack.toml --level {id}"))[0];
        let ran = sandbox.run(&format!(
            "tune pack.toml -o tuned.toml --level {id} --predicted --win-rate {wanted}"
        ));
        let after = rates(&sandbox, &format!("predict tuned.toml --level {id}"))[0];
        assert!(
            (after - wanted).abs() <= 0.07 && (before - wanted).abs() > 0.07,
            "{before} {after} {}",
            ran.out
        );
    }
}

/// With `--nocapture`, it prints the error.
#[test]
#[ignore = "takes a minute"]
fn half_of_a_saga_predicts_the_other_half_for_players_who_are_a_mix_of_bots() {
    let mut pack = load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("levels/saga.toml")).unwrap().0;
    // Ten more levels are the first ten with three moves fewer.
    pack.levels.extend_from_within(..10);
    for level in &mut pack.levels[30..] {
        let draft = level
            .any_draft_mut()
            .unwrap()
            .downcast_mut::<gridwright_rules::match3::Match3>()
            .unwrap();
        (draft.move_limit, draft.target_win_rate) =
            ((draft.move_limit.unwrap().get() - 3).try_into().ok(), None);
        level.solution = None;
        level.rename(format!("{}b", level.id));
    }
    let wins = |(level, seed)| {
        let games =
            [(Bot::Random, 300), (Bot::Casual, 900), (Bot::Skilled, 500), (Bot::Expert, 300)];
        let won = games.map(|(bot, games)| {
            let mut playtest =
                Playtest::new(level, bot, Rng::new(seed + games).next_u64()).unwrap();
            playtest.play(games, &Control::new());
            playtest.wins().count
        });
        won.iter().sum::<u64>()
    };
    let wins = Vec::from_iter(pack.levels.iter().zip(0..).map(wins));
    let rows = pack
        .levels
        .iter()
        .zip(&wins)
        .step_by(2)
        .map(|(level, wins)| format!("{},2000,{wins}\n", level.id));
    let table = format!("level,attempts,wins\n{}", String::from_iter(rows));
    let sandbox =
        Sandbox::with(&[("pack.toml", &pack.write(Format::Toml).text), ("plays.csv", &table)]);
    let predicted = rates(&sandbox, "predict pack.toml --plays plays.csv");
    let misses = Vec::from_iter(
        predicted
            .iter()
            .zip(&wins)
            .skip(1)
            .step_by(2)
            .map(|(own, &wins)| (own - wins as f64 / 2000.0).abs()),
    );
    let error = misses.iter().sum::<f64>() / misses.len() as f64;
    println!("the other {} levels are {:.1} points off", misses.len(), error * 100.0);
    assert!(misses.len() == 20 && error < 0.03);
}
