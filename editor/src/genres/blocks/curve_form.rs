//! The form for a blocks level's curve.

use std::num::NonZeroU32;

use egui::{DragValue, Ui};
use gridwright_rules::blocks::{
    Adaptation, Advance, Burst, Curve, CurveKind, Decimal, LAST_LEVEL, Points, Surplus,
};

use crate::widgets::form::{choice, count, flag, grid, row};

pub(super) fn show(ui: &mut Ui, curve: &mut Curve) {
    grid(ui, "curve", |ui| {
        speed(ui, curve);
        levels(ui, curve);
        lock_and_garbage(ui, curve);
        adaptation(ui, &mut curve.adapt);
        opponent(ui, curve);
    })
}

/// Shows a field for a decimal, and returns whether it was changed.
fn decimal(ui: &mut Ui, name: &str, value: &mut Decimal, speed: f64) -> bool {
    let mut number = value.get();
    // On losing the focus, the field parses its own text, so it must show every decimal place.
    let is_changed =
        row(ui, name, DragValue::new(&mut number).range(0.0..=1e6).speed(speed).max_decimals(6))
            .changed();
    *value = Decimal::new(number).filter(|_| is_changed).unwrap_or(*value);
    is_changed
}

fn speed(ui: &mut Ui, curve: &mut Curve) {
    let before = curve.clone();
    choice(ui, "Kind", &mut curve.kind, CurveKind::ALL, CurveKind::name);
    if curve.kind != before.kind && curve.kind == CurveKind::Points && curve.points.is_empty() {
        curve.points = super::curve::handles(&before);
    }
    if matches!(curve.kind, CurveKind::Linear | CurveKind::Power) {
        decimal(ui, "First row time", &mut curve.base, 0.005);
        if curve.kind == CurveKind::Linear {
            decimal(ui, "Step", &mut curve.step, 0.001);
        } else {
            decimal(ui, "Exponent", &mut curve.exponent, 0.005);
        }
        decimal(ui, "Least row time", &mut curve.floor, 0.001);
    }
}

fn levels(ui: &mut Ui, curve: &mut Curve) {
    let mut first = curve.first_level();
    if row(ui, "First level", DragValue::new(&mut first).range(0..=LAST_LEVEL).speed(0.05))
        .changed()
    {
        curve.start = Some(first);
    }
    let mut is_timed = matches!(curve.advance, Advance::Seconds(_));
    choice(ui, "Levels end by", &mut is_timed, &[false, true], |is_timed| {
        if is_timed { "time" } else { "lines" }
    });
    match (&mut curve.advance, is_timed) {
        (Advance::Lines(lines), false) => {
            let mut wanted = Some(*lines);
            count(ui, "Lines a level", &mut wanted, 0.1);
            *lines = wanted.unwrap_or(NonZeroU32::MIN);
            choice(ui, "Spare lines", &mut curve.surplus, Surplus::ALL, Surplus::name);
        }
        (Advance::Seconds(seconds), true) => {
            decimal(ui, "Seconds a level", seconds, 0.2);
        }
        _ => {
            curve.advance = Decimal::new(30.0)
                .filter(|_| is_timed)
                .map_or(Curve::default().advance, Advance::Seconds)
        }
    }
    decimal(ui, "Growth", &mut curve.growth, 0.002);
}

fn lock_and_garbage(ui: &mut Ui, curve: &mut Curve) {
    if curve.lock_delay.is_empty() {
        let usual = Decimal::new(curve.pace(curve.first_level()).lock.as_secs_f64());
        curve.lock_delay.extend(usual.and_then(|mut delay| {
            decimal(ui, "Lock delay", &mut delay, 0.005).then_some((0, delay))
        }));
    } else {
        points(ui, "Lock delay", &mut curve.lock_delay);
    }
    let mut resets = curve.resets();
    if row(ui, "Lock resets", DragValue::new(&mut resets).speed(0.1)).changed() {
        curve.lock_resets = Some(resets);
    }
    let mut rises = !curve.garbage.is_empty();
    flag(ui, "Garbage rises", &mut rises);
    if rises == curve.garbage.is_empty() {
        curve.garbage =
            Decimal::new(10.0).filter(|_| rises).map(|seconds| (0, seconds)).into_iter().collect();
    }
    points(ui, "Garbage time", &mut curve.garbage);
}

