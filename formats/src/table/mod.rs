//! Reads and changes the keys of a TOML table. Nothing here knows of levels or genres.

pub(crate) mod cells;
pub(crate) mod fields;
pub(crate) mod key;
pub(crate) mod meta;
pub(crate) mod patch;
pub(crate) mod rows;
pub(crate) mod unknown_key;
