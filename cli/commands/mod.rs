//! One module for each subcommand.

pub(crate) mod bench;
pub(crate) mod check;
pub(crate) mod convert;
pub(crate) mod export;
pub(crate) mod generate;
pub(crate) mod init;
pub(crate) mod merge;
pub(crate) mod playtest;
pub(crate) mod predict;
pub(crate) mod render;
pub(crate) mod repair;
pub(crate) mod replay;
pub(crate) mod share;
pub(crate) mod solve;
pub(crate) mod tune;
