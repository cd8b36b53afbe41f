//! What an editor shows besides the verdict: dead squares, hints, and measures of a level.

use gridwright_rules::sokoban::{Event, Move, Puzzle, Sokoban, State, Tile};
use gridwright_rules::{Cell, Genre, Problem};

use super::board::{Distances, Layout, Maze, Roamer, Way};
use super::exact::{Cost, Exact};
use super::portfolio::Progress;
use super::walk;
use crate::bits::{Bits, Square};
use crate::budget::Budget;
use crate::{Control, Fault, Limit, Limits, Verdict, solve};

/// Where the count of a level's search effort stops.
const MOST_EFFORT: u64 = 50_000;

/// The cells of the player's area from which a box can reach no target.
pub fn dead_squares(puzzle: &Puzzle) -> Vec<Cell> {
    fn dead<const N: usize>(puzzle: &Puzzle, layout: Layout) -> Vec<Cell> {
        let maze = Maze::<N>::new(puzzle, layout);
        maze.cells(maze.floor - Roamer::new(&maze).spread(Way::Pull, maze.targets, &maze.floor))
    }
    let layout = Layout::of(puzzle);
    sized!(layout, dead)(puzzle, layout)
}

/// How many boxes are left without a target when each may go as if it were alone. With any, a
/// level is unsolvable.
pub(crate) fn stranded_boxes(puzzle: &Puzzle) -> usize {
    fn stranded<const N: usize>(puzzle: &Puzzle, layout: Layout) -> usize {
        let maze = Maze::<N>::new(puzzle, layout);
        let mut roamer = Roamer::new(&maze);
        let sources =
            |target| roamer.spread(Way::Pull, Bits::single(target), &maze.floor) & maze.start.boxes;
        let sources: Vec<Bits<N>> = maze.targets.into_iter().map(sources).collect();
        let mut owners = vec![None; sources.len()];
        let matched = maze
            .start
            .boxes
            .into_iter()
            .filter(|&square| {
                assign(square, &sources, &mut owners, &mut vec![false; sources.len()])
            })
            .count();
        let board = puzzle.start().board();
        let outside =
            board.iter().filter(|&(cell, &tile)| !puzzle.area()[cell] && tile == Tile::Box).count();
        maze.start.boxes.len() - matched + outside
    }
    /// Finds a box a target, by moving others on to theirs if need be.
    fn assign<const N: usize>(
        square: Square,
        sources: &[Bits<N>],
        owners: &mut [Option<Square>],
        tried: &mut [bool],
    ) -> bool {
        (0..sources.len()).any(|target| {
            let is_won = sources[target].contains(square)
                && !std::mem::replace(&mut tried[target], true)
                && owners[target].is_none_or(|owner| assign(owner, sources, owners, tried));
            if is_won {
                owners[target] = Some(square);
            }
            is_won
        })
    }
    let layout = Layout::of(puzzle);
    sized!(layout, stranded)(puzzle, layout)
}

/// Whether a game in progress can still be won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// It can.
    Winnable {
        /// The walk to the next push of a solution, and that push. Empty if the game is won.
        hint: Vec<Move>,
    },
    /// It can't, for this reason.
    Lost(Problem),
    /// This limit ran out first.
    Unknown(Limit),
}

/// Looks ahead from a position in play.
///
/// # Errors
/// If the search's answer does not hold on the plain engine.
pub fn outlook(state: &State, limits: &Limits, control: &Control) -> Result<Outlook, Fault> {
    let puzzle = state.to_puzzle();
    Ok(match solve::<Sokoban>(&puzzle, 0, limits, control)?.verdict {
        Verdict::Solvable(solution) => {
            // Hints from unrelated solutions could lead in circles; those from short ones can't.
            let mut hint = reference(&puzzle, control)
                .ok()
                .and_then(|(moves, _)| moves)
                .unwrap_or(solution.moves);
            hint.truncate(hint.iter().position(|step| step.push).map_or(0, |push| push + 1));
            Outlook::Winnable { hint }
        }
        Verdict::Endless { .. } => Outlook::Winnable { hint: Vec::new() },
        Verdict::Unsolvable(reason) => Outlook::Lost(reason),
        Verdict::Unknown(limit) => Outlook::Unknown(limit),
    })
}

