//! What wins a level.

use std::num::NonZeroU32;

use super::Decimal;

/// A level is won when every goal that is set is met. A level with no goal is endless.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Goals {
    /// Empty the well by clearing at most this many rows.
    pub perfect_clear: Option<NonZeroU32>,
    /// Clear this many lines.
    pub lines: Option<NonZeroU32>,
    /// Leave no garbage.
    pub garbage: bool,
    /// Place this many pieces.
    pub survive: Option<NonZeroU32>,
    /// Reach this level.
    pub level: Option<NonZeroU32>,
    /// Make this many full T-spins that clear lines.
    pub t_spins: Option<NonZeroU32>,
    /// Make this many that clear exactly one, two and three lines. They count toward `t_spins` too.
    pub t_spins_by_size: [Option<NonZeroU32>; 3],
    /// Score this many points.
    pub score: Option<NonZeroU32>,
    /// Meet the other goals within this time.
    pub seconds: Option<Decimal>,
}

impl Goals {
    /// Each goal that is a count, with its key in a pack.
    pub fn counts(&mut self) -> [(&'static str, &mut Option<NonZeroU32>); 9] {
        let [singles, doubles, triples] = &mut self.t_spins_by_size;
        [
            ("perfect_clear", &mut self.perfect_clear),
            ("lines", &mut self.lines),
            ("survive", &mut self.survive),
            ("level", &mut self.level),
            ("t_spins", &mut self.t_spins),
            ("t_spin_singles", singles),
            ("t_spin_doubles", doubles),
            ("t_spin_triples", triples),
            ("score", &mut self.score),
        ]
    }

    /// Each goal that is set, as its key in a pack and its number. The number for garbage is 0, and seconds are
    /// rounded up.
    pub fn list(&self) -> impl Iterator<Item = (&'static str, u32)> {
        let counts = { *self }.counts().map(|(name, count)| Some((name, (*count)?.get())));
        let seconds = self.seconds.map(|seconds| ("seconds", seconds.get().ceil() as u32));
        counts.into_iter().flatten().chain(self.garbage.then_some(("garbage", 0))).chain(seconds)
    }

    /// Whether no goal is set.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether a goal is to make T-spins.
    pub fn has_spins(&self) -> bool {
        self.t_spins.is_some() || self.t_spins_by_size != [None; 3]
    }

    /// The singles, doubles and triples that meet the goals with the fewest lines, once those `made` are counted.
    pub fn missing_spins(&self, made: [u32; 3]) -> [u32; 3] {
        let count = |goal: Option<NonZeroU32>| goal.map_or(0, NonZeroU32::get);
        let mut missing =
            [0, 1, 2].map(|size| count(self.t_spins_by_size[size]).saturating_sub(made[size]));
        missing[0] +=
            made.into_iter().chain(missing).fold(count(self.t_spins), u32::saturating_sub);
        missing
    }
}
