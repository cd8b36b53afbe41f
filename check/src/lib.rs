//! A level's verdict and problems, the same for the editor and the command line.
//!
//! ```
//! use gridwright_check::{Settings, Verdict, check_level};
//! use gridwright_formats::{Format, Pack};
//! use gridwright_solver::Control;
//!
//! let pack = Pack::parse("#####\n#$@.#\n#####", Format::Xsb)?;
//! let report = check_level(&pack.levels[0], &Settings::default(), &Control::new());
//! assert_eq!(report.verdict, Verdict::Unsolvable);
//! assert_eq!(report.reason.as_deref(), Some("the box at 1,1 can reach no target"));
//! # Ok::<(), gridwright_formats::ParseError>(())
//! ```

mod cache;
mod checked;
mod crash;
mod demands;
mod difficulty;
mod discovery;
mod estimate;
mod export;
mod fields;
mod formula;
mod gate;
mod genres;
mod guess;
mod level;
mod lineup;
mod par;
pub mod people;
mod playtest;
mod policy;
mod record;
mod released;
mod report;
mod schedule;
mod settings;
mod solution;
mod suggestion;
mod summary;

pub use cache::{Cache, digest};
pub use crash::guarded;
pub use demands::{apply_policy, has_demands};
pub use difficulty::difficulty;
pub use discovery::{Discovery, Evidence, Reading, discover};
pub use estimate::Estimate;
pub use export::{solve_for_export, solve_for_export_with};
pub use fields::field_problems;
pub use gate::Gate;
pub use level::check_level;
pub use lineup::Lineup;
pub use playtest::Playtest;
pub use record::{Note, Record};
pub use released::{Figures, apply_suggestion};
pub use report::{Report, Verdict};
pub use settings::{Settings, Shortening};
pub use solution::Solution;
pub use suggestion::apply_any_suggestion;
