//! The forms for a blocks level's queue, goals, rules and curve.

use std::num::NonZeroU32;

use egui::{CollapsingHeader, DragValue, Ui};
use gridwright_rules::blocks::{
    Adaptation, Advance, Burst, Curve, CurveKind, Decimal, Descent, Draft, Kicks, LAST_LEVEL,
    Points, Rules, Surplus,
};

use crate::widgets::form::{choice, count, count_field, flag, grid, row, text};

pub(super) fn goals(ui: &mut Ui, draft: &mut Draft) {
    grid(ui, "goals", |ui| {
        let mut queue = Some(draft.queue.clone());
        text(ui, "Queue", &mut queue)
            .on_hover_text("A list like TIO, a pattern like I,*p4 or [SZ], bag or random");
        draft.queue = queue.unwrap_or_default();
        let goals = &mut draft.goals;
        count(ui, "Perfect clear", &mut goals.perfect_clear, 0.05);
        count(ui, "Lines", &mut goals.lines, 0.1);
        flag(ui, "All garbage", &mut goals.garbage);
        count(ui, "Pieces", &mut goals.survive, 0.3);
        count(ui, "Reach level", &mut goals.level, 0.05);
        count(ui, "T-spins", &mut goals.t_spins, 0.05);
        ui.label("   of 1, 2, 3 lines").on_hover_text("T-spin singles, doubles and triples");
        ui.horizontal(|ui| {
            for (size, own) in
                ["singles", "doubles", "triples"].into_iter().zip(&mut goals.t_spins_by_size)
            {
                let name = format!("T-spin {size}");
                ui.add(count_field(own, 0.05)).accessible_name(&name).on_hover_text(name);
            }
        });
        ui.end_row();
        count(ui, "Score", &mut goals.score, 10.0);
        let whole = goals.seconds.and_then(|own| NonZeroU32::new(own.get().ceil() as u32));
        let mut seconds = whole;
        count(ui, "Within seconds", &mut seconds, 0.5);
        if seconds != whole {
            goals.seconds = seconds.and_then(|own| Decimal::new(own.get().min(1_000_000).into()));
        }
    })
}

pub(super) fn show(ui: &mut Ui, draft: &mut Draft) {
    grid(ui, "rules", |ui| {
        let mut height = draft.visible_rows();
        if row(
            ui,
            "Well's height",
            DragValue::new(&mut height).range(4..=40).clamp_existing_to_range(false).speed(0.05),
        )
        .changed()
        {
            draft.height = NonZeroU32::new(height);
        }
        let rules = &mut draft.rules;
        flag(ui, "Hold", &mut rules.hold);
        choice(ui, "Drop", &mut rules.drop, Descent::ALL, Descent::name);
        choice(ui, "Kicks", &mut rules.kicks, Kicks::ALL, Kicks::name);
        flag(ui, "Half turns", &mut rules.half_turns);
        row(
            ui,
            "Next pieces",
            DragValue::new(&mut rules.previews).range(0..=Rules::MOST_PREVIEWS).speed(0.05),
        );
    });
    CollapsingHeader::new("Speed curve").show_unindented(ui, |ui| {
        grid(ui, "curve", |ui| {
            speed(ui, &mut draft.curve);
            levels(ui, &mut draft.curve);
            lock_and_garbage(ui, &mut draft.curve);
            adaptation(ui, &mut draft.curve.adapt);
            opponent(ui, &mut draft.curve);
        })
    });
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
