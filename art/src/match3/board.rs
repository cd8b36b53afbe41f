//! A board at rest.

use gridwright_rules::match3::{
    Block, Carpet, Draft, ElementId, Field, Layers, Piece, Place, Puzzle, Routes, Slot, Stack, Tile,
};
use gridwright_rules::{Cell, Direction};

use super::Sprite;
use crate::Scene;

/// A level's board at one moment.
pub(super) struct Board<'a> {
    /// It must be unfolded.
    pub(super) draft: &'a Draft,
    pub(super) routes: &'a Routes,
    pub(super) blocks: &'a [Block],
    pub(super) field: Field,
    /// The moves that have been played, or `None` before the deal.
    pub(super) moves: Option<u32>,
}

impl<'a> Board<'a> {
    pub(super) fn in_play(puzzle: &'a Puzzle, field: &Field, moves: u32) -> Self {
        let (draft, routes, blocks) = (puzzle.draft(), puzzle.routes(), puzzle.blocks());
        Self { draft, routes, blocks, field: field.clone(), moves: Some(moves) }
    }

    /// The board without what stands on the `vacant` cells.
    pub(super) fn scene(&self, vacant: &[Cell]) -> Scene {
        let board = &self.draft.board;
        let mut scene = Scene::new(board.width(), board.height());
        for (cell, &tile) in board.iter() {
            scene.put(
                if tile == Tile::Hole {
                    crate::Sprite::Outside
                } else {
                    crate::Sprite::floor(cell)
                },
                cell,
            );
            if self.field.carpet()[cell] == Carpet::Laid {
                scene.put(Sprite::Carpet, cell);
            }
        }
        for &place in Place::ALL {
            for cell in board.cells().filter(|cell| place != Place::Cell || !vacant.contains(cell))
            {
                self.sprites(cell, place).into_iter().for_each(|sprite| scene.put(sprite, cell));
            }
        }
        for cell in board.find(|&tile| tile != Tile::Hole) {
            self.signs(cell).for_each(|sprite| scene.put(sprite, cell));
        }
        scene
    }

    /// What is in one place of a cell.
    pub(super) fn sprites(&self, cell: Cell, place: Place) -> Vec<Sprite> {
        match (self.field.stack(cell, place), self.field.board()[cell]) {
            (Some(stack), _) => self.element_sprites(stack, cell),
            _ if place != Place::Cell => Vec::new(),
            (_, Slot::Obstacle) => vec![Sprite::Obstacle],
            (_, Slot::Empty) if self.moves.is_none() && self.draft.board[cell] == Tile::Random => {
                [Sprite::Random]
                    .into_iter()
                    .chain(self.draft.marks(cell).power.map(Sprite::Power))
                    .collect()
            }
            (_, slot) => Vec::from_iter(slot.any_piece().map(Sprite::Piece)),
        }
    }

    pub(super) fn piece_sprites(&self, piece: Piece, cell: Cell) -> Vec<Sprite> {
        match piece {
            Piece::Element(stack) => self.element_sprites(stack, cell),
            _ => vec![Sprite::Piece(piece)],
        }
    }

    fn element_sprites(&self, stack: Stack, cell: Cell) -> Vec<Sprite> {
        let element = match (stack.element, self.draft.elements.get(stack.element)) {
            (ElementId::BOX, _) => return vec![Sprite::Box(stack.layers)],
            (ElementId::SPREADER, _) => return vec![Sprite::Spreader],
            (ElementId::JELLY, _) => return vec![Sprite::Jelly(stack.layers)],
            (ElementId::LOCK, _) => return vec![Sprite::Lock],
            (_, Some(element)) if stack.is_corner => element,
            _ => return Vec::new(),
        };
        // A cell that is part of no whole large element is drawn alone.
        let is_whole =
            self.blocks.iter().any(|block| block.element == element.id && block.cells[0] == cell);
        let size = element.size.map(|side| if is_whole { side as u8 } else { 1 });
        let figure = Sprite::Element {
            figure: element.figure(),
            color: element.color,
            place: element.place,
            size,
            symbol: Some(element.id.symbol()),
        };
        let layers = (stack.layers > Layers::ONE && element.breaks())
            .then_some(Sprite::Layers(stack.layers, element.place));
        let left = element
            .countdown
            .map(|moves| moves.get().saturating_sub(self.moves.unwrap_or(0)).min(99) as u8);
        [Some(figure), layers, left.map(Sprite::Countdown)].into_iter().flatten().collect()
    }

    /// The marks that say how pieces flow through a cell.
    fn signs(&self, cell: Cell) -> impl Iterator<Item = Sprite> {
        let (marks, way) = (self.draft.marks(cell), self.routes.gravity(cell));
        let signs = [
            (way != Direction::Down && self.draft.board[cell].is_ground())
                .then_some(Sprite::Gravity(way)),
            marks.portal_in.map(|id| Sprite::PortalIn(id.get(), way)),
            marks.portal_out.map(|id| Sprite::PortalOut(id.get(), way)),
            marks.spawner.map(Sprite::Spawner),
            marks.is_exit.then_some(Sprite::Exit),
        ];
        signs.into_iter().flatten()
    }

    /// Marks the spawners and exits that the rules supply. Exits show only if something leaves by them.
    pub(super) fn put_usual_ends(&self, scene: &mut Scene) {
        let draft = self.draft;
        let (spawners, exits) = draft.spawners_and_exits(self.routes);
        let is_collected = |id| draft.elements.get(id).is_some_and(|element| element.is_collected);
        let collects = draft.goals.ingredients.is_some()
            || draft.board.iter().any(|(_, &tile)| tile == Tile::Ingredient)
            || draft.used_elements().into_iter().any(is_collected);
        for cell in draft.board.find(|tile| tile.is_ground()) {
            let (marks, way) = (draft.marks(cell), self.routes.gravity(cell));
            if draft.rules.refill && spawners[cell].is_some() && marks.spawner.is_none() {
                scene.put(Sprite::UsualSpawner(way), cell);
            }
            if collects && exits[cell] && !marks.is_exit {
                scene.put(Sprite::UsualExit(way), cell);
            }
        }
    }
}
