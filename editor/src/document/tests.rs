use gridwright_formats::Format;
use gridwright_rules::Rng;

use super::*;
use crate::catalogue::{self, TEMPLATES};
use crate::checking::Badges;
use crate::geometry::{Area, Turn};
use crate::painting::Edit;

fn template(index: usize) -> Level {
    Level::of("1", TEMPLATES[index].any_draft().unwrap().to_owned())
}

fn random_change(document: &mut Document, rng: &mut Rng) {
    let count = document.levels().len();
    let mut coord = || [rng.below(12) as i32 - 2, rng.below(12) as i32 - 2];
    let (from, to) = (coord(), coord());
    let gesture = Some(Gesture::unique(rng.below(2))).filter(|_| rng.below(2) == 0);
    let brush = |index| Some(document.draft()?.tiles().palette().nth(index)?.id);
    let edit = match rng.below(14) {
        0 => {
            return document.insert(vec![template(rng.below(5))]);
        }
        1 => return document.delete(),
        2 => return document.select(rng.below(count + 1)),
        3 => {
            document.choose(rng.below(count + 1), [rng.below(count + 1), rng.below(count + 1)]);
            let world = [None, Some("a"), Some("b")][rng.below(3)].map(str::to_owned);
            return match rng.below(5) {
                0 => document.move_chosen(rng.below(count + 1), world),
                1 => document.move_to_world(world),
                2 => document.step_chosen(rng.below(2) == 0),
                3 => document.step_world(rng.below(2) == 0),
                _ => document.rename_world("c"),
            };
        }
        13 => Edit::Decorate(vec![from, to], Some("moss".into())),
        4 => {
            return document
                .edit_header(gesture, |pack| pack.title = Some(rng.below(9).to_string()));
        }
        5 => {
            return document
                .edit(gesture, |level| level.set_meta("key", Some(&(rng.below(3) as i64).into())));
        }
        6 => return document.undo(),
        7 => return document.end_gesture(),
        8 => Edit::Crop(Area::spanning(from, to)),
        9 => Edit::Turn([Turn::Clockwise, Turn::LeftRight, Turn::UpDown][rng.below(3)]),
        10 => [Edit::Trim, Edit::Genre(catalogue::board_edits()[0])][rng.below(2)].clone(),
        _ => Edit::Paint(vec![from, to], brush(rng.below(5))),
    };
    document.edit(gesture, |level| edit.apply(level));
}

#[test]
fn any_sequence_of_edits_undoes_to_the_start_and_redoes_to_the_end() {
    let text = |document: &Document| document.pack().write(Format::Toml).text;
    let mut steps = 0;
    for seed in 0..150 {
        let mut rng = Rng::new(seed);
        let mut document =
            Document::new(Pack::parse(&catalogue::template_text(), Format::Toml).unwrap());
        let start = text(&document);
        (0..40).for_each(|_| random_change(&mut document, &mut rng));
        let (end, mut undone) = (text(&document), 0);
        assert_eq!(Pack::parse(&end, Format::Toml).unwrap().levels, document.pack().levels);
        while document.history().can_undo() {
            document.undo();
            undone += 1;
        }
        assert_eq!((text(&document), document.has_unsaved_changes()), (start, false));
        (0..undone).for_each(|_| document.redo());
        assert_eq!(text(&document), end);
        steps += undone;
    }
    assert!(steps > 1500, "{steps}");
}

#[test]
fn badges_that_follow_any_sequence_of_edits_are_those_of_a_fresh_comparison() {
    let mut duplicates = 0;
    for seed in 0..60 {
        let (mut rng, mut followed) = (Rng::new(seed), Badges::default());
        let mut document = Document::new(Pack::default());
        document.insert(vec![template(1); 3]);
        for _ in 0..40 {
            random_change(&mut document, &mut rng);
            let mut fresh = Badges::default();
            fresh.sync(&document);
            followed.sync(&document);
            for (index, revision) in document.levels().iter().enumerate() {
                let problems = fresh.status(index, revision).problems;
                assert_eq!(followed.status(index, revision).problems, problems);
                duplicates += problems.len();
            }
        }
    }
    assert!(duplicates > 500, "{duplicates}");
}
