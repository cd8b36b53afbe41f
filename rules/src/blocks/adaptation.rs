//! A speed that follows how the player is doing.

/// How the speed changes after each piece. Every field is a percentage: of the well's height, or of the curve's speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adaptation {
    /// A stack that is at most this high is low.
    pub low: u16,
    /// A stack that is at least this high is near the top.
    pub high: u16,
    /// What a piece that leaves the stack low adds to the speed.
    pub rise: u16,
    /// What a piece that leaves it near the top takes off.
    pub relief: u16,
    /// The least speed.
    pub slowest: u16,
    /// The greatest speed.
    pub fastest: u16,
}

impl Default for Adaptation {
    fn default() -> Self {
        Self { low: 30, high: 60, rise: 2, relief: 20, slowest: 50, fastest: 200 }
    }
}

impl Adaptation {
    /// The speed at which every game starts.
    pub const USUAL_SPEED: u16 = 100;

    /// Each field with its key in a pack, and its least and greatest value.
    pub fn fields(&mut self) -> [(&'static str, &mut u16, [u16; 2]); 6] {
        [
            ("low", &mut self.low, [0, 100]),
            ("high", &mut self.high, [0, 100]),
            ("rise", &mut self.rise, [0, 1000]),
            ("relief", &mut self.relief, [0, 1000]),
            ("slowest", &mut self.slowest, [1, Self::USUAL_SPEED]),
            ("fastest", &mut self.fastest, [Self::USUAL_SPEED, 10_000]),
        ]
    }

    /// The rows of the highest stack that is low, and of the lowest that is near the top.
    pub fn rows(&self, height: u32) -> [u64; 2] {
        let [low, high] = [self.low, self.high].map(|own| u64::from(own) * u64::from(height));
        [low / 100, high.div_ceil(100)]
    }

    pub(super) fn fault(mut self) -> Option<String> {
        let is_reversed = self.low >= self.high;
        let outside = |(key, value, [least, most]): (_, &mut u16, [u16; 2])| {
            (!(least..=most).contains(value))
                .then(|| format!("`adapt.{key}` must be from {least} to {most}"))
        };
        let reversed = is_reversed.then(|| "`adapt.low` must be less than `adapt.high`".into());
        self.fields().into_iter().find_map(outside).or(reversed)
    }

    /// The speed after a piece has left a stack of so many `rows`.
    pub(super) fn after(&self, speed: u16, rows: u64, height: u32) -> u16 {
        match self.rows(height) {
            [low, _] if rows <= low => (speed + self.rise).min(self.fastest),
            [_, high] if rows >= high => speed.saturating_sub(self.relief).max(self.slowest),
            _ => speed,
        }
    }
}
