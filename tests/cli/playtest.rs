use serde_json::Value;

use crate::sandbox::Sandbox;

const ELEMENTS: &str = include_str!("../../levels/elements.toml");

fn level(keys: &str, rows: &[&str]) -> Sandbox {
    Sandbox::with(&[("a.toml", &format!("[[level]]\ngenre = 'match3'\n{keys}\nboard = {rows:?}"))])
}

fn first(sandbox: &Sandbox, line: &str) -> Value {
    sandbox.run(&format!("{line} a.toml --format json")).json()["levels"][0].take()
}

fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

#[test]
fn bots_rank_in_order_on_every_level_of_the_pack() {
    let sandbox = Sandbox::with(&[("a.toml", ELEMENTS)]);
    let rates = [("random", 1000), ("casual", 1000), ("skilled", 500), ("expert", 200)].map(
        |(bot, games)| {
            sandbox
                .run(&format!("playtest a.toml --bot {bot} --games {games} --format json"))
                .each("win_rate")
        },
    );
    assert!(rates[0].len() >= 12);
    for pair in rates.windows(2) {
        assert!(
            pair[0]
                .iter()
                .zip(&pair[1])
                .all(|(weaker, stronger)| number(weaker) < number(stronger)),
            "{pair:?}"
        );
    }
}

#[test]
fn figures_do_not_depend_on_the_threads() {
    let sandbox = Sandbox::with(&[("a.toml", ELEMENTS)]);
    let [mut one, mut three] = [1, 3].map(|threads| {
        first(&sandbox, &format!("playtest --level everything --games 99 --threads {threads}"))
    });
    (one["seconds"], three["seconds"]) = (Value::Null, Value::Null);
    assert_eq!(one, three);
}

#[test]
fn one_batch_gives_the_win_rate_at_every_limit() {
    let played = |limit| {
        first(
            &level(&format!("move_limit = {limit}\ngoals = {{ red = 30 }}"), &["???????"; 7]),
            "playtest --games 200",
        )
    };
    let (short, long) = (played(8), played(13));
    assert!(number(&short["win_rate"]) < number(&long["win_rate"]));
    assert_eq!(short["win_rate_by_limit"][13], long["win_rate"]);
}

#[test]
fn random_play_has_the_known_long_run_statistics() {
    for (colors, expected) in [(6, [11.67, 1.480, 4.95]), (5, [19.50, 1.806, 6.62])] {
        let keys = format!(
            "colors = {colors}\nmove_limit = 20000\nrules = {{ slide = 'none', specials = false, dead_board = 'regenerate' }}"
        );
        let played = first(&level(&keys, &["?????????"; 9]), "playtest --bot random --games 20");
        for (field, expected) in
            ["legal_moves", "waves", "pieces_cleared"].into_iter().zip(expected)
        {
            let found = number(&played[field]) / number(&played["moves_played"]);
            assert!((found / expected - 1.0).abs() < 0.01, "{field}: {found}");
        }
    }
}

#[test]
fn each_check_names_its_cause() {
    let open = ["?????"; 5];
    for (keys, rows, verdict, code) in [
        ("colors = 1", &open[..], "invalid", "cannot-deal"),
        ("", &["??", "??"], "invalid", "cannot-deal"),
        ("colors = 2", &["?????????"; 9], "solvable", "cap-reached"),
        ("colors = 3", &["?????????"; 9], "solvable", "cascades-often"),
        ("colors = 8", &["????"; 4], "solvable", "dies-often"),
        ("rules = { slide = 'none' }", &["?#???", "?????", "?????"], "solvable", "never-filled"),
        ("", &["????#?", "????##", "????##"], "solvable", "never-matched"),
        ("goals = { white = 5 }", &open, "unsolvable", "impossible-goal"),
        (
            "goals = { ingredients = 1 }",
            &["????#i", "????##", "????##"],
            "unsolvable",
            "impossible-goal",
        ),
        (
            "goals = { boxes = true }\nrules = { specials = false }",
            &["????#1", "????##", "????##"],
            "unsolvable",
            "impossible-goal",
        ),
        ("goals = { boxes = true }", &["????#1", "????##", "????##"], "solvable", "blast-only"),
        ("goals = { red = 4 }\nrules = { refill = false }", &["rrgrbr"], "unsolvable", "exhausted"),
    ] {
        let found = first(&level(keys, rows), "check");
        let has_code =
            found["problems"].as_array().unwrap().iter().any(|problem| problem["code"] == code);
        assert!(found["verdict"] == verdict && has_code, "{keys}: {found}");
    }
}

#[test]
fn a_bots_failure_is_unknown() {
    let found = first(&level("move_limit = 1\ngoals = { red = 5000 }", &["?????"; 5]), "check");
    assert_eq!([&found["verdict"], &found["limit"]], ["unknown", "games"]);
}
