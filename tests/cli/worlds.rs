//! Worlds, fields and par.

use gridwright_formats::load;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const FIELDS: &str =
    "field.music = { type = 'choice', choices = ['forest', 'cave'], required = true }
field.coins = { type = 'integer', min = 0, default = 10 }
field.'time limit'.type = 'number'
field.dark = { type = 'flag', default = false }
";

/// A level that takes `pushes` pushes.
fn level(world: &str, pushes: usize, keys: &str) -> String {
    format!(
        "[[level]]\ngenre = 'sokoban'\nworld = '{world}'\nboard = ['{0}', '#@${1}.#', '{0}']\n{keys}\n",
        "#".repeat(pushes + 4),
        " ".repeat(pushes - 1)
    )
}

fn codes(text: &str) -> Vec<String> {
    let problems =
        Sandbox::with(&[("pack.toml", text)]).run("check pack.toml --format json").each("problems");
    let of_level = |all: &Value| {
        Vec::from_iter(all.as_array().into_iter().flatten().filter_map(|own| own["code"].as_str()))
            .join(" ")
    };
    problems.iter().map(of_level).collect()
}

fn exported(text: &str, options: &str) -> Value {
    let sandbox = Sandbox::with(&[("pack.toml", text)]);
    let ran = sandbox.run(format!("export pack.toml -o out.json {options}").trim());
    assert_eq!(ran.status, 0, "{}", ran.err);
    serde_json::from_str(&sandbox.read("out.json")).expect("JSON")
}

#[test]
fn the_manuals_example_is_exported() {
    let example = include_str!("../../docs/worlds.md").split("```").nth(1).unwrap();
    assert_eq!(
        exported(example.trim_start_matches("toml"), "")["levels"][0]["par_proved"],
        "pushes"
    );
}

#[test]
fn a_missing_or_wrong_value_fails_the_check() {
    let values = [
        "music = 'cave'",
        "",
        "music = 'Cave'",
        "music = 'cave', coins = -1",
        "music = 'cave', coins = 1.5",
        "music = 'cave', dark = 'yes'",
        "music = 'cave', 'time limit' = nan",
        "music = 'cave', coin = 3",
    ];
    let levels = values
        .iter()
        .enumerate()
        .map(|(index, meta)| level("A", index + 2, &format!("meta = {{ {meta} }}")));
    assert_eq!(
        codes(&(FIELDS.to_owned() + &String::from_iter(levels))),
        [
            "",
            "missing-field",
            "bad-field",
            "bad-field",
            "bad-field",
            "bad-field",
            "bad-field",
            "unknown-key"
        ]
    );
}

#[test]
fn the_export_keeps_types_worlds_tags_and_decoration() {
    let keys =
        "tags = ['boss']\ndecoration.moss = [[1, 0]]\nmeta = { music = 'cave', 'time limit' = 3 }";
    let all = exported(
        &[FIELDS, &level("숲", 2, keys), &level("Cave", 3, "meta.music = 'forest'")].concat(),
        "--y-up",
    );
    assert_eq!(all["pack"]["world_names"], json!(["숲", "Cave"]));
    let keys = [
        "world",
        "tags",
        "field_music",
        "field_coins",
        "field_time_limit",
        "field_dark",
        "decoration_y",
        "decoration_names",
    ];
    assert_eq!(
        json!(keys.map(|key| &all["levels"][0][key])),
        json!(["숲", ["boss"], "cave", 10, 3.0, false, [2], ["moss"]])
    );
    assert!(all["levels"][1].get("field_time_limit").is_none());
}

#[test]
fn policies_and_jumps_apply_within_a_world() {
    let levels = [
        level("A", 2, ""),
        level("B", 20, ""),
        level("A", 21, ""),
        level("B", 3, "check.min_pushes = 1"),
    ]
    .concat();
    assert_eq!(
        codes(&format!("check.max_difficulty_jump = 0.1\n{levels}")),
        ["", "", "difficulty-jump", ""]
    );
    assert_eq!(
        codes(&format!(
            "check.min_pushes = 3\nworld.B.check.min_pushes = 30\nworld.A.check.min_pushes = 1\n{levels}"
        )),
        ["", "pushes-out-of-bounds", "", ""]
    );
    assert_eq!(codes(&format!("world.Bee.check.min_pushes = 30\n{levels}"))[0], "unknown-key");
}

