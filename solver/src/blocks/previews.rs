//! The share of queues that a player can win who knows the queue's pattern, but sees only the previews and the hold.
//!
//! The search takes the best choice at each turn, and adds up over the pieces that may come into sight.

use std::rc::Rc;

use gridwright_rules::blocks::{Piece, Puzzle};
use gridwright_rules::counted;
use rustc_hash::FxHashMap;

use super::costs;
use super::exact::Exact;
use super::node::Node;
use super::queues::Queues;
use super::state_space::StateSpace;
use super::timing::is_timeless;
use crate::budget::{Budget, Meter};
use crate::{Control, Limit, Limits, Share};

/// How many queues the best play wins, if it goes by what is in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Previewed {
    /// The queues that it is proved to win, out of all.
    pub share: Share,
    /// How many more it may win, if a limit ended the search.
    pub undecided: u64,
    /// Whether any piece that matters is unknown at the start. If not, the previews make no difference.
    pub hides_pieces: bool,
    previews: u8,
}

impl Previewed {
    /// Searches on one thread. `queues` are those that can be won by knowing them whole, if they have been
    /// counted. There is no answer where the queues can't be searched at all.
    pub fn count(
        puzzle: &Puzzle,
        queues: Option<&Queues>,
        limits: &Limits,
        control: &Control,
    ) -> Option<Self> {
        let (queue, previews) = (puzzle.queue(), puzzle.draft().rules.previews);
        let exact = Exact::new(puzzle).filter(|_| is_timeless(puzzle))?;
        let in_sight = exact.horizon.min(usize::from(previews) + 1);
        let (openings, ways) = (queue.ways(in_sight)?, queue.ways(exact.horizon)?);
        let hides_pieces = openings < ways;
        let foreseen = queues.filter(|own| !own.is_sample).map(|own| own.share);
        if let Some(share) =
            foreseen.filter(|own| !hides_pieces || own.count == 0 || exact.is_won())
        {
            return Some(Self { share, undecided: 0, hides_pieces, previews });
        }
        let (budget, any_queue) = (Budget::new(limits, control), exact.queue(0));
        let space = exact.space(&any_queue);
        let mut search = Search {
            puzzle,
            space: &space,
            completions: Vec::from_iter(
                (0..=exact.horizon).filter_map(|seen| Some(ways / queue.ways(seen)?)),
            ),
            seen: Vec::new(),
            boards: vec![Board::of(space.start)],
            numbers: FxHashMap::default(),
            values: FxHashMap::default(),
            t_counts: FxHashMap::default(),
            meter: budget.meter(),
        };
        let (mut won, mut undecided) = (0, ways);
        for seed in 0..openings {
            search.seen = queue.pieces(seed).take(in_sight).collect();
            let Ok(wins) = search.turn(0, None, 0) else { break };
            (won, undecided) = (won + wins, undecided - ways / openings);
        }
        // Whole queues differ past the horizon too.
        let alike = foreseen.map_or(1, |all| all.total / ways);
        let most = foreseen.map_or(u64::MAX, |all| all.count).min((won + undecided) * alike);
        let share = Share { count: won * alike, total: ways * alike };
        Some(Self { share, undecided: most.saturating_sub(share.count), hides_pieces, previews })
    }

    /// The least and the most that the share can be.
    pub fn bounds(&self) -> [f64; 2] {
        [0, self.undecided]
            .map(|more| Share { count: self.share.count + more, ..self.share }.rate())
    }
}

impl std::fmt::Display for Previewed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Share { count, total }, [least, most]) =
            (self.share, self.bounds().map(|own| own * 100.0));
        let previews = counted(self.previews.into(), "preview");
        match self.undecided {
            0 => write!(f, "with {previews}, {count} of {total} can be won: {least:.1}%"),
            _ => write!(
                f,
                "with {previews}, {least:.1}% to {most:.1}% can be won, as far as it was searched"
            ),
        }
    }
}

