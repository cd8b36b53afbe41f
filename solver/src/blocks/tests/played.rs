//! No proof may deny what a random game has achieved.

use std::num::NonZeroU32;

use gridwright_rules::blocks::*;
use gridwright_rules::{Cell, Game, Genre, Grid, Outcome, Rng};

use super::spins::spin_board;
use super::{plain, ragged};
use crate::blocks::exact::Exact;
use crate::blocks::timing::{is_timeless, needs_time};
use crate::blocks::well::{MOST_COLUMNS, Well, fill_down, ones};
use crate::blocks::{is_open, shorter_win};
use crate::budget::Budget;
use crate::cases::{self, Coverage, nodes, one_in, pick};
use crate::{Control, solve};

/// A level whose goals are what a random game achieved with this many `pieces`.
#[derive(Debug)]
struct Won {
    puzzle: Puzzle,
    seed: u64,
    pieces: usize,
    moves: Vec<Move>,
}

fn endless(draft: &Draft, seed: u64) -> Option<Game<Blocks>> {
    Some(Game::new(Blocks::validate(draft).puzzle?, seed))
}

/// Presses keys at random. Of a few tries for each piece, it keeps the one that leaves the lowest
/// stack.
fn game_of_keys(rng: &mut Rng) -> Option<Game<Blocks>> {
    use Move::*;
    let (width, rows) = (pick(rng, &[4, 4, 4, 5, 5, 6, 7]), 1 + rng.below(5) as u16);
    let pieces = 1 + rng.below(6);
    let has_slot = one_in(rng, 3);
    let mut draft =
        if has_slot { spin_board(rng, pieces.min(3)) } else { ragged(rng, width, rows, pieces) };
    if one_in(rng, 3) {
        draft.queue = pick(rng, &["bag", "random", "*p3", "*!", "[SZ],I,[^T]p2", "[IO]!,*"]).into();
    }
    let seconds = |seconds| Decimal::new(seconds).unwrap();
    let curve = &mut draft.curve;
    (curve.kind, curve.surplus) =
        (pick(rng, &[CurveKind::Linear, CurveKind::Classic]), pick(rng, Surplus::ALL));
    curve.advance = match NonZeroU32::new(rng.below(4) as u32) {
        Some(lines) => Advance::Lines(lines),
        None => Advance::Seconds(seconds(2.0)),
    };
    curve.garbage.extend(one_in(rng, 8).then(|| (1, seconds(1.5))));

    curve.bursts.extend(Burst::new(0.8, 2).filter(|_| one_in(rng, 12)));
    curve.adapt = one_in(rng, 6).then(Adaptation::default);

    let mut game = endless(&draft, rng.next_u64())?;
    let (puzzle, mut state) = (game.puzzle().clone(), game.state().clone());
    for _ in 0..pieces {
        // Random keys seldom spin, so here a placement is picked, and a spin if there is one.
        if has_slot && let Some(keys) = spinning_keys(rng, &puzzle, &state) {
            game.play_all(&keys).unwrap();
            state = game.state().clone();
            continue;
        }
        let attempt = |_| {
            let (mut state, count) = (state.clone(), rng.below(9));
            let all =
                [Left, Right, Clockwise, Anticlockwise, Flip, Down, Sink, Sink, Hold, Wait(900)];
            let mut keys: Vec<Move> = (0..count).map(|_| pick(rng, &all)).chain([Drop]).collect();
            keys.retain(|&key| Blocks::step(&puzzle, &mut state, key, &mut Vec::new()).is_ok());
            (state, keys)
        };
        let (after, keys) =
            (0..6).map(attempt).min_by_key(|(state, _)| state.stack().rows().len())?;
        game.play_all(&keys).unwrap();
        state = after;
        if state.stack().rows().is_empty() && !one_in(rng, 4) {
            break;
        }
    }
    Some(game)
}

/// The keys of the placement that leaves the highest score to be had with the piece after it.
fn spinning_keys(rng: &mut Rng, puzzle: &Puzzle, state: &State) -> Option<Vec<Move>> {
    let piece = state.falling()?.piece;
    let value = |after: &State| {
        let next =
            after.falling().filter(|at| at.piece == Piece::T).map(|_| plain::locks(puzzle, after));
        next.iter().flat_map(|all| all.values()).chain([after]).map(|own| own.counts().score).max()
    };
    let mut all = Vec::from_iter(plain::locks(puzzle, state));
    rng.shuffle(&mut all);
    let ((cells, spin), _) = all.into_iter().max_by_key(|(_, after)| value(after))?;
    let mut places = cells
        .into_iter()
        .flat_map(|[x, y]| Facing::ALL.map(|facing| Position { piece, facing, x, y }));
    state.keys_to_spin(puzzle, places.find(|&at| super::sorted(at) == cells)?, spin)
}

