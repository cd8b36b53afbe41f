//! The pieces that a level deals.

use std::str::FromStr;

use super::Piece;
use crate::Rng;

const MOST_PIECES: usize = 10_000;
const EVERY_PIECE: u8 = 0x7f;
/// The most queues that seeds enumerate. Draws beyond that come from the random number generator.
const MOST_NUMBERED: u64 = 1 << 48;
/// A prime, so that it shares no factor with any number of queues.
const STRIDE: u128 = 0x1fff_ffff_ffff_ffff;
const OFFSET: u128 = 0x9e37_79b9_7f4a_7c15;

/// A draw of one piece from `set`, which excludes the pieces of the `taken` draws just before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Draw {
    set: u8,
    taken: u8,
}

impl Draw {
    fn choices(self) -> u64 {
        u64::from(self.set.count_ones()) - u64::from(self.taken)
    }
}

/// A fixed list, a pattern, the bag or pure chance. It is read from its text form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Queue {
    draws: Vec<Draw>,
    /// Whether the draws repeat for ever.
    is_endless: bool,
    /// How many of the first draws the seed enumerates, and how many outcomes those draws have.
    numbered: (usize, u64),
}

impl Queue {
    fn new(draws: Vec<Draw>, is_endless: bool) -> Self {
        let mut queue = Self { draws, is_endless, numbered: (0, 1) };
        while let Some(draw) = queue
            .draw(queue.numbered.0)
            .filter(|draw| queue.numbered.1 * draw.choices() <= MOST_NUMBERED)
        {
            queue.numbered = (queue.numbered.0 + 1, queue.numbered.1 * draw.choices());
        }
        queue
    }

    /// The 7-bag: each run of seven pieces is a shuffle of the seven kinds.
    pub fn bag() -> Self {
        Self::new((0..7).map(|taken| Draw { set: EVERY_PIECE, taken }).collect(), true)
    }

    /// Each piece is any of the seven.
    pub fn random() -> Self {
        Self::new(vec![Draw { set: EVERY_PIECE, taken: 0 }], true)
    }

    fn draw(&self, index: usize) -> Option<Draw> {
        self.draws.get(if self.is_endless { index % self.draws.len() } else { index }).copied()
    }

    /// How many pieces it has, unless it never ends.
    pub fn length(&self) -> Option<usize> {
        (!self.is_endless).then_some(self.draws.len())
    }

    /// How many different sequences its first `pieces` can be, unless there are over 2⁴⁸. That many
    /// consecutive seeds deal each sequence once.
    pub fn ways(&self, pieces: usize) -> Option<u64> {
        let pieces = pieces.min(self.length().unwrap_or(usize::MAX));
        (pieces <= self.numbered.0)
            .then(|| (0..pieces).filter_map(|index| self.draw(index)).map(Draw::choices).product())
    }

    /// Whether every seed deals the same pieces.
    pub fn is_fixed(&self) -> bool {
        self.ways(usize::MAX) == Some(1)
    }

    /// The pieces that may be dealt after `dealt`, which are equally likely.
    pub fn choices(&self, dealt: &[Piece]) -> impl Iterator<Item = Piece> + use<> {
        let left = self.draw(dealt.len()).map_or(0, |draw| {
            let taken = dealt.iter().rev().take(draw.taken.into());
            taken.fold(draw.set, |left, &piece| left & !(1 << piece as u8))
        });
        Piece::ALL.into_iter().filter(move |&piece| left >> piece as u8 & 1 == 1)
    }

    /// The most pieces of one kind that it can deal, unless it never ends.
    pub fn most_of(&self, piece: Piece) -> Option<usize> {
        let may_deal = |draw: &&Draw| draw.taken == 0 && draw.set >> piece as u8 & 1 == 1;
        (!self.is_endless).then(|| self.draws.iter().filter(may_deal).count())
    }

