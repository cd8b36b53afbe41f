//! Match-3: which moves a board offers, whether a level can be won, and how hard bots find it.

mod bots;
mod breadth_first;
mod costs;
mod deepening;
mod games;
mod goals;
mod luck;
mod moves;
mod playtest;
mod shorter;
mod sim;
mod solve;
mod supply;
mod survey;
#[cfg(test)]
mod tests;
mod witness;

pub use games::bot_game;
pub(crate) use goals::problems as goal_problems;
pub use luck::{Luck, fair_seeds, fair_seeds_with, unfair_seeds};
pub use moves::{available_moves, opening_moves};
pub use playtest::{Playtest, Shortfall};
pub use shorter::shorter_win;
pub use survey::{Survey, survey};