/// A well in which locking one piece gives `after`, with the position of that piece.
fn well_before(rng: &mut Rng, puzzle: &Puzzle, after: &Well) -> Option<(Well, Position)> {
    let x = rng.below(after.width) as i8;
    let y = rng.below(after.top() as usize + 3) as i8;
    let at = Position { piece: pick(rng, &Piece::ALL), facing: pick(rng, &Facing::ALL), x, y };
    if !(Well { columns: [0; MOST_COLUMNS], ..*after }).fits(at) {
        return None;
    }
    // Some of the piece's rows are full until it is taken out.
    let (mut well, rows) = (*after, at.cells().iter().fold(0, |rows, [_, y]| rows | 1 << y));
    for row in ones(rows) {
        let is_covered =
            |[x, y]: [i8; 2]| y as usize != row || well.columns[x as usize] >> y & 1 == 1;
        if !at.cells().into_iter().all(is_covered) || one_in(rng, 6) {
            let below = (1 << row) - 1;
            for column in &mut well.columns[..after.width] {
                *column = *column & below | 1 << row | (*column & !below) << 1;
            }
        }
    }
    at.cells().into_iter().for_each(|[x, y]| well.columns[x as usize] &= !(1 << y));
    let is_reached = || well.landings(puzzle, at.piece).iter().any(|landing| landing.covers(at));
    (well.top() <= u32::from(puzzle.height()).min(7) && is_reached()).then_some((well, at))
}

/// A queue that can play its pieces in `order`, as text, and a seed that deals it.
fn queue_for(rng: &mut Rng, mut order: Vec<Piece>, has_hold: bool) -> Option<(String, u64)> {
    order.extend((0..rng.below(3)).map(|_| pick(rng, &Piece::ALL)));
    let mut first = 0;
    while has_hold && first < order.len() {
        // The last of these pieces comes first, and waits in the hold.
        let last = first + rng.below(order.len() - first);
        order[first..=last].rotate_right(1);
        first = last + 1;
    }
    let odds = pick(rng, &[3, 1000]);
    let part = |piece: &Piece| match one_in(rng, odds) {
        true => format!("[{}{}]", piece.letter(), pick(rng, &["T", "SZ", "IO"])),
        false => piece.letter().into(),
    };
    let mut text: String = order.iter().map(part).collect();
    if order.len() <= 3 && one_in(rng, 4) {
        text = pick(rng, &["bag", "random", "*p4"]).into();
    }
    let queue: Queue = text.parse().ok()?;
    let mut seeds = 0..queue.ways(order.len())?;
    seeds
        .find(|&seed| order.iter().copied().eq(queue.pieces(seed).take(order.len())))
        .map(|seed| (text, seed))
}

/// Builds a perfect clear backward, by taking pieces out of full rows, and then plays it forward.
fn perfect_clear(rng: &mut Rng) -> Option<Game<Blocks>> {
    let width = pick(rng, &[4, 4, 5, 5, 6, 7, 10, 16]);
    let mut draft = ragged(rng, width, 4, 1);
    draft.height = NonZeroU32::new(pick(rng, &[4, 5, 6, 8, 9, 9, 10]));
    let rules = Blocks::validate(&draft).puzzle?;
    let (mut well, mut line) = (Well { columns: [0; MOST_COLUMNS], width: width.into() }, vec![]);
    for _ in 0..1 + rng.below(6) {
        let Some((before, at)) = (0..30).find_map(|_| well_before(rng, &rules, &well)) else {
            break;
        };
        well = before;
        line.insert(0, at);
    }
    let mut rows: Vec<Option<u32>> = (0..well.top().max(1)).rev().map(Some).collect();
    if one_in(rng, 8) {
        rows.insert(rng.below(rows.len() + 1), None);
    }
    draft.board = Grid::from_fn(width, rows.len() as u16, |Cell { x, y }| {
        let is_filled =
            rows[usize::from(y)].is_none_or(|y| well.columns[usize::from(x)] >> y & 1 == 1);
        if is_filled { pick(rng, &[Tile::Garbage, Tile::Block(Piece::T)]) } else { Tile::Empty }
    });
    let order = line.iter().map(|at| at.piece).collect();
    let seed;
    (draft.queue, seed) = queue_for(rng, order, draft.rules.hold)?;
    let mut game = endless(&draft, seed)?;
    for at in line {
        game.play_all(&game.state().keys_to(game.puzzle(), at)?).ok()?;
    }
    Some(game)
}

