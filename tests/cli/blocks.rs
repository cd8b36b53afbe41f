use serde_json::{Value, json};

use crate::corpus::{corpus, table};
use crate::sandbox::Sandbox;

fn level(keys: &str) -> Sandbox {
    Sandbox::with(&[("a.toml", &format!("[[level]]\ngenre = 'blocks'\n{keys}"))])
}

fn checked(keys: &str) -> (i32, Value) {
    let ran = level(keys).run("check a.toml --format json");
    (ran.status, ran.json()["levels"][0].clone())
}

const GAP: &str = "board = ['###....###']\ngoals.perfect_clear = 1\nrules.hold = false";

#[test]
fn a_pattern_gets_its_share_of_queues_and_a_seed_that_wins() {
    let keys = format!("{GAP}\nqueue = '*p2'");
    let (status, report) = checked(&keys);
    assert_eq!(
        (status, &report["queues"], &report["solution"]),
        (0, &json!({ "solved": 6, "total": 42 }), &json!("drop"))
    );
    assert!(report["unsolved_queues"].as_array().unwrap().iter().all(|queue| queue != "I"));
    let replayed = level(&keys)
        .run(&format!("replay a.toml --moves drop --seed {} --format json", report["seed"]));
    assert_eq!(replayed.json()["outcome"], "won");
    assert_eq!(
        checked(&format!("{keys}\nsolution = 'drop'\nseed = {}", report["seed"])).1["queues"],
        report["queues"]
    );
}

#[test]
fn what_cannot_be_won_is_proved_and_what_a_bot_loses_is_not() {
    let (status, report) = checked(&format!("{GAP}\nqueue = '[^I]'"));
    assert_eq!(
        (status, &report["verdict"], &report["queues"]),
        (1, &json!("unsolvable"), &json!({ "solved": 0, "total": 6 }))
    );
    assert_eq!(
        checked("board = ['###.....##']\ngoals.perfect_clear = 4").1["problems"][0]["code"],
        "impossible-goal"
    );
    let (status, report) =
        checked("board = []\ngoals.lines = 50\ncurve = { points = 0, lock_delay = 0 }");
    assert_eq!((status, &report["limit"]), (3, &json!("games")));
    let (status, report) = checked("board = []\nqueue = 'TX'");
    assert_eq!(
        (status, &report["verdict"], &report["problems"][0]["line"]),
        (1, &json!("invalid"), &json!(4))
    );
}

#[test]
fn too_many_queues_give_a_sample_that_says_so() {
    let ran = level("board = ['###....###', '##.......#', '.........#']\ngoals.perfect_clear = 4\nqueue = 'random'\nheight = 6").run("check a.toml --format json --node-limit 300000");
    assert_eq!(ran.each("queues")[0]["sample"], true);
}

#[test]
fn a_playtest_gives_a_survival_curve_and_its_model() {
    let ran = level("board = []\ncurve = { kind = 'classic', start = 5 }")
        .run("playtest a.toml --games 20 --bot casual --format json");
    let report = &ran.json()["levels"][0];
    assert_eq!(
        (&report["games"], &report["survival"][0][0], &report["model"]["reaction_ms"]),
        (&json!(20), &json!(5), &json!(700))
    );
    assert!(
        report["top_out_level"].as_u64().unwrap() < 19
            && report["luck"]["bag"]["longest_drought"] == 12
    );
}

#[test]
fn an_export_has_the_curve_as_a_table() {
    let sandbox = level("board = []\ncurve = { step = 0.4, lines = 4 }");
    assert_eq!(sandbox.run("export a.toml -o a.json").status, 0);
    let level = &serde_json::from_str::<Value>(&sandbox.read("a.json")).unwrap()["levels"][0];
    assert_eq!(
        [&level["curve_fall_micros"], &level["curve_next_lines"]],
        [&json!([1_000_000, 600_000, 200_000, 100_000]), &json!([4, 4, 4, 4])]
    );
}

#[test]
fn a_link_to_a_fumen_stands_in_for_a_file() {
    let sandbox = level(&format!("{GAP}\nqueue = 'I'\nsolution = 'drop'"));
    assert_eq!(sandbox.run("convert a.toml a.fumen").status, 0);
    let ran = sandbox.run(&format!(
        "check https://example.org/?{} --format json",
        sandbox.read("a.fumen").trim()
    ));
    assert_eq!(ran.each("solution"), ["drop"]);
}

#[test]
#[ignore = "needs the corpus"]
fn perfect_clear_rates_are_the_published_ones() {
    let sample: Vec<String> = table("blocks/perfect-clears-bulk.tsv")
        .iter()
        .step_by(9)
        .map(|row| row.join("\t"))
        .collect();
    let sandbox = Sandbox::with(&[("sample.tsv", &format!("header\n{}", sample.join("\n")))]);
    for (table, cases) in
        [(corpus("blocks/perfect-clears.tsv"), 15), ("sample.tsv".into(), sample.len())]
    {
        let ran = sandbox.run(&format!("bench {table} --format json --time-limit 200"));
        assert_eq!(
            ran.json()["rows"].as_array().unwrap().last().unwrap()["matching"],
            cases,
            "{}",
            ran.out
        );
    }
}
