use serde_json::json;

use crate::sandbox::{SOLVABLE, Sandbox};

#[test]
fn replay_prints_the_board_and_the_outcome() {
    let sandbox = Sandbox::with(&[("a.xsb", SOLVABLE)]);
    let ending = sandbox.run("replay a.xsb --moves 2r --format json").json();
    assert_eq!(ending, json!({"board": ["######", "#  @*#", "######"], "outcome": "won"}));
    let illegal = sandbox.run("replay a.xsb --moves ru");
    assert_eq!(illegal.status, 1);
    assert!(illegal.err.contains("move 2 (u) is illegal"), "{}", illegal.err);
}

#[test]
fn convert_goes_there_and_back_and_spares_its_input() {
    let sandbox = Sandbox::with(&[("a.xsb", SOLVABLE)]);
    assert_eq!(sandbox.run("convert a.xsb b.toml").status, 0);
    assert_eq!(sandbox.run("convert b.toml c.xsb").status, 0);
    assert_eq!(sandbox.read("c.xsb"), SOLVABLE);
    assert_eq!(sandbox.run("convert b.toml ./b.toml").status, 2);
}

#[test]
fn solve_stores_solutions_and_mends_broken_ones() {
    let pack = "format = 1\n\n[[level]]\nid = 'a'\ngenre = 'sokoban'\nboard = ['@$ .'] # mine\nsolution = \"R\"\n";
    let sandbox = Sandbox::with(&[("a.toml", pack)]);
    assert_eq!(sandbox.run("check a.toml").status, 1);
    assert_eq!(sandbox.run("solve a.toml --write").status, 0);
    assert_eq!(sandbox.read("a.toml"), pack.replace("\"R\"", "\"RR\""));
}
