//! A pack's misspelt headings and unknown keys.

use gridwright_formats::{Format, Pack};
use gridwright_rules::Problem;

fn level(genre: &str, keys: &str) -> String {
    let board = match genre {
        "sokoban" => "['#@$.#']",
        "match3" => "['???', '???', '???']",
        _ => "['....']",
    };
    format!("[[level]]\nid = '{genre}'\ngenre = '{genre}'\nboard = {board}\n{keys}\n")
}

/// The pack, which is saved as it was, and all its problems.
fn open(text: &str) -> (Pack, Vec<Problem>) {
    let pack = Pack::parse(text, Format::Toml).expect(text);
    assert_eq!(pack.write(Format::Toml).text, text);
    let of_levels = pack.levels.iter().flat_map(|level| level.problems());
    let problems = pack.problems().iter().chain(of_levels).cloned().collect();
    (pack, problems)
}

fn assert_names(problems: &[Problem], meant: &str, text: &str) {
    let [problem] = problems else { panic!("{problems:?} in {text}") };
    assert!(problem.is_error() && problem.message.contains(&format!("`{meant}`")), "{problem:?}");
}

#[test]
fn a_level_under_a_misspelt_heading_is_an_error_in_its_place() {
    for heading in ["[[levels]]", "[[Level]]", "[[levle]]", "[[stage]]", "[level]", "[level2]"] {
        let odd = level("match3", "").replace("[[level]]", heading);
        for (above, below) in [(level("sokoban", ""), level("blocks", "")), Default::default()] {
            let text = format!("{above}{odd}{below}");
            let (pack, problems) = open(&text);
            assert_names(&problems, "[[level]]", &text);
            assert_eq!(problems[0].line, Some(above.lines().count() + 1));
            let read: Vec<_> = pack.levels.iter().map(|level| level.draft.is_some()).collect();
            assert_eq!(read, if above.is_empty() { &[false][..] } else { &[true, false, true] });
        }
    }
}

#[test]
fn a_level_that_lacks_its_heading_is_an_error() {
    let bare = level("match3", "").replace("[[level]]\n", "");
    for text in [
        bare.clone() + &level("sokoban", ""),
        level("sokoban", "[level.2]") + &bare,
        "levels = [{ genre = 'sokoban', board = ['@$.'] }]\n".to_owned() + &level("sokoban", ""),
    ] {
        let errors: Vec<_> = open(&text).1.into_iter().filter(Problem::is_error).collect();
        assert_names(&errors, "[[level]]", &text);
    }
}

#[test]
fn a_key_that_looks_like_a_limit_or_a_goal_is_an_error_in_a_level_that_still_opens() {
    for (genre, keys, meant) in [
        ("match3", "moves = 2", "move_limit"),
        ("match3", "maxMoves = 2", "move_limit"),
        ("match3", "turns_allowed = '12'", "move_limit"),
        ("match3", "move_limit = 9\nnum-moves = 2", "move_limit"),
        ("match3", "[level.settings]\nmove_limit = 2", "move_limit"),
        ("match3", "goal = { red = 3 }", "goals"),
        ("match3", "objectives = ['jelly']", "goals"),
        ("match3", "targetScore = 900", "goals.score"),
        ("match3", "red = 30", "goals.red"),
        ("match3", "refill = false", "rules.refill"),
        ("match3", "num_colours = 4", "colors"),
        ("blocks", "lines = 4", "goals.lines"),
        ("blocks", "perfectClear = 1", "goals.perfect_clear"),
        ("blocks", "hold = false", "rules.hold"),
        ("blocks", "pieces = 'TIO'", "queue"),
    ] {
        let (pack, problems) = open(&level(genre, keys));
        assert_names(&problems, meant, keys);
        let is_near_miss = keys.starts_with("goal ");
        assert_eq!(pack.levels[0].draft.is_none(), is_near_miss, "{keys}");
    }
}

#[test]
fn a_stray_demand_or_a_limit_that_the_genre_lacks_is_an_error_in_a_level_that_opens() {
    for (genre, keys, meant) in [
        ("sokoban", "min_pushes = 8", "check.min_pushes"),
        ("sokoban", "pushesMax = 8", "check.max_pushes"),
        ("sokoban", "minimum_difficulty = 2", "check.min_difficulty"),
        ("sokoban", "no_shortcuts = true", "check.no_shortcuts"),
        ("sokoban", "move_limit = 8", "check.max_pushes"),
        ("sokoban", "policy = { min_pushes = 8 }", "check"),
        ("match3", "win_rate = 0.4", "check.min_win_rate"),
        ("match3", "time_limit = 60", "move_limit"),
        ("blocks", "[level.checks]\nmax_width = 3", "check"),
    ] {
        let (pack, problems) = open(&level(genre, keys));
        assert_names(&problems, meant, keys);
        assert!(pack.levels[0].draft.is_some(), "{keys}");
    }
}

