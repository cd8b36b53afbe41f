//! Gridwright's own TOML pack. Each level keeps the text that it was read from, and writing changes
//! only the keys whose values differ, so that comments, layout and unknown keys survive.

pub(crate) mod field;
mod intent;
mod keys;
mod level;
mod lookalike;
mod outline;
mod policy;
mod read;
mod salvage;
mod sections;
mod setup;
mod sheets;
mod signature;
pub(crate) mod skin;
mod unknown;
mod write;

#[cfg(feature = "foreign")]
pub(crate) use keys::{PACK_KEYS, common_level_keys, level_key_names, pack_key_names, rows};
pub(crate) use level::listed_tables;
#[cfg(feature = "foreign")]
pub(crate) use policy::parse_settings;
pub(crate) use policy::read_file as read_policy;
#[cfg(feature = "foreign")]
pub(crate) use read::read;
pub(crate) use read::read_at;
pub(crate) use sections::can_be_parsed;
pub(crate) use signature::{has_level_keys, looks_like_pack};
pub(crate) use write::write;

/// The newest version of the format. A pack is written in the oldest that can hold it.
pub(crate) const VERSION: i64 = 2;
