use serde_json::json;

use crate::sandbox::{SOLVABLE, Sandbox, UNSOLVABLE};

#[test]
fn each_exit_status_has_its_cause() {
    let sandbox = Sandbox::with(&[
        ("good.xsb", SOLVABLE),
        ("bad.xsb", UNSOLVABLE),
        ("invalid.xsb", "####\n#@$#\n####"),
    ]);
    for (line, status) in [
        ("check good.xsb", 0),
        ("check good.xsb bad.xsb", 1),
        ("check invalid.xsb", 1),
        ("check good.xsb missing.xsb", 2),
        ("check good.xsb --level nine", 2),
        ("check good.xsb --shard 0/2", 2),
        ("check", 2),
        ("check good.xsb --node-limit 0", 3),
        ("check good.xsb --node-limit 0 --allow-unknown", 0),
        ("check good.xsb bad.xsb --node-limit 0", 1),
    ] {
        assert_eq!(sandbox.run(line).status, status, "{line}");
    }
}

#[test]
fn the_json_report_has_the_promised_fields() {
    let sandbox = Sandbox::with(&[("a.xsb", &format!("; First\n{SOLVABLE}\n{UNSOLVABLE}"))]);
    let report = sandbox.run("check a.xsb --format json").json();
    assert_eq!(report["report"], 1);
    let expected = json!({
        "file": "a.xsb", "id": "1", "title": "First", "genre": "sokoban", "verdict": "solvable",
        "solution": "RR", "pushes": 2, "moves": 2, "problems": [],
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&report["levels"][0][field], value, "{field}");
    }
    let reason = "the box at 1,1 can reach no target";
    assert_eq!(report["levels"][1]["reason"], reason);
    assert_eq!(
        report["levels"][1]["problems"][0],
        json!({"code": "dead-box", "severity": "error", "message": reason, "line": 7, "cells": [[1, 1]]})
    );
}

#[test]
fn a_dead_painted_board_lists_no_moves() {
    let sandbox =
        Sandbox::with(&[("m.toml", "[[level]]\ngenre = 'match3'\nboard = ['ryg', 'gbr']")]);
    let ran = sandbox.run("check m.toml --format json");
    assert_eq!(
        (ran.each("verdict"), ran.each("available_moves")),
        (vec![json!("unsolvable")], vec![json!([])])
    );
}

#[test]
fn an_unreadable_file_is_named_and_the_others_are_checked() {
    let sandbox =
        Sandbox::with(&[("packs/a.toml", "format = 1\ntitle = "), ("packs/deep/b.xsb", SOLVABLE)]);
    let ran = sandbox.run("check packs --format json");
    assert!(ran.err.contains("a.toml:2: not valid TOML"), "{}", ran.err);
    assert_eq!((ran.status, ran.each("verdict")), (2, vec![json!("solvable")]));
}

#[test]
fn shards_cover_every_level_once() {
    let sandbox = Sandbox::with(&[("a.xsb", &[SOLVABLE; 5].join("\n"))]);
    let ids =
        |shard| sandbox.run(&format!("check a.xsb --format json --shard {shard}/2")).each("id");
    assert_eq!([ids(1), ids(2)].concat(), ["1", "3", "5", "2", "4"]);
}
