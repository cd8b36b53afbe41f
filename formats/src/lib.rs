//! Level files: Gridwright's TOML pack, and with the `foreign` feature, Sokoban collections, maps
//! from Tiled and LDtk, games' own files, and the export for games.
//!
//! ```
//! use gridwright_formats::{Format, Pack};
//!
//! let pack = Pack::parse("; First push\n#####\n#@$.#\n#####\n", Format::Xsb)?;
//! assert_eq!(pack.levels[0].title.as_deref(), Some("First push"));
//! assert!(pack.write(Format::Toml).text.contains("genre = \"sokoban\""));
//! # Ok::<(), gridwright_formats::ParseError>(())
//! ```

mod codec;
mod config;
mod conflict;
mod decode;
mod detect;
mod disk;
mod endings;
mod error;
#[cfg(feature = "foreign")]
mod export;
mod field;
mod file;
mod file_name;
mod folder;
#[cfg(feature = "foreign")]
mod foreign;
mod format;
#[cfg(feature = "foreign")]
mod game;
mod genres;
#[cfg_attr(not(feature = "foreign"), allow(dead_code))]
mod grid_scan;
mod header;
mod identify;
mod inheritance;
#[cfg_attr(not(feature = "foreign"), allow(dead_code))]
mod legend;
mod level;
mod limits;
mod native;
mod options;
mod pack;
mod par;
#[cfg(feature = "foreign")]
mod plays;
mod policy;
mod recognise;
mod released;
mod save;
#[cfg(feature = "foreign")]
mod schema;
mod setup;
mod setup_edit;
mod spelling;
mod table;
mod totals;
#[cfg(feature = "foreign")]
mod written_files;

pub use config::{load_policy, policy_for};
pub use disk::load_text;
pub use error::{FileError, ParseError};
#[cfg(feature = "foreign")]
pub use export::{ExportOptions, export};
pub use field::{Field, FieldType};
pub use file::{Loaded, load, load_bytes, load_with};
pub use folder::{Entry, Walk, find_level_files};
#[cfg(feature = "foreign")]
pub use foreign::maps::tileset::MapTileset;
pub use format::{Format, Written};
#[cfg(feature = "foreign")]
pub use game::{
    description::Description,
    level_files::{LevelFiles, Rewritten},
    survey::{ProposedSource, Survey, SurveyedToken, TokenBoard},
};
pub use genres::Match3Rules;
pub use legend::Legend;
pub use level::{Level, SavedGame};
pub use options::ReadOptions;
pub use pack::Pack;
pub use par::{Fewest, Par};
#[cfg(feature = "foreign")]
pub use plays::{Attempt, Ending, PlaysFile, Rating, Recording, Tally};
pub use policy::{Demand, Policy};
pub use recognise::{Found, load_found};
#[cfg(feature = "foreign")]
pub use released::Tileset;
pub use save::{save_bytes, save_text};
#[cfg(feature = "foreign")]
pub use schema::pack_schema;
#[cfg(feature = "foreign")]
pub use written_files::WrittenFiles;
