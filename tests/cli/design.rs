use serde_json::json;

use crate::sandbox::{SOLVABLE, Sandbox};

#[test]
fn repair_writes_every_level_in_order_and_lists_the_rest() {
    let pack = "format = 1\n
[[level]]\nid = 'fine'\ngenre = 'sokoban'\nboard = ['@$ .'] # mine\n
[[level]]\nid = 'walled'\ngenre = 'sokoban'\nboard = ['#######', '#@$ #.#', '#######']\nsolution = 'RR'\n
[[level]]\nid = 'pinned'\ngenre = 'sokoban'\nboard = ['$@.']\npinned = [[0, 0]]\n
[[level]]\nid = 'boxless'\ngenre = 'sokoban'\nboard = ['@.']\n";
    let sandbox = Sandbox::with(&[("a.toml", pack)]);
    let ran = sandbox.run("repair a.toml -o b.toml");
    assert_eq!(
        sandbox.read("b.toml"),
        pack.replace("'#@$ #.#'", "\"#@$  .#\"").replace("'RR'", "\"RRR\"")
    );
    for line in [
        "walled: remove the wall at 4,1",
        "pinned: not mended, and unsolvable",
        "boxless: not mended, and invalid",
    ] {
        assert!(ran.status == 1 && ran.out.contains(line), "{}", ran.out);
    }
    assert_eq!(
        sandbox.run("repair a.toml -o c.toml --level walled --format json").each("cells"),
        [json!([[4, 1]])]
    );
    assert_eq!(
        [
            sandbox.run("repair a.toml -o a.toml").status,
            sandbox.run("repair a.toml -o b.png").status
        ],
        [2, 2]
    );
}

#[test]
fn what_is_generated_passes_its_check_without_a_warning() {
    let sandbox = Sandbox::with(&[(
        "room.xsb",
        "########\n#      #\n#  #   #\n#    # #\n#      #\n########",
    )]);
    for options in [
        "sokoban",
        "sokoban --walls room.xsb --boxes 2",
        "match3 --size 7x7 --win-rate 60%",
        "blocks --pieces 3 --difficulty easy",
    ] {
        assert_eq!(
            sandbox
                .run(&format!("generate {options} --count 2 --time-limit 100 -o new.toml"))
                .status,
            0,
            "{options}"
        );
        let ran = sandbox.run("check new.toml --deny warnings --format json");
        assert_eq!((ran.status, ran.each("stored")), (0, vec![json!(true); 2]), "{}", ran.out);
    }
    assert_eq!(
        [
            sandbox.run("generate sokoban --size 3x3 -o a.toml").status,
            sandbox.run("generate blocks --boxes 2 -o a.toml").status
        ],
        [3, 2]
    );
}

#[test]
fn tune_follows_a_curve_of_win_rates() {
    let level = "[[level]]\ngenre = 'match3'\nboard = ['?????', '?????', '?????', '?????', '?????']\ngoals.red = 25\n";
    let sandbox = Sandbox::with(&[("a.toml", &level.repeat(3))]);
    let ran = sandbox.run("tune a.toml -o b.toml --bot random --win-rate 0.9,0.3 --format json");
    assert!(
        ran.each("win_rate").iter().zip([0.9, 0.6, 0.3]).all(|(rate, wanted)| (rate
            .as_f64()
            .unwrap()
            - wanted)
            .abs()
            < 0.05),
        "{}",
        ran.out
    );
    assert_eq!((ran.status, sandbox.read("b.toml").matches("move_limit").count()), (0, 3));
}

#[test]
fn tune_orders_a_pack_or_edits_it_toward_a_difficulty() {
    let harder = "########\n#      #\n# $$ $ #\n#. #@ .#\n#  #.  #\n########\n";
    let sandbox = Sandbox::with(&[("a.xsb", &format!("{harder}\n{SOLVABLE}"))]);
    assert_eq!(sandbox.run("tune a.xsb -o b.toml --order").status, 0);
    assert_eq!(sandbox.run("check b.toml --format json").each("id"), ["2", "1"]);
    let ran = sandbox
        .run("tune a.xsb -o b.toml --level 1 --difficulty 2.5 --time-limit 100 --format json");
    assert!(
        ran.status == 0 && (ran.each("difficulty")[0].as_f64().unwrap() - 2.5).abs() < 0.5,
        "{}",
        ran.out
    );
}

#[test]
fn the_generated_pack_rises_in_difficulty() {
    let sandbox = Sandbox::with(&[
        ("a.toml", include_str!("../../levels/ascent.toml")),
        ("gridwright.toml", "check.min_difficulty = 1"),
    ]);
    let difficulties: Vec<f64> = sandbox
        .run("check a.toml --format json")
        .each("difficulty")
        .iter()
        .map(|value| value.as_f64().unwrap())
        .collect();
    assert!(difficulties.len() >= 30 && difficulties.is_sorted(), "{difficulties:?}");
}
