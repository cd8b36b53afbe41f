//! What a designer wants to know of the attempts at a level.

use std::collections::{BTreeMap, HashMap, HashSet};

use gridwright_formats::{Ending, Level};
use gridwright_rules::{Game, counted, with_draft};
use gridwright_solver::Control;

use super::plays::LevelPlays;
use super::replay::{Replayed, play};
use crate::checked::Checked;

/// The most positions of one level that are searched, to find the moves that lost it.
const MOST_SEARCHES: usize = 5000;
const MOST_PLACES: usize = 5;

/// A point in a game, which several attempts may have come to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// In how many attempts.
    pub attempts: usize,
    /// Words for it.
    pub description: String,
    /// The seed of one of them.
    pub seed: u64,
    /// Its moves up to there.
    pub moves: String,
}

/// The figures of a level's recorded attempts.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// How many people tried it.
    pub players: usize,
    /// How many of them won it.
    pub winners: usize,
    /// The median of the seconds that those spent on it until their first win.
    pub seconds_to_win: Option<f64>,
    /// The undos in all attempts.
    pub undos: u64,
    /// How many attempts ended in a restart.
    pub restarts: usize,
    /// The mean rating.
    pub stars: Option<f64>,
    /// The commonest positions in which people gave up, or left and didn't come back.
    pub given_up: Vec<Place>,
    /// The move that most often made the level impossible to win, in a genre where that can be proved.
    pub losing_move: Option<Place>,
    /// The shortest win, if it is shorter than the level's stored solution of the same game.
    pub shorter_win: Option<Place>,
}

/// Equal keys are counted together. The commonest come first.
fn commonest(places: impl IntoIterator<Item = (Vec<String>, Place)>) -> Vec<Place> {
    let mut all = BTreeMap::<_, Place>::new();
    places.into_iter().for_each(|(key, place)| all.entry(key).or_insert(place).attempts += 1);
    let mut all = Vec::from_iter(all.into_values());
    all.sort_by_key(|place| std::cmp::Reverse(place.attempts));
    all.truncate(MOST_PLACES);
    all
}

fn end_of(own: &Replayed, description: String) -> Place {
    Place { attempts: 0, description, seed: own.seed, moves: own.line.text.clone() }
}

impl Summary {
    /// Works them out. Finding the losing move takes searches, which `control` may stop.
    pub fn of(level: &Level, plays: &LevelPlays, control: &Control) -> Self {
        let (attempts, ending) = (&plays.attempts, |own: &Replayed| own.attempt.ending);
        let mut players = HashMap::<&str, (f64, bool)>::new();
        for own in attempts {
            if let (seconds, has_won @ false) = players.entry(&own.player).or_default() {
                (*seconds, *has_won) = (*seconds + own.attempt.seconds, ending(own) == Ending::Won);
            }
        }
        let mut times = Vec::from_iter(players.values().filter(|own| own.1).map(|own| own.0));
        times.sort_by(f64::total_cmp);
        let median = |last: usize| (times[last / 2] + times[last.div_ceil(2)]) / 2.0;
        let quits = attempts
            .iter()
            .filter(|own| matches!(ending(own), Ending::GaveUp | Ending::Unfinished));
        let stars: f64 = plays.stars.iter().map(|&own| f64::from(own)).sum();
        let (losing_move, shorter_win) = level.any_draft().map_or((None, None), |draft| {
            with_draft!(draft, |own: G| (
                losing_move::<G>(own, attempts, control),
                shorter_win::<G>(level, own, attempts)
            ))
        });
        Self {
            players: players.len(),
            winners: times.len(),
            seconds_to_win: times.len().checked_sub(1).map(median),
            undos: attempts.iter().map(|own| u64::from(own.attempt.undos)).sum(),
            restarts: attempts.iter().filter(|own| ending(own) == Ending::Restarted).count(),
            stars: (!plays.stars.is_empty()).then(|| stars / plays.stars.len() as f64),
            given_up: commonest(quits.map(|own| {
                (own.rows.clone(), end_of(own, format!("after {}", own.line.length())))
            })),
            losing_move,
            shorter_win,
        }
    }

