//! Drives the editor as a person would, with no display.

mod analysis;
mod assisting;
mod badges;
mod blocks;
mod carrying;
mod closing;
mod copying;
mod driver;
mod exporting;
mod fields;
mod files;
mod games;
mod habits;
mod keyboard;
mod match3;
mod overview;
mod packs;
mod painting;
mod people;
mod playing;
mod saving;
mod scripts;
mod skins;
mod worlds;