#[test]
fn such_a_key_outside_the_levels_is_an_error_too() {
    for (above, below, meant) in [
        ("move_limit = 20\n", "", "move_limit"),
        ("max_width = 9\n", "", "check.max_width"),
        ("refill = false\n", "", "rules.refill"),
        ("[policy]\nmin_pushes = 3\n", "", "check"),
        ("[checks]\nmin_pushes = 3\n", "", "check"),
        ("", "[goals]\nred = 3\n", "goals"),
    ] {
        let text = format!("{above}{}{below}", level("match3", ""));
        assert_names(&open(&text).1, meant, &text);
    }
}

#[test]
fn other_unknown_keys_are_warnings() {
    let keys = "difficulty = 'easy'\npar = 12\nworld = 'Forest'\nstars = [1, 2]\nmusic = 'a'\n\
        time = 'night'\nwidth = 5\nlevel = 3\nmax_stars = 3\nnext = 'cave'";
    for genre in ["sokoban", "match3", "blocks"] {
        let text =
            format!("levels = 3\ntarget = 'web'\n[skin]\nboard = 'oak'\n{}", level(genre, keys));
        let (pack, problems) = open(&text);
        assert_eq!(problems.len(), 12, "{problems:?}");
        assert!(pack.levels[0].draft.is_some() && !problems.iter().any(Problem::is_error));
    }
}

#[test]
fn tables_between_levels_stay_there_and_lines_are_counted_past_them() {
    let text = format!(
        "{}[check]\nmax_width = 9\n\n[level.meta]\nn = 1\n\n{}# The end\n",
        level("sokoban", "notes = '''\n[[level]]\n[check]\n'''"),
        level("match3", "goals.red = 3\ncolors = 99\ngoals.blue = 2"),
    );
    let pack = Pack::parse(&text, Format::Toml).unwrap();
    assert_eq!(pack.levels[0].meta().unwrap()["n"].as_integer(), Some(1));
    let line = pack.levels[1].problems()[0].line.unwrap();
    assert_eq!(text.lines().nth(line - 1), Some("colors = 99"));
    assert_eq!(pack.levels[1].policy().bounds.len(), 1);
    open(&text.replace("[level.meta]\nn = 1\n\n", ""));
}

#[test]
fn a_string_that_is_not_closed_spoils_only_its_own_level() {
    let rows =
        |id, end| format!("[[level]]\nid = '{id}'\ngenre = 'sokoban'\nboard = '''\n#@$.#\n{end}\n");
    let (pack, _) = open(&[rows(1, ""), rows(2, "'''"), rows(3, "'''")].concat());
    let read: Vec<_> = pack.levels.iter().map(|level| level.draft.is_some()).collect();
    assert_eq!(read, [false, true, true]);
}

#[test]
fn every_other_format_names_what_only_a_pack_holds() {
    let text = format!("# Mine\nshop = 1\n[check]\nmax_width = 9\n{}", level("sokoban", "par = 3"));
    for &format in Format::ALL.iter().filter(|&&own| own.is_written() && own != Format::Toml) {
        let left_out = open(&text).0.write(format).left_out;
        for what in ["`check`", "`shop`", "`par`", "comments"] {
            let count = left_out.iter().filter(|own| own.contains(what)).count();
            assert_eq!(count, 1, "{what} in {format:?}: {left_out:?}");
        }
    }
}

#[test]
fn notes_that_look_like_a_merge_conflict_are_saved_so_that_they_open() {
    let mut pack = open(&level("sokoban", "").replace("'sokoban'\ngenre", "'1'\ngenre")).0;
    pack.levels[0].notes = Some("<<<<<<< mine\na\n=======\nb\n>>>>>>> yours".into());
    assert_eq!(open(&pack.write(Format::Toml).text).0.levels, pack.levels);
    assert_eq!(Pack::parse(&pack.write(Format::Sok).text, Format::Sok).unwrap().levels.len(), 1);
}
