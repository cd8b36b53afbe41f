//! What each genre adds to the editor: its brushes, its properties and its controls.

mod match3;
mod sokoban;

use egui::Ui;
use gridwright_art::{Art, Sprite};
use gridwright_rules::{Cell, Draft, Game, GenreKind};

use crate::canvas::Canvas;

/// A brush as the palette shows it.
pub(crate) struct Swatch<B> {
    pub(crate) brush: B,
    pub(crate) name: String,
    pub(crate) sprite: Sprite,
}

impl<B> Swatch<B> {
    fn new(brush: B, name: impl Into<String>, sprite: impl Into<Sprite>) -> Self {
        Self { brush, name: name.into(), sprite: sprite.into() }
    }
}

pub(crate) trait Editable: Art {
    type Brush: Copy;

    /// What the right button paints.
    const ERASER: Self::Brush;

    fn palette() -> Vec<Swatch<Self::Brush>>;

    fn paint(draft: &mut Self::Draft, cell: Cell, brush: Self::Brush);

    /// A form for all that is not painted.
    fn properties(_ui: &mut Ui, _draft: &mut Self::Draft) {}
}

pub(crate) trait Playable: Art {
    /// What is remembered between frames, such as a piece that has been picked up.
    type Hand: Default;

    /// How to play, in a line.
    const CONTROLS: &'static str;

    /// The moves that this frame's input asks for.
    fn moves(ui: &Ui, canvas: &Canvas, game: &Game<Self>, hand: &mut Self::Hand)
    -> Vec<Self::Move>;

    /// The game's counters, each with its name.
    fn counters(game: &Game<Self>) -> Vec<(String, String)>;
}

/// What a new level starts as.
pub(crate) fn blank(genre: GenreKind) -> Draft {
    match genre {
        GenreKind::Sokoban => Draft::Sokoban(sokoban::blank()),
        GenreKind::Match3 => Draft::Match3(match3::blank()),
    }
}

/// `text` as a sentence or a label starts.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
