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

const SLOT: &str = "board = ['####......', '###...####', '####.#####']\nqueue = 'T'";

#[test]
fn a_goal_can_demand_a_spin_points_and_a_time() {
    let verdict = |keys: &str| checked(&format!("{SLOT}\n{keys}")).1["verdict"].clone();
    for goal in ["t_spins = 1", "t_spin_doubles = 1", "score = 1200"] {
        assert_eq!(verdict(&format!("goals.{goal}")), "solvable");
        assert_eq!(verdict(&format!("goals.{goal}\nrules.drop = 'hard'")), "unsolvable");
    }
    assert_eq!(
        [verdict("goals.t_spin_triples = 1"), verdict("goals.score = 1201")],
        ["unsolvable"; 2]
    );
    let problem = |keys: &str| {
        checked(keys).1["problems"][0]["message"].as_str().unwrap_or_default().to_owned()
    };
    for (keys, words) in [
        ("goals.t_spins = 2", "takes 2 T pieces, and the queue has only 1"),
        ("goals.seconds = 9", "and there are none"),
        ("goals = { lines = 2, seconds = 0.1 }", "would take the expert bot 0.3 s"),
        ("goals = { level = 3, seconds = 15 }\ncurve.seconds = 10", "level 3 begins after 20 s"),
        ("time_limit = 9", "did you mean `goals.seconds`"),
        ("curve.adapt = { low = 70 }", "must be less than `adapt.high`"),
        ("curve.adapt = { lo = 7 }", "did you mean `low`"),
        ("curve.bursts = [[5, 0]]", "1 to 20 rows"),
    ] {
        assert!(
            problem(&format!("{SLOT}\n{keys}")).contains(words),
            "{keys}: {}",
            problem(&format!("{SLOT}\n{keys}"))
        );
    }
    assert_eq!(
        checked("board = []\ngoals = { t_spin_doubles = 2, score = 5000, seconds = 120 }").1["verdict"],
        "solvable"
    );
}

#[test]
fn a_fumen_whose_solution_spins_gets_that_goal_and_the_pack_its_format() {
    let sandbox = level(&format!("{SLOT}\ngoals.lines = 2\nsolution = 'cw sink cw drop'"));
    assert_eq!(
        [
            sandbox.run("convert a.toml a.fumen").status,
            sandbox.run("convert a.fumen b.toml").status
        ],
        [0, 0]
    );
    let pack = sandbox.read("b.toml");
    assert!(pack.contains("format = 2") && pack.contains("t_spins = 1"), "{pack}");
    let ending = sandbox.run("replay b.toml --format json").json();
    assert_eq!(
        json!([ending["outcome"], ending["counts"]["score"], ending["counts"]["t_spins"]]),
        json!(["won", 1200, [0, 1, 0]])
    );
}

#[test]
fn a_policy_can_demand_queues_that_are_won_without_seeing_them_all() {
    let keys = "board = ['###....###', '###....###', '###....###']\nqueue = '*p4'\ngoals.perfect_clear = 3";
    let shares = [0, 1, 3].map(|previews| checked(&format!("{keys}\nrules.previews = {previews}")).1["queues_with_previews"]["solved"].as_u64());
    assert!(
        shares[0] < shares[1]
            && shares[1] <= shares[2]
            && shares[0] > Some(0)
            && shares[2] == Some(356),
        "{shares:?}"
    );
    let demanded = |previews| {
        checked(&format!(
            "{keys}\nrules.previews = {previews}\ncheck.min_solvable_with_previews = 0.42"
        ))
    };
    assert_eq!(
        (demanded(3).0, demanded(0).0, &demanded(0).1["problems"][0]["code"]),
        (0, 1, &json!("too-few-queues"))
    );
    let endless = "board = []\ngoals.t_spins = 1\ncheck = { min_solvable_queues = 1, min_solvable_with_previews = 1 }";
    let problems = checked(endless).1["problems"].take();
    assert_eq!([&problems[0]["code"], &problems[1]["code"]], ["policy-undecided"; 2]);
}

#[test]
fn generated_spin_puzzles_are_lost_without_the_spin_and_a_broken_one_is_repaired() {
    let sandbox = Sandbox::with(&[]);
    for goal in ["t-spin", "t-spin-single", "t-spin-double", "t-spin-triple", "score"] {
        let ran = sandbox.run(&format!(
            "generate blocks --goal {goal} --pieces 3 --count 3 --time-limit 60 -o {goal}.toml"
        ));
        assert_eq!(ran.status, 0, "{goal}: {}", ran.err);
        assert_eq!(sandbox.run(&format!("check {goal}.toml --format json")).each("pieces"), [3; 3]);
        sandbox.write(
            "hard.toml",
            sandbox
                .read(&format!("{goal}.toml"))
                .replace("\nqueue", "\nrules.drop = 'hard'\nqueue"),
        );
        assert_eq!(
            sandbox.run("check hard.toml --format json").each("verdict"),
            ["unsolvable"; 3],
            "{goal}"
        );
    }
    let sandbox =
        level(&format!("{}\ngoals.t_spin_doubles = 1", SLOT.replace("####......", "###.......")));
    assert_eq!(
        ["check a.toml", "repair a.toml -o b.toml", "check b.toml"]
            .map(|line| sandbox.run(line).status),
        [1, 0, 0]
    );
    assert!(sandbox.read("b.toml").contains("t_spin_doubles = 1"));
    let sandbox = level(&format!("{SLOT}\ngoals.score = 1230"));
    sandbox.run("repair a.toml -o b.toml");
    assert!(sandbox.read("b.toml").contains("score = 1200"), "{}", sandbox.read("b.toml"));
}

#[test]
fn a_long_game_is_tuned_to_a_difficulty() {
    let sandbox = level("board = []\ngoals.lines = 20");
    let ran = sandbox.run("tune a.toml -o b.toml --difficulty 4 --time-limit 100");
    assert_eq!(ran.status, 0, "{}", ran.out);
    let wins =
        sandbox.run("playtest b.toml --games 300 --seed 5000 --format json").each("win_rate");
    assert!((wins[0].as_f64().unwrap() - 0.6).abs() < 0.12, "{wins:?}");
}

#[test]
fn an_export_has_the_adaptation_and_the_bursts() {
    let sandbox =
        level("board = []\ncurve = { adapt = { high = 75 }, bursts = [[10, 2], [2.5, 4]] }");
    assert_eq!(sandbox.run("export a.toml -o a.json").status, 0);
    let level = &serde_json::from_str::<Value>(&sandbox.read("a.json")).unwrap()["levels"][0];
    let keys = ["curve_adapts", "adapt_low_rows", "adapt_high_rows", "burst_micros", "burst_rows"];
    assert_eq!(
        Value::from_iter(keys.map(|key| level[key].clone())),
        json!([true, 6, 15, [10_000_000, 2_500_000], [2, 4]])
    );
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
