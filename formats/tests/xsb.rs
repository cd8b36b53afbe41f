//! Reading and writing Sokoban collections in plain text.

use gridwright_formats::{Format, Pack};

const COLLECTION: &str = "Title: Three\n\n; One\n#####\n#@$.#\n#####\n\n; Two\n#####\n#@x.#\n#####\n\n\
    ######\n#@$ .#\n######\nTitle: Last\nSolution: RR\n";

fn parse(text: &str) -> Pack {
    Pack::parse(text, Format::Xsb).expect("a pack")
}

#[test]
fn titles_stand_before_or_after_boards() {
    let pack = parse(COLLECTION);
    assert_eq!(pack.title.as_deref(), Some("Three"));
    let titles: Vec<_> = pack.levels.iter().map(|level| level.title.as_deref()).collect();
    assert_eq!(titles, [Some("One"), Some("Two"), Some("Last")]);
    assert_eq!(pack.levels[2].solution.as_deref(), Some("RR"));
}

#[test]
fn a_typo_is_reported_on_its_line_and_spoils_one_level() {
    let pack = parse(COLLECTION);
    assert_eq!(pack.levels[1].problems()[0].line, Some(10));
    assert_eq!(pack.levels.iter().filter(|level| level.draft.is_some()).count(), 2);
}

#[test]
fn a_collection_survives_a_round_trip() {
    let pack = parse(&COLLECTION.replace("@x", "@$"));
    let written = pack.write(Format::Xsb);
    assert_eq!((parse(&written.text).levels, written.left_out), (pack.levels, vec![]));
}
