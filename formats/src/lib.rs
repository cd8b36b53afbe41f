//! Level files: Gridwright's TOML pack, and XSB collections.
//!
//! ```
//! use gridwright_formats::{Format, Pack};
//!
//! let pack = Pack::parse("; First push\n#####\n#@$.#\n#####\n", Format::Xsb)?;
//! assert_eq!(pack.levels[0].title.as_deref(), Some("First push"));
//! assert!(pack.write(Format::Toml).text.contains("genre = \"sokoban\""));
//! # Ok::<(), gridwright_formats::ParseError>(())
//! ```

mod error;
mod file;
mod format;
mod level;
mod native;
mod pack;
mod xsb;

pub use error::{FileError, ParseError};
pub use file::{find_level_files, load, save_text};
pub use format::{Format, Written};
pub use level::Level;
pub use pack::Pack;
