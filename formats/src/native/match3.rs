//! The keys that only a match-3 level has.

use std::num::NonZeroU32;

use gridwright_rules::Grid;
use gridwright_rules::match3::{Color, ColorCount, DeadBoard, Draft, Goals, Rules, Slide, Tile};
use toml_edit::TableLike;

use super::fields::Fields;
use super::patch::{update, update_table};

pub(super) const KEYS: &[&str] = &["colors", "move_limit", "goals", "rules"];

/// The keys are read even without a board, so that every fault is reported at once.
pub(super) fn read(
    fields: &mut Fields<'_>,
    board: Option<Grid<Tile>>,
    pack_rules: Rules,
) -> Option<Draft> {
    let colors = fields.value("colors", "a whole number from 1 to 8", |item| {
        ColorCount::new(item.as_integer()?.try_into().ok()?)
    });
    let move_limit = fields.count("move_limit");
    let (goals, rules) = (read_goals(fields), read_rules(fields, pack_rules));
    let mut draft = Draft::new(board?);
    (draft.colors, draft.move_limit, draft.goals, draft.rules) = (colors, move_limit, goals, rules);
    Some(draft)
}

fn read_goals(fields: &mut Fields<'_>) -> Goals {
    let mut goals = Goals::default();
    let known = [&Color::ALL.map(Color::name)[..], &["score", "boxes"]].concat();
    fields.table("goals", &known, |fields| {
        let counted = |color: Color| Some((color, fields.count(color.name())?));
        goals.colors = Color::ALL.into_iter().filter_map(counted).collect();
        goals.score = fields.count("score");
        goals.boxes = fields.flag("boxes").unwrap_or(false);
    });
    goals
}

pub(super) fn read_rules(fields: &mut Fields<'_>, mut rules: Rules) -> Rules {
    fields.table("rules", &["slide", "refill", "specials", "dead_board"], |fields| {
        rules.slide = fields.choice("slide", Slide::ALL, Slide::name).unwrap_or(rules.slide);
        rules.refill = fields.flag("refill").unwrap_or(rules.refill);
        rules.specials = fields.flag("specials").unwrap_or(rules.specials);
        rules.dead_board = fields
            .choice("dead_board", DeadBoard::ALL, DeadBoard::name)
            .unwrap_or(rules.dead_board);
    });
    rules
}

/// Makes a table that reads as `old` read as `new`, the board apart.
pub(super) fn write(table: &mut dyn TableLike, old: &Draft, new: &Draft) {
    let number = |count: Option<NonZeroU32>| count.map(|count| i64::from(count.get()));
    let colors = |draft: &Draft| draft.colors.map(|count| i64::from(count.get()));
    update(table, "colors", colors(old), colors(new));
    update(table, "move_limit", number(old.move_limit), number(new.move_limit));
    if old.goals != new.goals {
        let (old, new) = (&old.goals, &new.goals);
        update_table(table, "goals", |goals| {
            for color in Color::ALL {
                let count = |goals: &Goals| number(goals.colors.get(&color).copied());
                update(goals, color.name(), count(old), count(new));
            }
            update(goals, "score", number(old.score), number(new.score));
            update(goals, "boxes", old.boxes.then_some(true), new.boxes.then_some(true));
        });
    }
    if old.rules != new.rules {
        let (old, new) = (old.rules, new.rules);
        update_table(table, "rules", |rules| {
            update(rules, "slide", Some(old.slide.name()), Some(new.slide.name()));
            update(rules, "refill", Some(old.refill), Some(new.refill));
            update(rules, "specials", Some(old.specials), Some(new.specials));
            update(rules, "dead_board", Some(old.dead_board.name()), Some(new.dead_board.name()));
        });
    }
}
