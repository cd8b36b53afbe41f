//! The keys that only a blocks level has.

use std::sync::LazyLock;

use gridwright_rules::blocks::{Adaptation, CurveKind, Descent, Kicks, LAST_LEVEL, Rules, Surplus};

use crate::table::key::{Key, Shape};

const DECIMAL: Shape = Shape::NumberFromZero(Some(1_000_000));

pub(super) static ALL: LazyLock<[Key; 5]> = LazyLock::new(|| {
    [
        Key::new("queue", Shape::Text).described(
            "The order of the pieces: a list such as TIO, a pattern such as I,*p4 or [SZ], or one \
             of the words bag and random.",
        ),
        GOALS.clone(),
        RULES.clone(),
        Key::new("height", Shape::Between(4, 40)),
        CURVE.clone(),
    ]
});

pub(super) static GOALS: LazyLock<Key> = LazyLock::new(|| {
    let goals = [
        Key::new("perfect_clear", Shape::COUNT),
        Key::new("lines", Shape::COUNT),
        Key::new("garbage", Shape::Flag),
        Key::new("survive", Shape::COUNT),
        Key::new("level", Shape::COUNT),
        Key::new("t_spins", Shape::COUNT).later().described("Full T-spins that clear a line."),
        Key::new("t_spin_singles", Shape::COUNT).later(),
        Key::new("t_spin_doubles", Shape::COUNT).later(),
        Key::new("t_spin_triples", Shape::COUNT).later(),
        Key::new("score", Shape::COUNT).later(),
        Key::new("seconds", DECIMAL)
            .later()
            .described("The time within which the other goals must be met."),
    ];
    Key::table("goals", goals)
});

pub(super) static RULES: LazyLock<Key> = LazyLock::new(|| {
    let rules = [
        Key::new("hold", Shape::Flag),
        Key::choice("drop", Descent::ALL, Descent::name),
        Key::choice("kicks", Kicks::ALL, Kicks::name),
        Key::new("previews", Shape::Between(0, Rules::MOST_PREVIEWS.into())),
        Key::new("half_turns", Shape::Flag).later(),
    ];
    Key::table("rules", rules)
});

pub(super) static CURVE: LazyLock<Key> = LazyLock::new(|| {
    let points = |name| {
        Key::new(name, Shape::Number.or(Shape::list(Shape::pair(DECIMAL)))).described(
            "A number of seconds for all speed levels, or a list of [speed level, seconds] points.",
        )
    };
    let members = [
        Key::choice("kind", CurveKind::ALL, CurveKind::name),
        Key::new("base", DECIMAL),
        Key::new("step", DECIMAL),
        Key::new("floor", DECIMAL),
        Key::new("exponent", DECIMAL),
        points("points"),
        Key::new("start", Shape::Between(0, LAST_LEVEL.into())),
        Key::new("lines", Shape::COUNT),
        Key::new("seconds", DECIMAL),
        Key::new("growth", DECIMAL),
        Key::choice("surplus", Surplus::ALL, Surplus::name),
        points("lock_delay"),
        Key::new("lock_resets", Shape::Between(0, u8::MAX.into())),
        points("garbage"),
        Key::new("adapt", Shape::Flag.or(ADAPT.shape.clone())).later().described("Whether the speed follows how the player is doing, or a table of percentages that say how."),
        Key::new("bursts", Shape::list(Shape::pair(DECIMAL))).later().described("An opponent's script, which repeats: a list of [seconds to wait, rows of garbage]."),
        Key::new("burst_warning", DECIMAL).later(),
    ];
    Key::table("curve", members)
});

pub(super) static ADAPT: LazyLock<Key> = LazyLock::new(|| {
    let mut usual = Adaptation::default();
    let members = usual
        .fields()
        .map(|(name, _, [least, most])| Key::new(name, Shape::Between(least.into(), most.into())));
    Key::table("adapt", members)
});
