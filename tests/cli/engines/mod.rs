//! Runs the loaders and opens the exported maps in the programs that they are made for.

use std::process::Command;

use gridwright_formats::load;

use crate::export::{PACK, TITLE};
use crate::sandbox::Sandbox;

const BLOCKS: &str = "[[level]]\nid = 'well'\ngenre = 'blocks'\nboard = ['#....T']\ngoals.lines = 3\ncurve.garbage = 9\nworld = 'Deep'\ndecoration.moss = [[1, 0]]\n\
    [field.'coin count']\ntype = 'integer'\ndefault = 41";

fn run(sandbox: &Sandbox, line: &str) -> String {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().expect("a program"));
    command
        .args(words)
        .current_dir(sandbox.path(""))
        .env("QT_QPA_PLATFORM", "offscreen")
        .env("HOME", sandbox.path(""));
    let output = command.output().unwrap_or_else(|error| panic!("{line}: {error}"));
    assert!(output.status.success(), "{line}: {output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn assert_loads(files: &[(&str, &str)], export: &str, lines: &[&str]) {
    let sandbox = Sandbox::with(&[files, &[("pack.toml", &[PACK, BLOCKS].concat())]].concat());
    assert_eq!(sandbox.run(&format!("export pack.toml -o {export}")).status, 0);
    let printed: String = lines.iter().map(|line| run(&sandbox, line)).collect();
    assert!(
        printed.contains(&format!(
            "{TITLE}|#@$ .#|2,1|rain\n|??2??|2,1|\nkeg at 4,0\n#....T|950\nwell in Deep|42|moss\n"
        )),
        "{printed}"
    );
}

#[test]
#[ignore = "needs godot3-server"]
fn godot_loads_the_toml() {
    let files = [
        ("gridwright_levels.gd", include_str!("../../../loaders/godot/gridwright_levels.gd")),
        ("probe.gd", include_str!("probe.gd")),
        ("project.godot", ""),
    ];
    assert_loads(&files, "levels.toml", &["godot3-server --script probe.gd"]);
}

#[test]
#[ignore = "needs mono-mcs"]
fn the_unity_loader_reads_the_json() {
    let files = [
        ("Loader.cs", include_str!("../../../loaders/unity/GridwrightLevels.cs")),
        ("Probe.cs", include_str!("Probe.cs")),
        ("Unity.cs", include_str!("Unity.cs")),
    ];
    assert_loads(
        &files,
        "levels.json",
        &[
            "mcs -r:System.Runtime.Serialization -out:probe.exe Loader.cs Probe.cs Unity.cs",
            "mono probe.exe",
        ],
    );
}

#[test]
#[ignore = "needs mono-mcs"]
fn the_unity_comparer_passes_a_right_engine_and_names_the_first_wave_of_a_wrong_one() {
    let level = "[[level]]\ngenre = 'match3'\nmove_limit = 12\nrules.specials = false\nboard = ";
    let sandbox = Sandbox::with(&[
        ("pack.toml", &format!("{level}{:?}", ["????????"; 8])),
        ("Waves.cs", include_str!("../../../loaders/unity/GridwrightWaves.cs")),
        ("Engine.cs", include_str!("PlainEngine.cs")),
        ("Unity.cs", include_str!("Unity.cs")),
    ]);
    assert_eq!(sandbox.run("playtest pack.toml --games 2 --waves games").status, 0);
    run(
        &sandbox,
        "mcs -warnaserror -r:System.Runtime.Serialization -out:engine.exe Waves.cs Engine.cs Unity.cs",
    );
    for file in ["games/1-0.json", "games/1-1.json"] {
        let game: serde_json::Value = serde_json::from_str(&sandbox.read(file)).unwrap();
        let moves = game["moves"].as_array().unwrap();
        let first =
            moves.iter().position(|own| own["waves"].as_array().unwrap().len() > 1).unwrap();
        let expected = format!(
            "same\nmove {} ({}), wave 2: the score is",
            first + 1,
            moves[first]["move"].as_str().unwrap()
        );
        let printed = run(&sandbox, &format!("mono engine.exe {file}"));
        assert!(printed.starts_with(&expected), "{printed}");
    }
}

#[test]
#[ignore = "needs node and tsc"]
fn the_cocos_loader_reads_the_json() {
    let files = [
        ("gridwrightLevels.ts", include_str!("../../../loaders/cocos/gridwrightLevels.ts")),
        ("probe.js", include_str!("probe.js")),
    ];
    assert_loads(
        &files,
        "levels.json",
        &["tsc --strict --target es2015 --module commonjs gridwrightLevels.ts", "node probe.js"],
    );
}

#[test]
#[ignore = "needs tiled"]
fn maps_come_back_from_tiled_the_same() {
    // A map can't hold a defined element.
    let sandbox =
        Sandbox::with(&[("pack.toml", &[PACK, BLOCKS].concat().replace("??i?k", "??i??"))]);
    let converted = sandbox.run("convert pack.toml map.tmx");
    assert!(
        converted.status == 0
            && converted.err.contains("world")
            && converted.err.contains("decoration"),
        "{}",
        converted.err
    );
    for mut level in load(&sandbox.path("pack.toml")).unwrap().0.levels {
        (level.world, level.decoration) = Default::default();
        let map = sandbox.read(&format!("map-{}.tmx", level.id));
        for (options, name) in [("tmx", "back.tmx"), ("json", "back.tmj")] {
            sandbox.write("one.tmx", &map);
            run(&sandbox, &format!("tiled --export-map {options} one.tmx {name}"));
            assert_eq!(
                load(&sandbox.path(name)).unwrap().0.levels,
                std::slice::from_ref(&level),
                "{name}"
            );
        }
    }
}