/// Stands for the board of a game that is won.
const WON: u32 = u32::MAX;

/// A position without its queue and its hold.
struct Board {
    node: Node,
    /// The boards that each kind of piece leads to, the best first.
    children: [Option<Rc<[u32]>>; 7],
    /// Whether any pieces at all can win from here.
    is_open: Option<bool>,
}

impl Board {
    fn of(node: Node) -> Self {
        Self { node, children: Default::default(), is_open: None }
    }
}

struct Search<'a, 'm> {
    puzzle: &'a Puzzle,
    space: &'a StateSpace<'a>,
    /// How many queues start with the same pieces, by the number of those pieces.
    completions: Vec<u64>,
    /// The start of the queue, as far as it has come into sight.
    seen: Vec<Piece>,
    boards: Vec<Board>,
    numbers: FxHashMap<Node, u32>,
    /// By the board, the hold, the index of the piece in play, the pieces in sight, and those that may follow.
    values: FxHashMap<(u32, Option<Piece>, u8, u32, u8), u64>,
    t_counts: FxHashMap<(usize, u8, u64), u64>,
    meter: Meter<'m>,
}

/// Each method gives the wins among the queues that start with what has been seen.
impl Search<'_, '_> {
    fn horizon(&self) -> usize {
        self.completions.len() - 1
    }

    /// The pieces that may come into sight next, one bit each. With their index, they decide all that may follow.
    fn following(&self) -> u8 {
        self.puzzle.queue().choices(&self.seen).map(|piece| 1 << piece as u8).sum()
    }

    /// The queues that have at least this many Ts among the pieces that are not yet in sight.
    fn with_t_pieces(&mut self, count: u64) -> u64 {
        let (seen, key) = (self.seen.len(), (self.seen.len(), self.following(), count));
        if count == 0 || count > (self.horizon() - seen) as u64 {
            return if count == 0 { self.completions[seen] } else { 0 };
        } else if let Some(&known) = self.t_counts.get(&key) {
            return known;
        }
        let mut sum = 0;
        for piece in self.puzzle.queue().choices(&self.seen) {
            self.seen.push(piece);
            sum += self.with_t_pieces(count - u64::from(piece == Piece::T));
            self.seen.pop();
        }
        self.t_counts.insert(key, sum);
        sum
    }

    fn t_pieces_in_sight(&self, held: Option<Piece>, next: usize) -> usize {
        self.seen[next..].iter().chain(&held).filter(|&&own| own == Piece::T).count()
    }

    /// No play wins more from this board, with `held` and the pieces from the index `next` on.
    fn most_wins(&mut self, board: u32, held: Option<Piece>, next: usize) -> u64 {
        let spins: u64 = self.space.missing_spins(&self.boards[board as usize].node).iter().sum();
        self.with_t_pieces(spins.saturating_sub(self.t_pieces_in_sight(held, next) as u64))
    }

    /// Brings into sight what shows while the piece with this index is in play.
    fn reveal(
        &mut self,
        next: usize,
        play: impl Fn(&mut Self) -> Result<u64, Limit>,
    ) -> Result<u64, Limit> {
        let previews = usize::from(self.puzzle.draft().rules.previews);
        if self.seen.len() >= self.horizon().min(next + previews + 1) {
            return play(self);
        }
        self.puzzle.queue().choices(&self.seen).try_fold(0, |sum, piece| {
            self.seen.push(piece);
            let wins = play(self);
            self.seen.pop();
            Ok(sum + wins?)
        })
    }

    fn turn(&mut self, board: u32, held: Option<Piece>, next: usize) -> Result<u64, Limit> {
        let in_sight = self.seen[next..].iter().fold(0, |all, &piece| all << 3 | piece as u32);
        let key = (board, held, next as u8, in_sight, self.following());
        if let Some(&wins) = self.values.get(&key) {
            return Ok(wins);
        }
        self.meter.node()?;
        self.meter.work(costs::PREVIEWED_TURN)?;
        let wins = self.choose(board, held, next)?;
        self.meter.hold(2 * size_of_val(&(key, wins)))?;
        self.values.insert(key, wins);
        Ok(wins)
    }

