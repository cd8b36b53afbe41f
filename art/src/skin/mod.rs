//! A game's own art: its images, and scenes that are drawn with them.

mod artwork;
mod bitmap;
mod costume;
#[cfg(test)]
mod tests;

pub use artwork::Artwork;
pub use bitmap::Bitmap;
pub use costume::Costume;
