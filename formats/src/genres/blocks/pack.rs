//! Reads and writes the keys of falling blocks in a pack.

use gridwright_rules::Grid;
use gridwright_rules::blocks::{Curve, Decimal, Descent, Draft, Goals, Kicks, Rules, Tile};
use toml_edit::TableLike;

use super::curve::{read_curve, write_curve};
use super::keys::{CURVE, GOALS, RULES};
use super::values::{decimal, number, small};
use crate::table::fields::Fields;
use crate::table::patch::{update, update_table};

pub(super) fn read(fields: &mut Fields<'_>, board: Option<Grid<Tile>>) -> Option<Draft> {
    let (queue, height) = (fields.text("queue"), fields.count("height"));
    let (mut goals, mut rules, mut curve) = (Goals::default(), Rules::default(), Curve::default());
    fields.table(&GOALS, |fields| {
        goals.counts().into_iter().for_each(|(key, count)| *count = fields.count(key));
        goals.seconds = fields.value("seconds", "a number above 0, and up to 1000000", |item| {
            decimal(item.as_value()?).filter(|seconds| seconds.get() > 0.0)
        });
        goals.garbage = fields.flag("garbage").unwrap_or(false);
    });
    fields.table(&RULES, |fields| {
        rules.hold = fields.flag("hold").unwrap_or(rules.hold);
        rules.half_turns = fields.flag("half_turns").unwrap_or(rules.half_turns);
        rules.drop = fields.choice("drop", Descent::ALL, Descent::name).unwrap_or(rules.drop);
        rules.kicks = fields.choice("kicks", Kicks::ALL, Kicks::name).unwrap_or(rules.kicks);
        rules.previews = small(fields, "previews", Rules::MOST_PREVIEWS).unwrap_or(rules.previews);
    });
    fields.table(&CURVE, |fields| read_curve(fields, &mut curve));
    let mut draft = Draft::new(board?);
    draft.queue = queue.unwrap_or(draft.queue);
    (draft.height, draft.goals, draft.rules, draft.curve) = (height, goals, rules, curve);
    Some(draft)
}

pub(super) fn write(table: &mut dyn TableLike, old: &Draft, new: &Draft) {
    update(table, "queue", Some(&old.queue), Some(&new.queue));
    update(table, "height", number(old.height), number(new.height));
    if let (mut old, mut new) = (old.goals, new.goals)
        && old != new
    {
        update_table(table, "goals", |goals| {
            for ((key, old), (_, new)) in old.counts().into_iter().zip(new.counts()) {
                update(goals, key, number(*old), number(*new));
            }
            update(goals, "garbage", old.garbage.then_some(true), new.garbage.then_some(true));
            update(goals, "seconds", old.seconds.map(Decimal::get), new.seconds.map(Decimal::get));
        });
    }
    if let (old, new) = (old.rules, new.rules)
        && old != new
    {
        update_table(table, "rules", |rules| {
            update(rules, "hold", Some(old.hold), Some(new.hold));
            update(rules, "drop", Some(old.drop.name()), Some(new.drop.name()));
            update(rules, "kicks", Some(old.kicks.name()), Some(new.kicks.name()));
            update(rules, "previews", Some(i64::from(old.previews)), Some(new.previews.into()));
            update(
                rules,
                "half_turns",
                old.half_turns.then_some(true),
                new.half_turns.then_some(true),
            );
        });
    }
    if old.curve != new.curve {
        update_table(table, "curve", |curve| write_curve(curve, &old.curve, &new.curve));
    }
}
