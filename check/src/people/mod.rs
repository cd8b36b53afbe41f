//! How people have fared in a pack's levels, and how they will.
//!
//! ```
//! use gridwright_check::people::{Basis, predict};
//! use gridwright_formats::{Format, Pack};
//! use gridwright_solver::Control;
//!
//! let pack = Pack::parse("#######\n#@$  .#\n#######", Format::Xsb)?;
//! let prediction = predict(&pack.levels[0], None, &Control::new())?;
//! assert!(prediction.win_rate > 0.8 && prediction.basis == Basis::People);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod calibration;
mod demands;
mod fit;
mod model;
mod plays;
mod replay;
mod summary;

pub use calibration::{Calibration, Disagreement, calibrate};
pub use model::{Prediction, bot_mix, predict};
pub use plays::{LevelPlays, Plays, board_key};
pub use replay::Replayed;
pub use summary::{Place, Summary};

pub use crate::formula::Basis;

pub(crate) use demands::apply_demands;
#[cfg(test)]
pub(crate) use fit::{Sample, fit_formula};
