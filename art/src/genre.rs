use gridwright_rules::{AnyDraft, AnyGenre, Cell, Game, Genre, Look, with_any_genre, with_draft};

use crate::{Animation, Flourish, Scene, Sprite};

/// A genre that can be drawn.
pub trait Art: Genre {
    /// One of the drawings that this genre brings, by the name and number of a [`Look`]. No two genres
    /// use the same name, since any genre's tiles may use any drawing.
    fn drawing(_name: &str, _form: u8) -> Option<Sprite> {
        None
    }

    /// A level as it is painted.
    fn draft_scene(draft: &Self::Draft) -> Scene;

    /// A game after its last move.
    fn game_scene(game: &Game<Self>) -> Scene;

    /// The animation of a game's last move. `before` is the state before that move.
    fn animate(before: &Self::State, game: &Game<Self>) -> Animation;

    /// What marks the last move, if it was a great moment.
    fn flourish(_game: &Game<Self>) -> Option<Flourish> {
        None
    }

    /// The animation that shows that the rules forbid a move.
    fn animate_refusal(_game: &Game<Self>, _attempt: Self::Move) -> Animation {
        Animation::default()
    }

    /// What is shown beside a game, as names and values.
    fn counters(game: &Game<Self>) -> Vec<(String, String)> {
        vec![("Moves".into(), game.moves().len().to_string())]
    }
}

impl Sprite {
    /// The sprite for a tile's look. There is none if no genre has such a drawing.
    pub fn of(look: &Look) -> Option<Self> {
        match *look {
            Look::Floor => Some(Self::Floor { odd: true }),
            Look::Outside => Some(Self::Outside),
            Look::Drawing(name, form) => AnyGenre::ALL
                .iter()
                .find_map(|&genre| with_any_genre!(genre, |G| G::drawing(name, form))),
            Look::Pixels(ref pixels) => Some(Self::of_pixels(pixels)),
            _ => None,
        }
    }
}

impl Scene {
    /// A level as it is painted.
    pub fn of_any(draft: &dyn AnyDraft) -> Self {
        with_draft!(draft, |own: G| G::draft_scene(own))
    }

    /// Every tile of every cell, as the level's tile table shows it. `fit` may exchange a sprite for
    /// one that suits its cell better.
    pub(crate) fn of_tiles(draft: &dyn AnyDraft, fit: impl Fn(Sprite, Cell) -> Sprite) -> Self {
        let ([width, height], table) = (draft.size(), draft.tiles());
        let sprites: Vec<_> = table.tiles().iter().map(|tile| Sprite::of(&tile.look)).collect();
        let mut scene = Self::new(width, height);
        for cell in draft.cells() {
            for sprite in draft.tiles_at(cell).filter_map(|tile| sprites[tile.id.index()]) {
                let is_floor = matches!(sprite, Sprite::Floor { .. });
                scene.put(fit(if is_floor { Sprite::floor(cell) } else { sprite }, cell), cell);
            }
        }
        scene
    }
}
