//! Reads and writes a level's table `curve`.

use gridwright_rules::blocks::{
    Adaptation, Advance, Burst, Curve, CurveKind, Decimal, LAST_LEVEL, Points, Surplus,
};
use toml_edit::{Array, Item, TableLike, Value};

use super::keys::ADAPT;
use super::values::{decimal, number, small};
use crate::table::fields::Fields;
use crate::table::patch::{set, update, update_table};

fn points(item: &Item) -> Option<Points> {
    let Some(list) = item.as_array() else { return Some([(0, decimal(item.as_value()?)?)].into()) };
    let point = |point: &Value| {
        let pair = point.as_array().filter(|pair| pair.len() == 2)?;
        let level = pair.get(0)?.as_integer()?.try_into().ok().filter(|&level| level <= LAST_LEVEL);
        level.zip(decimal(pair.get(1)?))
    };
    list.iter().map(point).collect::<Option<Points>>().filter(|points| points.len() == list.len())
}

pub(super) fn read_curve(fields: &mut Fields<'_>, curve: &mut Curve) {
    let usual = if fields.has("points") { CurveKind::Points } else { curve.kind };
    curve.kind = fields.choice("kind", CurveKind::ALL, CurveKind::name).unwrap_or(usual);
    let mut number =
        |key| fields.value(key, "a number from 0 to 1000000", |item| decimal(item.as_value()?));
    for (key, own) in [
        ("base", &mut curve.base),
        ("step", &mut curve.step),
        ("floor", &mut curve.floor),
        ("exponent", &mut curve.exponent),
        ("growth", &mut curve.growth),
        ("burst_warning", &mut curve.burst_warning),
    ] {
        *own = number(key).unwrap_or(*own);
    }
    curve.advance = match number("seconds") {
        Some(seconds) => fields
            .value("lines", "left out where there is `seconds`", |_| None)
            .unwrap_or(Advance::Seconds(seconds)),
        None => fields.count("lines").map_or(curve.advance, Advance::Lines),
    };
    for (key, own) in [
        ("points", &mut curve.points),
        ("lock_delay", &mut curve.lock_delay),
        ("garbage", &mut curve.garbage),
    ] {
        *own = fields
            .value(
                key,
                "seconds, or a list of [level, seconds] with each level once, up to 99",
                points,
            )
            .unwrap_or_default();
    }
    curve.surplus = fields.choice("surplus", Surplus::ALL, Surplus::name).unwrap_or(curve.surplus);
    (curve.start, curve.lock_resets) =
        (small(fields, "start", LAST_LEVEL), small(fields, "lock_resets", u8::MAX));
    curve.adapt = read_adaptation(fields);
    let expected = "a list of [seconds, rows], with 0.1 to 3600 seconds and 1 to 20 rows";
    curve.bursts = fields.value("bursts", expected, bursts).unwrap_or_default();
}

fn read_adaptation(fields: &mut Fields<'_>) -> Option<Adaptation> {
    let mut adapt = Adaptation::default();
    if !fields.table_like().get("adapt")?.is_table_like() {
        return fields.value("adapt", "true, false or a table", Item::as_bool)?.then_some(adapt);
    }
    fields.table(&ADAPT, |fields| {
        for (key, own, [least, most]) in adapt.fields() {
            let read = |item: &Item| {
                item.as_integer()?.try_into().ok().filter(|own| (least..=most).contains(own))
            };
            *own = fields
                .value(key, &format!("a whole percentage from {least} to {most}"), read)
                .unwrap_or(*own);
        }
    });
    Some(adapt)
}

fn bursts(item: &Item) -> Option<Vec<Burst>> {
    let burst = |burst: &Value| {
        let pair = burst.as_array().filter(|pair| pair.len() == 2)?;
        Burst::new(decimal(pair.get(0)?)?.get(), pair.get(1)?.as_integer()?.try_into().ok()?)
    };
    item.as_array()?.iter().map(burst).collect()
}

pub(super) fn write_curve(table: &mut dyn TableLike, old: &Curve, new: &Curve) {
    // Without its own key, the kind would follow whether there are points.
    if old.kind != new.kind || old.points != new.points {
        set(table, "kind", Some(new.kind.name().into()));
    }
    let decimals = |curve: &Curve| {
        let seconds =
            if let Advance::Seconds(seconds) = curve.advance { Some(seconds) } else { None };
        [
            Some(curve.base),
            Some(curve.step),
            Some(curve.floor),
            Some(curve.exponent),
            seconds,
            Some(curve.growth),
        ]
        .map(|own| own.map(Decimal::get))
    };
    for ((key, old), new) in ["base", "step", "floor", "exponent", "seconds", "growth"]
        .into_iter()
        .zip(decimals(old))
        .zip(decimals(new))
    {
        update(table, key, old, new);
    }
    let lines = |curve: &Curve| {
        number(if let Advance::Lines(lines) = curve.advance { Some(lines) } else { None })
    };
    update(table, "lines", lines(old), lines(new));
    update(table, "start", old.start.map(i64::from), new.start.map(i64::from));
    update(table, "surplus", Some(old.surplus.name()), Some(new.surplus.name()));
    update(table, "lock_resets", old.lock_resets.map(i64::from), new.lock_resets.map(i64::from));
    for (key, old, new) in [
        ("points", &old.points, &new.points),
        ("lock_delay", &old.lock_delay, &new.lock_delay),
        ("garbage", &old.garbage, &new.garbage),
    ] {
        let pair = |(&level, seconds): (&u8, &Decimal)| {
            Array::from_iter([Value::from(i64::from(level)), seconds.get().into()])
        };
        let value = match new.get(&0) {
            Some(only) if new.len() == 1 => Some(only.get().into()),
            _ => (!new.is_empty()).then(|| new.iter().map(pair).collect::<Array>().into()),
        };
        if old != new {
            set(table, key, value);
        }
    }
    write_adaptation(table, old.adapt, new.adapt);
    if old.bursts != new.bursts {
        let pair = |own: &Burst| {
            Array::from_iter([Value::from(own.seconds().get()), i64::from(own.rows()).into()])
        };
        set(
            table,
            "bursts",
            (!new.bursts.is_empty()).then(|| Array::from_iter(new.bursts.iter().map(pair)).into()),
        );
    }
    // The usual warning is left out, since format 1 has no such key.
    let warning = |curve: &Curve| {
        Some(curve.burst_warning)
            .filter(|&own| own != Curve::default().burst_warning)
            .map(Decimal::get)
    };
    update(table, "burst_warning", warning(old), warning(new));
}

fn write_adaptation(table: &mut dyn TableLike, old: Option<Adaptation>, new: Option<Adaptation>) {
    let Some(mut new) = new.filter(|&new| new != Adaptation::default()) else {
        if old != new {
            set(table, "adapt", new.map(|_| true.into()));
        }
        return;
    };
    if !table.get("adapt").is_some_and(Item::is_table_like) {
        table.remove("adapt");
    }
    update_table(table, "adapt", |adapt| {
        for ((key, old, _), (_, new, _)) in
            old.unwrap_or_default().fields().into_iter().zip(new.fields())
        {
            update(adapt, key, Some(i64::from(*old)), Some((*new).into()));
        }
    });
}
