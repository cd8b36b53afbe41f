//! What each cue sounds like.

use std::f32::consts::TAU;

/// Samples a second.
pub(super) const RATE: u32 = 48_000;
const LOUDNESS: f32 = 0.22;
/// The seconds over which a note swells, so that it starts without a click.
const ATTACK: f32 = 0.004;

/// Something in a game that can be heard. Of two that happen at once, the greater is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cue {
    Move,
    /// Something heavy is pushed, or lands.
    Push,
    Match,
    Clear,
    Spin,
    LevelUp,
    Win,
}

impl Cue {
    /// The pitches in semitones above middle C, the seconds between them, and the seconds that each lasts.
    fn notes(self) -> (&'static [i8], f32, f32) {
        match self {
            Self::Move => (&[-3], 0.0, 0.035),
            Self::Push => (&[-12, -17], 0.02, 0.08),
            Self::Match => (&[12, 19], 0.05, 0.14),
            Self::Clear => (&[24, 19, 16, 12], 0.035, 0.16),
            Self::Spin => (&[12, 18, 24, 30], 0.03, 0.18),
            Self::LevelUp => (&[2, 7, 9, 14, 19], 0.06, 0.2),
            Self::Win => (&[0, 4, 7, 12, 16], 0.1, 0.5),
        }
    }

    /// The sound, after `delay` seconds of silence.
    pub(crate) fn samples(self, delay: f32) -> Vec<f32> {
        let ((pitches, step, length), count) =
            (self.notes(), |seconds: f32| (seconds * RATE as f32) as usize);
        let start = |index: usize| count(delay + step * index as f32);
        let mut samples = vec![0.0; start(pitches.len() - 1) + count(length)];
        for (index, &pitch) in pitches.iter().enumerate() {
            let frequency = 261.63 * (f32::from(pitch) / 12.0).exp2();
            for (offset, sample) in samples[start(index)..][..count(length)].iter_mut().enumerate()
            {
                let time = offset as f32 / RATE as f32;
                let (phase, swell) = (TAU * frequency * time, (time / ATTACK).min(1.0));
                let tone = phase.sin() + 0.3 * (2.0 * phase).sin() + 0.1 * (3.0 * phase).sin();
                *sample += LOUDNESS * tone * swell * (1.0 - time / length).powi(3);
            }
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::Cue::*;

    #[test]
    fn each_cue_can_be_heard_is_its_own_and_neither_clips_nor_clicks() {
        let all = [Move, Push, Match, Clear, Spin, LevelUp, Win].map(|cue| cue.samples(0.0));
        for (index, samples) in all.iter().enumerate() {
            let peak = samples.iter().fold(0.0, |most, own| own.abs().max(most));
            assert!((0.05..0.9).contains(&peak), "{peak}");
            assert!(samples[0].abs().max(samples[samples.len() - 1].abs()) < 0.001);
            assert!(!all[..index].contains(samples));
        }
    }
}