/// Figures about a level and a solution of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measures {
    /// The solution measured: one with the fewest pushes if [`Self::is_optimal`].
    pub solution: Vec<Move>,
    /// Whether the search for the fewest pushes finished.
    pub is_optimal: bool,
    /// The solution's pushes.
    pub pushes: usize,
    /// Its straight runs of pushes of one box.
    pub box_lines: usize,
    /// How often it starts on another box than the last, the first included.
    pub box_changes: usize,
    /// The positions that a search for the fewest pushes expands, up to 50,000.
    pub effort: u64,
    /// Each box's way, from where it starts.
    pub paths: Vec<Vec<Cell>>,
    /// Floor that neither the player nor a box is ever on.
    pub unused_floor: Vec<Cell>,
    /// Boxes that never move.
    pub idle_boxes: Vec<Cell>,
}

impl Measures {
    /// An estimate from 0 to about 10: the mean of the binary logarithms of one more than the
    /// effort, the box lines and the box changes.
    pub fn difficulty(&self) -> f64 {
        let counts = [self.effort as f64, self.box_lines as f64, self.box_changes as f64];
        counts.map(|count| (1.0 + count).log2()).iter().sum::<f64>() / 3.0
    }
}

/// Measures a level, the same on every machine. `known` is a solution to fall back on where the
/// fewest pushes are out of reach.
///
/// # Errors
/// If it is cancelled, or runs out of memory.
pub fn measure(puzzle: &Puzzle, known: &[Move], control: &Control) -> Result<Measures, Limit> {
    let (shortest, effort) = reference(puzzle, control)?;
    let is_optimal = shortest.is_some();
    let solution = shortest.unwrap_or_else(|| known.to_vec());
    let mut state = puzzle.start().clone();
    let mut events = Vec::new();
    for &step in &solution {
        if Sokoban::step(puzzle, &mut state, step, &mut events).is_err() {
            break;
        }
    }

    let mut boxes = puzzle.start().board().find(|tile| tile.has_box());
    boxes.retain(|&cell| puzzle.area()[cell]);
    let mut unused = puzzle.area().clone();
    let mut owners = unused.map(|_| 0);
    for (index, &cell) in boxes.iter().enumerate() {
        (owners[cell], unused[cell]) = (index, false);
    }
    unused[puzzle.start().player()] = false;
    let mut paths: Vec<Vec<Cell>> = boxes.into_iter().map(|cell| vec![cell]).collect();
    let mut pushes = Vec::new();
    for event in events {
        match event {
            Event::Walked { to, .. } => unused[to] = false,
            Event::Pushed { from, to } => {
                (owners[to], unused[to]) = (owners[from], false);
                paths[owners[to]].push(to);
                pushes.push((owners[to], (to.x.cmp(&from.x), to.y.cmp(&from.y))));
            }
            _ => {}
        }
    }
    Ok(Measures {
        solution,
        is_optimal,
        pushes: pushes.len(),
        box_lines: pushes.chunk_by(PartialEq::eq).count(),
        box_changes: pushes.chunk_by(|one, next| one.0 == next.0).count(),
        effort,
        unused_floor: unused.find(|&is_unused| is_unused),
        idle_boxes: paths.iter().filter(|path| path.len() == 1).map(|path| path[0]).collect(),
        paths,
    })
}

/// A solution with the fewest pushes, if one turns up soon, and the effort spent.
fn reference(puzzle: &Puzzle, control: &Control) -> Result<(Option<Vec<Move>>, u64), Limit> {
    fn search<const N: usize>(
        puzzle: &Puzzle,
        layout: Layout,
        budget: &Budget<'_>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        // Work is capped too, since a node of a large level can take a thousand times as long.
        const MOST_WORK: u64 = MOST_EFFORT * 1000;
        let meter = &mut budget.meter();
        let maze = Maze::<N>::new(puzzle, layout);
        let distances =
            Distances::new(&maze, &mut Roamer::new(&maze), Way::Push, maze.targets, meter)?;
        match Exact::new(&maze, Cost::Pushes, None).run(&maze, &distances, MOST_WORK, meter)? {
            Progress::Solved(pushes) => walk::moves_for(&maze, &pushes, meter).map(Some),
            Progress::Exhausted => Ok(None),
            Progress::Paused => Err(Limit::Nodes),
        }
    }
    let limits = Limits { time: None, nodes: Some(MOST_EFFORT), ..Limits::default() };
    let (budget, layout) = (Budget::new(&limits, control), Layout::of(puzzle));
    match sized!(layout, search)(puzzle, layout, &budget) {
        Err(Limit::Nodes) => Ok((None, MOST_EFFORT)),
        found => Ok((found?, budget.nodes())),
    }
}