    /// The figures for a person, each with its name. `plays` are those that this was made of.
    pub fn figures(&self, plays: &LevelPlays) -> Vec<(&'static str, String)> {
        let (wins, is_recorded) = (plays.wins(), self.players > 0);
        let time = |seconds: f64| {
            format!("{}:{:02}", seconds.round() as u64 / 60, seconds.round() as u64 % 60)
        };
        let some = |count: usize| (count > 0).then(|| counted(count, "attempt"));
        let all = [
            (
                "Attempts won",
                (wins.total > 0).then(|| {
                    format!("{} of {} ({:.0}%)", wins.count, wins.total, wins.rate() * 100.0)
                }),
            ),
            (
                "Players who won",
                is_recorded.then(|| format!("{} of {}", self.winners, self.players)),
            ),
            ("Median time to win", self.seconds_to_win.map(time)),
            ("Restarts, undos", is_recorded.then(|| format!("{}, {}", self.restarts, self.undos))),
            (
                "Rating",
                self.stars.map(|stars| format!("{stars:.1} of 5, from {}", plays.stars.len())),
            ),
            ("On older boards", some(plays.on_other_boards).map(|count| count + ", not counted")),
            ("Rejected", some(plays.rejected.len())),
        ];
        all.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    /// The places, each with a sentence about it.
    pub fn findings(&self) -> Vec<(String, &Place)> {
        let times = |place: &Place| counted(place.attempts, "attempt");
        let shorter = self
            .shorter_win
            .iter()
            .map(|own| (format!("Shorter than your solution: {}.", own.description), own));
        let losing = self
            .losing_move
            .iter()
            .map(|own| (format!("A dead end in {}, by {}.", times(own), own.description), own));
        let quits = self
            .given_up
            .iter()
            .map(|own| (format!("Given up in {}, {}.", times(own), own.description), own));
        shorter.chain(losing).chain(quits).collect()
    }
}

fn shorter_win<G: Checked>(
    level: &Level,
    draft: &G::Draft,
    attempts: &[Replayed],
) -> Option<Place> {
    let mut game = Game::<G>::new(G::validate(draft).puzzle?, level.seed.unwrap_or(0));
    game.play_text(level.solution.as_ref()?).ok()?;
    let stored = G::solution(game.moves(), true);
    let is_same_game = |own: &Replayed| own.seed == game.seed() || !G::has_chance(game.puzzle());
    // Where a clock runs, moves include waits, and only the pieces count.
    let is_shorter = |own: &&Replayed| {
        own.line.extent().0 < stored.extent().0
            || stored.pieces.is_none() && own.line.moves < stored.moves
    };
    let wins = Vec::from_iter(
        attempts
            .iter()
            .filter(|own| own.attempt.ending == Ending::Won && is_same_game(own))
            .filter(is_shorter),
    );
    let best = wins.iter().min_by_key(|own| (own.line.extent().0, own.line.moves))?;
    Some(Place {
        attempts: wins.len(),
        ..end_of(best, format!("{}, against {}", best.line.length(), stored.length()))
    })
}

fn losing_move<G: Checked>(
    draft: &G::Draft,
    attempts: &[Replayed],
    control: &Control,
) -> Option<Place> {
    let (puzzle, mut known) = (G::validate(draft).puzzle?, HashMap::new());
    let mut is_lost = |game: &Game<G>| {
        // Where the board's text may leave something out, only the same moves are sure to give the same position.
        let key = (
            game.seed(),
            if G::ROWS_TELL_ALL { G::rows(game.state()) } else { vec![game.moves_text()] },
        );
        if known.len() < MOST_SEARCHES && !known.contains_key(&key) {
            known.insert(key.clone(), G::is_lost(game, control));
        }
        known.get(&key).copied().flatten()
    };
    let mut found = Vec::new();
    for own in attempts {
        // A move that is made again and again in one attempt counts once.
        let mut seen = HashSet::new();
        let visit = |end: &Game<G>| {
            let Some(game) = first_lost(end, &mut is_lost) else { return };
            let place = Place {
                attempts: 0,
                description: G::last_move(&game),
                seed: own.seed,
                moves: game.moves_text(),
            };
            let key = G::rows(game.state());
            found.extend(seen.insert(key.clone()).then_some((key, place)));
        };
        play::<G>(&puzzle, &own.attempt, control, visit).ok()?;
    }
    commonest(found).into_iter().next()
}

/// The game just after the move that lost it, if it is proved that it could be won before that, and not after.
fn first_lost<G: Checked>(
    end: &Game<G>,
    is_lost: &mut impl FnMut(&Game<G>) -> Option<bool>,
) -> Option<Game<G>> {
    let (mut game, mut open, mut lost) = (is_lost(end)?.then(|| end.fork())?, 0, end.moves().len());
    game.seek(0);
    is_lost(&game).filter(|is_lost| !is_lost)?;
    while open + 1 < lost {
        game.seek(open.midpoint(lost));
        *(if is_lost(&game)? { &mut lost } else { &mut open }) = game.moves().len();
    }
    game.seek(lost);
    Some(game)
}