#[test]
fn ordering_keeps_each_level_in_its_world() {
    let sandbox = Sandbox::with(&[(
        "pack.toml",
        &[level("Z", 9, ""), level("Z", 6, ""), level("A", 4, ""), level("A", 2, "")].concat(),
    )]);
    assert_eq!(sandbox.run("tune pack.toml --order -o out.toml").status, 0);
    assert_eq!(
        Vec::from_iter(
            load(&sandbox.path("out.toml")).unwrap().0.levels.into_iter().map(|own| own.id)
        ),
        ["2", "1", "4", "3"]
    );
}

#[test]
fn every_report_names_the_world_as_text() {
    let sandbox = Sandbox::with(&[("pack.toml", &level("<Cave>", 2, ""))]);
    assert_eq!(sandbox.run("check pack.toml --format json").each("world"), ["<Cave>"]);
    assert!(sandbox.run("check pack.toml --html page.html").out.contains("<Cave>"));
    for text in [sandbox.read("page.html"), sandbox.run("check pack.toml --format junit").out] {
        assert!(text.contains("&lt;Cave&gt;") && !text.contains("<Cave>"), "{text}");
    }
}

#[test]
fn a_careless_win_does_not_lengthen_par_and_a_proved_par_is_the_optimum() {
    let text = "[[level]]\ngenre = 'sokoban'\nboard = ['########', '#      #', '#@$ .  #', '#      #', '########']\nsolution = 'RRRurrdL'";
    let par = |options| {
        ["par_moves", "par_pushes", "par_proved", "solution"]
            .map(|key| exported(text, options)["levels"][0][key].clone())
    };
    assert_eq!(json!(par("")), json!([2, 2, "", "RRRurrdL"]));
    assert_eq!(par("--par moves")[2], "moves");

    let starter = include_str!("../../levels/starter.toml");
    let sandbox = Sandbox::with(&[("pack.toml", starter)]);
    let optimal =
        sandbox.run("solve pack.toml --level pantry --optimal moves --format json").each("moves");
    assert_eq!(
        exported(starter, "--level pantry --par moves")["levels"][0]["par_moves"],
        optimal[0]
    );
}

#[test]
fn a_par_that_is_not_proved_stops_the_export_unless_that_is_allowed() {
    let sandbox = Sandbox::with(&[("pack.toml", include_str!("../../levels/starter.toml"))]);
    assert_eq!(sandbox.run("solve pack.toml --level pantry --write").status, 0);
    let line = "export pack.toml --level pantry -o out.json --par moves --node-limit 1";
    let ran = sandbox.run(line);
    assert!(
        ran.status == 3 && ran.err.contains("par-unproved") && !sandbox.path("out.json").exists(),
        "{}",
        ran.err
    );
    assert_eq!(sandbox.run(&format!("{line} --allow-unknown")).status, 0);
    assert!(sandbox.read("out.json").contains("\"par_proved\": \"\""));
}

#[test]
fn a_format_1_pack_that_used_these_names_for_its_own_data_opens_as_it_did() {
    let text = "format = 1\nskin = 'oak'\nfield = 3\npar = 12\nworld = { size = 4 }\n\n[[level]]\nid = \"1\"\ngenre = 'sokoban'\nboard = ['######', '#@$ .#', '######']\nworld = 2\ntags = 'a'\ndecoration = ['x']\n";
    assert_eq!(codes(text), [["unknown-key"; 7].join(" ")]);
    let sandbox = Sandbox::with(&[("pack.toml", text)]);
    assert_eq!(sandbox.run("convert pack.toml copy.toml").status, 0);
    assert_eq!(sandbox.read("copy.toml"), text);
}
