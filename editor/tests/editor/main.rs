//! Drives the editor as a person would, with no display.

mod driver;
mod files;
mod painting;
mod playing;
