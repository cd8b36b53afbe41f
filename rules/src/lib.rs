//! What a level is and how it plays. This crate does no I/O, and its engines are the referee for
//! every solution that the rest of Gridwright finds.
//!
//! ```
//! use gridwright_rules::sokoban::Sokoban;
//! use gridwright_rules::{Game, Genre, Grid, Outcome};
//!
//! let draft = Grid::parse(&["#####", "#@$.#", "#####"])?;
//! let puzzle = Sokoban::validate(&draft).puzzle.expect("a well-formed level");
//! let mut game = Game::<Sokoban>::new(puzzle, 0);
//! game.play_text("r")?;
//! assert_eq!(game.outcome(), Outcome::Won);
//! assert_eq!(game.moves_text(), "R");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any;
pub mod blocks;
mod cell;
mod choice;
mod game;
mod genre;
mod genre_list;
mod grid;
mod likeness;
pub mod match3;
mod problem;
mod released;
mod rng;
mod run_length;
pub mod script;
pub mod sokoban;
mod symbol;
mod tiles;

pub use any::{AnyDraft, AnyGenre, Listed};
pub use cell::{Cell, Direction};
pub use game::{Game, ReplayError};
pub use genre::{Genre, IllegalMove, MoveTextError, Outcome, Validation};
pub use grid::Grid;
pub use likeness::Likeness;
pub use problem::{Code, Problem, Severity, capitalised, counted, listed, listed_cells};
pub use released::{Draft, GenreKind};
pub use rng::Rng;
pub use run_length::{RunLengthError, expand_counts};
pub use symbol::{BoardError, Symbol};
pub use tiles::{
    Cutout, Look, Paintable, Pictures, Pixels, Role, Scenery, Sheet, Skin, Stamp, TileId, TileKind,
    TileLayer, TileTable, Variant,
};