fn random_win(rng: &mut Rng) -> Option<Won> {
    let game = if one_in(rng, 2) { perfect_clear(rng) } else { game_of_keys(rng) }?;
    let (mut draft, end) = (game.puzzle().draft().clone(), game.state());
    let counts = end.counts();
    let is_clear = end.stack().rows().is_empty();
    let odds = if is_clear { pick(rng, &[1000, 1000, 2]) } else { pick(rng, &[1, 2]) };
    let mut goal = |count: u32| NonZeroU32::new(count).filter(|_| one_in(rng, odds));
    let goals = &mut draft.goals;
    (goals.lines, goals.survive) = (goal(counts.lines), goal(counts.pieces));
    goals.level = goal(end.rank().level.into());
    (goals.t_spins, goals.score) = (goal(counts.t_spins.iter().sum()), goal(counts.score as u32));
    goals.t_spins_by_size = counts.t_spins.map(goal);
    goals.seconds = Decimal::new(counts.time.as_secs_f64() + 0.001).filter(|_| one_in(rng, 4));
    goals.garbage = !end.stack().has_garbage() && one_in(rng, odds);
    if is_clear && !one_in(rng, 10) {
        // Empty rows under floating cells count toward the height, for as long as they are there.
        let (mut replay, mut rows) = (game.fork(), 0);
        replay.seek(0);
        for _ in 0..=game.moves().len() {
            rows = rows
                .max(replay.state().counts().lines + replay.state().stack().rows().len() as u32);
            replay.redo();
        }
        goals.perfect_clear = NonZeroU32::new(counts.painted_lines + rows + pick(rng, &[0, 0, 1]));
    }

    let mut again = endless(&draft, game.seed())?;
    let _ = again.play_all(game.moves());
    (again.outcome() == Outcome::Won && !again.moves().is_empty()).then(|| Won {
        puzzle: again.puzzle().clone(),
        seed: game.seed(),
        moves: again.moves().to_vec(),
        pieces: again.state().counts().pieces as usize,
    })
}

fn check(
    &Won { ref puzzle, seed, pieces, ref moves }: &Won,
    rng: &mut Rng,
    coverage: &mut Coverage,
) {
    let (draft, control, exact) = (puzzle.draft(), Control::new(), Exact::new(puzzle));
    let is_tiled = exact.as_ref().is_some_and(Exact::is_tiled);
    // A tiling's nodes are far cheaper than a placement's. A bot needs few, since it proves
    // nothing.
    let limits = nodes(if is_tiled {
        3000
    } else if exact.is_some() {
        150
    } else {
        10
    });
    let tried_first = pick(rng, &[seed, 0]);
    coverage.admit(&solve::<Blocks>(puzzle, tried_first, &limits, &control).unwrap().verdict);

    let shorter = shorter_win(puzzle, seed, pieces + 1, &limits, &control).unwrap();
    if let Some(keys) = coverage.admit_shorter(shorter) {
        let mut game = Game::<Blocks>::new(puzzle.clone(), seed);
        game.play_all(&keys).unwrap();
        assert!(game.state().counts().pieces as usize <= pieces, "{keys:?}");
    }

    // No point of a game that goes on to win is a dead end.
    if pieces <= 3 {
        let mut game = Game::<Blocks>::new(puzzle.clone(), seed);
        game.play_all(&moves[..rng.below(moves.len())]).unwrap();
        let is_open = is_open(puzzle, game.state());
        assert_ne!(is_open, Some(false), "after {}", game.moves_text());
        coverage.note("found open midway", is_open.is_some() && !game.moves().is_empty());
    }

    // Queues are counted in batches, which share their search.
    if let Some(exact) = exact.filter(|_| is_timeless(puzzle) && !puzzle.queue().is_fixed()) {
        let solved = exact.search_seeds(seed, 6, false, &Budget::new(&limits, &control)).solved;
        assert_ne!(solved.first(), Some(&false), "the game's queue is counted as lost");
        coverage.note("queue counted", !solved.is_empty());
    }

    let opening = Blocks::start(puzzle, seed);
    let occupied = Well::of(opening.stack(), puzzle.width()).occupied_rows();
    let (is_clear, floats) = (draft.goals.perfect_clear.is_some(), fill_down(occupied) != occupied);
    coverage.note("perfect clear", is_clear);
    coverage.note("tiled clear over an empty row", floats && is_tiled);
    coverage.note("other clear over an empty row", floats && is_clear && !is_tiled);
    coverage.note("clear with painted lines", is_clear && opening.counts().painted_lines > 0);
    coverage.note("garbage", draft.goals.garbage && opening.stack().has_garbage());
    coverage.note("level", draft.goals.level.is_some_and(|level| level.get() > 1));
    coverage.note("spins", draft.goals.has_spins());
    coverage
        .note("timed level within seconds", draft.goals.seconds.is_some() && needs_time(puzzle));
    coverage.note("points", draft.goals.score.is_some());
    coverage.note("time matters", !is_timeless(puzzle));
}

#[test]
fn what_a_random_game_achieved_is_never_denied() {
    cases::run(random_win, check);
}