    /// The queue with each piece replaced by its mirror image.
    #[must_use]
    pub fn mirrored(mut self) -> Self {
        let images = [Piece::I, Piece::L, Piece::J, Piece::O, Piece::Z, Piece::T, Piece::S];
        for draw in &mut self.draws {
            draw.set =
                (0..).zip(images).map(|(own, image)| (draw.set >> own & 1) << image as u8).sum();
        }
        self
    }

    /// The pieces of the game with this seed.
    pub fn pieces(&self, seed: u64) -> impl Iterator<Item = Piece> {
        let mut dealer = Dealer::new(self, seed);
        std::iter::from_fn(move || dealer.deal(self))
    }
}

/// How far a game has got in its queue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Dealer {
    dealt: usize,
    /// The outcomes of the enumerated draws still to come, as the digits of a mixed-radix number.
    digits: u64,
    left: u8,
    rng: Rng,
}

impl Dealer {
    pub(super) fn new(queue: &Queue, seed: u64) -> Self {
        let digits = (u128::from(seed) * STRIDE + OFFSET) % u128::from(queue.numbered.1);
        Self { dealt: 0, digits: digits as u64, left: 0, rng: Rng::new(seed) }
    }

    pub(super) fn deal(&mut self, queue: &Queue) -> Option<Piece> {
        let draw = queue.draw(self.dealt)?;
        let choice = if self.dealt < queue.numbered.0 {
            let digit = self.digits % draw.choices();
            self.digits /= draw.choices();
            digit as usize
        } else {
            self.rng.below(draw.choices() as usize)
        };
        if draw.taken == 0 {
            self.left = draw.set;
        }
        let later = (0..choice).fold(self.left, |left, _| left & left.wrapping_sub(1));
        let piece = *Piece::ALL.get(later.trailing_zeros() as usize)?;
        (self.dealt, self.left) = (self.dealt + 1, self.left & !(1 << piece as u8));
        Some(piece)
    }
}

impl FromStr for Queue {
    /// What is wrong, for a person.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "bag" => return Ok(Self::bag()),
            "random" => return Ok(Self::random()),
            _ => {}
        }
        let bit = |letter: char| {
            let unknown = || {
                format!(
                    "{letter:?} is not a piece; write a list like TIO, a pattern like I,*p4 or [SZ], bag or random"
                )
            };
            Piece::from_letter(letter).map(|piece| 1u8 << piece as u8).ok_or_else(unknown)
        };
        let (mut draws, mut rest) = (Vec::new(), text);
        loop {
            let mut letters =
                rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace()).chars();
            let Some(first) = letters.next() else { break };
            rest = letters.as_str();
            let set = match first {
                '*' => EVERY_PIECE,
                '[' => {
                    let (inside, after) = rest.split_once(']').ok_or("a [ is not closed")?;
                    let mut letters =
                        inside.trim_start_matches('^').chars().filter(|&c| c != ',' && c != ' ');
                    let named =
                        letters.try_fold(0, |set, letter| bit(letter).map(|bit| set | bit))?;
                    rest = after;
                    if inside.starts_with('^') { EVERY_PIECE & !named } else { named }
                }
                letter => bit(letter)?,
            };
            let size = set.count_ones() as u8;
            let count = if let Some(after) = rest.strip_prefix('!') {
                rest = after;
                size
            } else if let Some(after) = rest.strip_prefix(['p', 'P']) {
                rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
                after[..after.len() - rest.len()]
                    .parse()
                    .map_err(|_| "a p needs a number from 1 to 7 after it")?
            } else {
                1
            };
            if !(1..=size).contains(&count) {
                return Err(format!("{count} different pieces can't be drawn from {size}"));
            }
            draws.extend((0..count).map(|taken| Draw { set, taken }));
            if draws.len() > MOST_PIECES {
                return Err(format!("it has more than {MOST_PIECES} pieces"));
            }
        }
        if draws.is_empty() { Err("it has no pieces".into()) } else { Ok(Self::new(draws, false)) }
    }
}
