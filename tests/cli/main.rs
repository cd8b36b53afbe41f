//! End-to-end tests of the `gridwright` binary.

mod blocks;
mod check;
mod commands;
mod corpus;
mod design;
mod engines;
mod export;
mod faults;
mod folders;
mod games;
mod in_place;
mod init;
mod limits;
mod match3;
mod page;
mod playtest;
mod policies;
mod predict;
mod reports;
mod running;
mod sandbox;
mod scripts;
mod shards;
mod skins;
mod worlds;
