//! Drives the editor as a person would, with no display.

mod analysis;
mod assisting;
mod blocks;
mod driver;
mod files;
mod packs;
mod painting;
mod playing;