    fn choose(&mut self, board: u32, held: Option<Piece>, next: usize) -> Result<u64, Limit> {
        let Some(&piece) = self.seen.get(next) else {
            return held.map_or(Ok(0), |held| self.place(board, held, None, next));
        };
        let node = &self.boards[board as usize].node;
        let t_pieces = self.t_pieces_in_sight(held, next) + self.horizon() - self.seen.len();
        if !node.well.fits(self.puzzle.spawn(piece)) || !self.space.may_win_with(node, t_pieces) {
            return Ok(0);
        }
        let own = self.place(board, piece, held, next + 1)?;
        if own == self.most_wins(board, held, next) || !self.puzzle.draft().rules.hold {
            return Ok(own);
        }
        Ok(own.max(match held {
            Some(held) if held != piece => self.place(board, held, Some(piece), next + 1)?,
            // Filling the hold shows one more piece before anything is placed.
            None if next + 1 < self.horizon() => self.reveal(next + 1, |search| {
                search.place(board, search.seen[next + 1], Some(piece), next + 2)
            })?,
            _ => 0,
        }))
    }

    /// Places `piece` as well as can be. The piece with the index `next` comes after it.
    fn place(
        &mut self,
        board: u32,
        piece: Piece,
        held: Option<Piece>,
        next: usize,
    ) -> Result<u64, Limit> {
        let (all, mut best) = (self.completions[self.seen.len()], 0);
        // Few boards can still be emptied, which is worth finding out once for all queues.
        let is_clear = self.puzzle.draft().goals.perfect_clear.is_some();
        for &child in self.children(board, piece)?.iter() {
            if child == WON {
                return Ok(all);
            } else if best < self.most_wins(child, held, next)
                && (!is_clear || self.is_open(child)?)
            {
                best = best.max(self.reveal(next, |search| search.turn(child, held, next))?);
            }
        }
        Ok(best)
    }

    fn is_open(&mut self, board: u32) -> Result<bool, Limit> {
        if let Some(known) = self.boards[board as usize].is_open {
            return Ok(known);
        }
        let mut is_open = false;
        for piece in Piece::ALL {
            if !is_open && self.puzzle.queue().most_of(piece) != Some(0) {
                for &child in self.children(board, piece)?.iter() {
                    is_open = is_open || child == WON || self.is_open(child)?;
                }
            }
        }
        Ok(*self.boards[board as usize].is_open.insert(is_open))
    }

    fn children(&mut self, board: u32, piece: Piece) -> Result<Rc<[u32]>, Limit> {
        let Board { node, children, .. } = &self.boards[board as usize];
        if let Some(known) = &children[piece as usize] {
            return Ok(Rc::clone(known));
        }
        self.meter.node()?;
        let mut ranked = Vec::new();
        let win = self.space.place(node, piece, false, usize::MAX, &mut |child| {
            ranked.push((self.space.promise(&child), child.node));
        });
        self.meter.work(costs::EXPAND + costs::BEAM_CHILD * ranked.len())?;
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let before = self.boards.len();
        let number = |(_, node)| {
            *self.numbers.entry(node).or_insert_with(|| {
                self.boards.push(Board::of(node));
                self.boards.len() as u32 - 1
            })
        };
        let children: Rc<[u32]> =
            if win.is_some() { [WON].into() } else { ranked.into_iter().map(number).collect() };
        self.meter
            .hold(3 * size_of::<Board>() * (self.boards.len() - before) + 4 * children.len())?;
        Ok(Rc::clone(self.boards[board as usize].children[piece as usize].insert(children)))
    }
}
