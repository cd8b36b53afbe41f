//! Searches and bots that decide whether a puzzle can be won. Each is bounded by [`Limits`] and
//! stopped by a [`Control`], and every solution is replayed on the plain engine first.
//!
//! [`solve`] runs the solver of a built-in genre. [`search`] works for any game that implements
//! [`Searchable`].
//!
//! ```
//! use gridwright_rules::sokoban::Sokoban;
//! use gridwright_rules::{Genre, Grid};
//! use gridwright_solver::{Control, Limits, Verdict, solve};
//!
//! let puzzle = Sokoban::validate(&Grid::parse(&["@ $ ."])?).puzzle.expect("a well-formed level");
//! let answer = solve::<Sokoban>(&puzzle, 0, &Limits::default(), &Control::new())?;
//! let Verdict::Solvable(solution) = answer.verdict else { panic!("two pushes win") };
//! assert_eq!(Sokoban::write_moves(&solution.moves), "rRR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod any_game;
mod bits;
pub mod blocks;
mod bot;
mod budget;
#[cfg(test)]
mod cases;
pub mod design;
mod experience;
mod limits;
pub mod match3;
mod processor;
pub mod script;
mod shorter;
pub mod sokoban;

pub use answer::{Answer, Fault, Solution, Solve, Verdict, remember, solve};
pub use any_game::{Order, Searchable, search};
pub use bot::{Bot, Mix, Share};
pub use experience::Experience;
pub use limits::{Control, Limit, Limits};
pub use shorter::Shorter;
pub use sokoban::Metric;

/// Locks `mutex`, even if it is poisoned. A panic on one thread ends the whole search, so the data
/// that the thread leaves behind never reaches an answer.
fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
