//! Each genre's controls.

mod blocks;
mod match3;
mod script;
mod sokoban;
