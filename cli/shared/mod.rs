//! What several commands share: their options, their input and output files, and their results.

pub(crate) mod artwork;
pub(crate) mod cache;
pub(crate) mod change;
pub(crate) mod console;
pub(crate) mod gather;
pub(crate) mod generation;
pub(crate) mod genre_flags;
pub(crate) mod in_place;
pub(crate) mod input;
pub(crate) mod interrupt;
pub(crate) mod level_edit;
pub(crate) mod options;
pub(crate) mod outputs;
pub(crate) mod overwrite;
pub(crate) mod pack_edit;
pub(crate) mod parsers;
pub(crate) mod progress;
pub(crate) mod results;
pub(crate) mod run;
pub(crate) mod shard;
pub(crate) mod status;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod tuning;
pub(crate) mod wins;
