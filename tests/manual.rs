//! The manual keeps up with the code.

use gridwright_rules::Code;
use serde_json::Value;

#[test]
fn every_problem_code_is_listed_with_its_severity() {
    for code in Code::ALL {
        let row = format!("| `{}` | {} |", code.name(), code.severity().name());
        assert!(include_str!("../docs/problems.md").contains(&row), "{row}");
    }
}

#[test]
fn the_schema_is_current() {
    assert!(
        include_str!("../docs/pack.schema.json")
            .lines()
            .eq(gridwright_formats::pack_schema().lines()),
        "run `cargo run -p gridwright-formats --example schema > docs/pack.schema.json`"
    );
}

#[test]
fn the_schema_has_every_key_of_the_format() {
    fn assert_known(value: &Value, schema: &Value, root: &Value) {
        let schema =
            schema["$ref"].as_str().and_then(|path| root.pointer(&path[1..])).unwrap_or(schema);
        assert!(schema.is_object(), "the schema has no place for {value}");
        assert!(schema["enum"].as_array().is_none_or(|choices| choices.contains(value)), "{value}");
        match value {
            Value::Array(items) => {
                items.iter().for_each(|item| assert_known(item, &schema["items"], root))
            }
            Value::Object(table) => table
                .iter()
                .filter(|(key, _)| *key != "meta")
                .for_each(|(key, inner)| assert_known(inner, &schema["properties"][key], root)),
            _ => {}
        }
    }
    let schema = serde_json::from_str(include_str!("../docs/pack.schema.json")).unwrap();
    for sample in [
        include_str!("../formats/tests/samples/format-1.toml"),
        include_str!("../formats/tests/samples/format-2-blocks.toml"),
    ] {
        assert_known(&toml::from_str(sample).unwrap(), &schema, &schema);
    }
}

/// Each example on the page is a game's file, followed by its description.
#[test]
fn the_examples_of_games_are_read_and_can_be_won() {
    let blocks: Vec<&str> =
        include_str!("../docs/your-game.md").split("```").skip(1).step_by(2).collect();
    let examples = blocks
        .windows(2)
        .filter_map(|pair| Some((pair[0].split_once('\n')?.1, pair[1].strip_prefix("toml")?)));
    let names = ["src/levels.js", "Assets/Levels/Level1.asset", "levels/level_01.tscn"];
    assert_eq!(examples.clone().count(), names.len());
    for ((text, description), name) in examples.zip(names) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        std::fs::write(folder.path().join("gridwright.toml"), description).unwrap();
        let mut check = std::process::Command::new(env!("CARGO_BIN_EXE_gridwright"));
        let output = check.arg("check").current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}
