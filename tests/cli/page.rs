//! The shared page.

use std::path::Path;
use std::process::Command;

use gridwright_formats::{Format, Pack, load};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const HOSTILE: &str = "</script></title><img src=x onerror=alert(1)> <!-- & \"é\"";

fn own(file: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(file).display().to_string()
}

/// The level of `tests/plays/pack.toml`, with markup in each of its texts.
fn hostile_pack() -> String {
    let mut pack = load(Path::new(&own("tests/plays/pack.toml"))).expect("the sample pack").0;
    let level = &mut pack.levels[0];
    for text in [&mut pack.title, &mut pack.author, &mut level.title, &mut level.world] {
        *text = Some(HOSTILE.into());
    }
    pack.write(Format::Toml).text
}

fn data_of(page: &str) -> Value {
    let (_, data) = page.split_once("id=\"data\">").expect("the data");
    serde_json::from_str(data.split_once("</script>").expect("its end").0).expect("JSON")
}

#[test]
fn a_page_holds_the_levels_as_they_are_in_under_one_and_a_half_megabytes() {
    let sandbox = Sandbox::with(&[]);
    for name in ["starter", "elements", "mechanics", "blocks", "saga", "garden/garden"] {
        let path = own(&format!("levels/{name}.toml"));
        assert_eq!(sandbox.run_with(&["share", &path, "-o", "page.html"]).status, 0);
        let page = sandbox.read("page.html");
        assert!(page.len() < 1_500_000, "{name}");
        let shared = Pack::parse(data_of(&page)["pack"].as_str().unwrap(), Format::Toml).unwrap();
        let [shared, original] = [shared, load(Path::new(&path)).unwrap().0].map(|pack| {
            let levels = pack
                .levels
                .iter()
                .map(|level| (level.any_draft().map(ToOwned::to_owned), level.decoration.clone()));
            (Vec::from_iter(levels), pack.skin().cloned())
        });
        assert!(shared == original, "{name}");
    }
}

#[test]
fn a_page_holds_no_solution_note_or_comment_and_leaves_out_invalid_levels_aloud() {
    let pack = "# secret\nformat = 2\nnotes = 'secret'\n[[level]]\nid = 'a'\ngenre = 'sokoban'\nboard = ['#@$   .#']\n\
        solution = 'RRRR' # secret\nnotes = 'secret'\nmeta.hint = 'secret'\n[[level]]\nid = 'b'\ngenre = 'sokoban'\nboard = ['#$.#']";
    let sandbox = Sandbox::with(&[("pack.toml", pack)]);
    let ran = sandbox.run("share pack.toml -o page.html");
    assert!(
        ran.status == 1 && ran.err.contains("left out level b, which is invalid"),
        "{}",
        ran.err
    );
    let mut data = data_of(&sandbox.read("page.html"));
    data["module"].take();
    assert!(!data.to_string().contains("secret") && !data.to_string().contains("RRRR"), "{data}");
    assert_eq!(sandbox.run("share pack.toml -o page.html --level b").status, 2);
    assert_eq!(sandbox.run("share pack.toml -o page.png").status, 2);
}

#[test]
fn a_script_in_its_own_file_goes_into_the_page() {
    let mechanics = load(Path::new(&own("levels/mechanics.toml"))).unwrap().0;
    let draft = mechanics.levels[0].any_draft().unwrap();
    let rules =
        draft.downcast::<gridwright_rules::script::Script>().unwrap().rules().text().to_owned();
    let pack = format!(
        "format = 2\nscript = 'rules.txt'\n[[level]]\ngenre = 'script'\nboard = {:?}",
        draft.rows()
    );
    let sandbox = Sandbox::with(&[("pack.toml", &pack), ("rules.txt", &rules)]);
    assert_eq!(sandbox.run("share pack.toml -o page.html").status, 0);
    let shared =
        Pack::parse(data_of(&sandbox.read("page.html"))["pack"].as_str().unwrap(), Format::Toml)
            .unwrap();
    assert!(
        shared.levels[0].any_draft()
            == load(&sandbox.path("pack.toml")).unwrap().0.levels[0].any_draft()
    );
}

#[test]
#[ignore = "needs Chromium, and `npm install` in tests/page"]
fn every_genre_is_won_in_chromium_and_what_it_records_replays() {
    let sandbox = Sandbox::with(&[("hostile.toml", &hostile_pack())]);
    let packs = [
        ("starter", own("levels/starter.toml"), &[0, 1, 5, 7, 8, 10][..]),
        ("garden", own("levels/garden/garden.toml"), &[0]),
    ];
    let pages = packs.each_ref().map(|(name, path, indices)| {
        let (stored, page) = (format!("{name}.toml"), format!("{name}.html"));
        // The page must have the seed that each solution is for.
        let report = sandbox.run_with(&["solve", path, "--format", "json"]).json();
        let mut pack = load(Path::new(path)).unwrap().0;
        for (level, record) in pack.levels.iter_mut().zip(report["levels"].as_array().unwrap()) {
            (level.solution, level.seed) = (record["solution"].as_str().map(Into::into), record["seed"].as_u64());
        }
        let pack = pack.moved_to(&sandbox.path(&stored));
        sandbox.write(&stored, pack.write(Format::Toml).text);
        assert_eq!(sandbox.run_with(&["share", &stored, "-o", &page]).status, 0);
        let level = |&index: &usize| json!({ "index": index, "genre": pack.levels[index].genre_name(), "solution": pack.levels[index].solution });
        json!({ "name": name, "levels": Vec::from_iter(indices.iter().map(level)) })
    });
    assert_eq!(sandbox.run("share hostile.toml -o hostile.html").status, 0);
    sandbox.write("plan.json", json!({ "pages": pages, "hostile": HOSTILE }).to_string());
    let played = Command::new("node")
        .arg(own("tests/page/play.mjs"))
        .arg(sandbox.path(""))
        .output()
        .unwrap();
    assert!(
        played.status.success(),
        "{}",
        String::from_utf8_lossy(&[played.stdout, played.stderr].concat())
    );

    for (name, _, indices) in packs {
        // The desk's file and its code hold the same attempts.
        let line = format!(
            "predict {name}.toml --format json --plays {name}-desk.json {name}-desk.txt {name}-phone.txt"
        );
        let plays = sandbox.run(&line).each("plays");
        for &index in indices {
            assert_eq!(
                ["attempts", "wins", "players", "rejected"].map(|key| plays[index][key].clone()),
                [2, 2, 2, 0],
                "{name} {index}"
            );
        }
    }
    let [fresh, kept] = ["hostile.json".into(), own("tests/plays/version-1.json")].map(|file| {
        let mut plays = sandbox
            .run_with(&["predict", "hostile.toml", "--format", "json", "--plays", &file])
            .each("plays")
            .remove(0);
        assert!(plays["seconds_to_win"].take().as_f64().unwrap() > 0.0);
        plays
    });
    assert_eq!(fresh, kept);
}