fn adaptation(ui: &mut Ui, adapt: &mut Option<Adaptation>) {
    let mut adapts = adapt.is_some();
    flag(ui, "Speed adapts", &mut adapts);
    *adapt = adapts.then(|| adapt.unwrap_or_default());
    let names = [
        ("Low stack", "A stack up to this share of the well's height is low"),
        ("High stack", "A stack of at least this share is near the top"),
        ("Rise", "What each piece adds to the speed while the stack is low"),
        ("Relief", "What each piece takes off it near the top"),
        ("Slowest", "The least speed, as a share of the curve's"),
        ("Fastest", "The greatest speed, as a share of the curve's"),
    ];
    for ((name, help), (_, value, [least, most])) in
        names.into_iter().zip(adapt.iter_mut().flat_map(Adaptation::fields))
    {
        row(ui, name, DragValue::new(value).range(least..=most).speed(0.2).suffix("%"))
            .on_hover_text(help);
    }
}

fn opponent(ui: &mut Ui, curve: &mut Curve) {
    let mut has_opponent = !curve.bursts.is_empty();
    flag(ui, "Opponent", &mut has_opponent);
    if has_opponent == curve.bursts.is_empty() {
        curve.bursts = Vec::from_iter(Burst::new(15.0, 3).filter(|_| has_opponent));
    }
    for burst in &mut curve.bursts {
        let (mut seconds, mut rows) = (burst.seconds().get(), burst.rows());
        row(
            ui,
            "Burst after",
            DragValue::new(&mut seconds)
                .range(Burst::SECONDS)
                .speed(0.1)
                .max_decimals(6)
                .suffix(" s"),
        );
        row(ui, "   rows", DragValue::new(&mut rows).range(Burst::ROWS).speed(0.05));
        *burst = Burst::new(seconds, rows).unwrap_or(*burst);
    }
    if let Some(&last) = curve.bursts.last() {
        ui.label("");
        ui.horizontal(|ui| {
            curve.bursts.extend(ui.small_button("Add a burst").clicked().then_some(last));
            if curve.bursts.len() > 1 && ui.small_button("Remove").clicked() {
                curve.bursts.pop();
            }
        });
        ui.end_row();
        decimal(ui, "Warning time", &mut curve.burst_warning, 0.05);
    }
}

/// Shows the fields for a time in seconds that can differ from level to level.
fn points(ui: &mut Ui, name: &str, points: &mut Points) {
    let mut list: Vec<(u8, Decimal)> = points.clone().into_iter().collect();
    for index in 0..list.len() {
        let lowest = index.checked_sub(1).map_or(0, |before| list[before].0 + 1);
        let highest = list.get(index + 1).map_or(LAST_LEVEL, |next| next.0 - 1);
        decimal(ui, name, &mut list[index].1, 0.01);
        row(
            ui,
            "   at level",
            DragValue::new(&mut list[index].0).range(lowest..=highest).speed(0.05),
        );
    }
    if let Some(&(level, seconds)) = list.last() {
        ui.label("");
        ui.horizontal(|ui| {
            list.extend(
                (ui.small_button("Add a level").clicked() && level < LAST_LEVEL)
                    .then(|| ((level + 10).min(LAST_LEVEL), seconds)),
            );
            if list.len() > 1 && ui.small_button("Remove").clicked() {
                list.pop();
            }
        });
        ui.end_row();
    }
    *points = list.into_iter().collect();
}
