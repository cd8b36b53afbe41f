//! Proofs that a level has less of something than a goal counts.

use std::num::NonZeroU32;

use gridwright_rules::match3::{
    Carpet, Color, DeadBoard, Element, ElementId, Flow, Place, Puzzle, Special, Tile, Yield,
};
use gridwright_rules::{Cell, Code, Problem, counted, listed_cells};

fn working_spawners(puzzle: &Puzzle) -> impl Iterator<Item = Cell> {
    let draft = puzzle.draft();
    draft.board.cells().filter(|&cell| {
        draft.rules.refill && draft.board[cell].is_ground() && puzzle.spawner(cell).is_some()
    })
}

pub(super) fn of_color(puzzle: &Puzzle, color: Color, wanted: usize) -> Option<Problem> {
    let (draft, is_dealt) = (puzzle.draft(), puzzle.colors().contains(&color));
    // A piece that stays held for several matches can go on making specials.
    let is_cover = |element: &Element| element.place == Place::Over && !element.id.is_built_in();
    if spawns(puzzle, color)
        || is_yielded(puzzle, Yield::Color(color))
        || present(puzzle).any(is_cover)
    {
        return None;
    }
    let is_redealt =
        is_dealt && draft.rules.refill && draft.rules.dead_board == DeadBoard::Regenerate;
    let supply =
        draft.board.find(|&tile| tile == Tile::Piece(color) || is_dealt && tile == Tile::Random);
    let locked = supply.iter().filter(|&&cell| draft.marks(cell).is_locked).count();
    // A match of four or more is counted in full, and leaves a special of its colour that counts
    // again. So each such special uses up three pieces, and one piece is left after the last
    // special. A locked piece counts as two, since its first match only frees it.
    let specials =
        if draft.rules.specials { (supply.len() + locked).saturating_sub(1) / 3 } else { 0 };
    let (name, pieces) = (color.name(), supply.len());
    let and_specials = match specials {
        0 => String::new(),
        _ => format!(", which make at most {}", counted(specials, "special")),
    };
    let message = format!(
        "the goal is {wanted} {name}, but {name} never spawns and the board has at most {pieces}{and_specials}"
    );
    (!is_redealt && pieces + specials < wanted)
        .then(|| Problem::new(Code::ImpossibleGoal, message).at(supply))
}

pub(super) fn of_ingredients(puzzle: &Puzzle, flow: &Flow, wanted: usize) -> Option<Problem> {
    let mut free = puzzle.draft().board.find(|&tile| tile == Tile::Ingredient);
    let stuck = flow.without_exit(puzzle, free.clone());
    free.retain(|cell| !stuck.contains(cell));
    let spawners: Vec<Cell> = working_spawners(puzzle).collect();
    // New ingredients enter only while there is none on the board.
    let is_supplied =
        stuck.is_empty() && spawners.len() > flow.without_exit(puzzle, spawners.clone()).len();
    if free.len() >= wanted || is_supplied {
        return None;
    }
    let message = match stuck.as_slice() {
        [] => format!(
            "the goal is {}, but only {} can reach an exit",
            counted(wanted, "ingredient"),
            free.len()
        ),
        _ => format!("no way leads from {} to an exit for an ingredient", listed_cells(&stuck)),
    };
    Some(Problem::new(Code::ImpossibleGoal, message).at(if stuck.is_empty() {
        free
    } else {
        stuck
    }))
}

/// Whether a piece of this colour could ever be on the board.
pub(super) fn has_color(puzzle: &Puzzle, color: Color) -> bool {
    let is_painted = puzzle.draft().board.iter().any(|(_, &tile)| tile == Tile::Piece(color));
    is_painted || puzzle.colors().contains(&color) || spawns(puzzle, color)
}

fn spawns(puzzle: &Puzzle, color: Color) -> bool {
    let mut kinds = working_spawners(puzzle).filter_map(|cell| puzzle.spawner(cell));
    kinds.any(|kind| puzzle.spawn_table(kind).contains(&color))
}

fn is_dropped(puzzle: &Puzzle, element: &Element) -> bool {
    let mut kinds = working_spawners(puzzle).filter_map(|cell| puzzle.spawner(cell));
    kinds.any(|kind| puzzle.draft().drops[kind as usize].contains_key(&element.id))
}

/// The elements that are painted, or that can enter.
fn present(puzzle: &Puzzle) -> impl Iterator<Item = &Element> {
    puzzle.draft().elements.all().iter().filter(|element| {
        puzzle.undealt().stacks_of(element.id).next().is_some() || is_dropped(puzzle, element)
    })
}

fn is_yielded(puzzle: &Puzzle, product: Yield) -> bool {
    present(puzzle).any(|element| puzzle.draft().elements.yield_of(element) == Some(product))
}

pub(super) fn of_element(puzzle: &Puzzle, id: ElementId, wanted: usize) -> Option<Problem> {
    let element =
        puzzle.draft().elements.get(id).filter(|_| !is_yielded(puzzle, Yield::Element(id)))?;
    let painted = Vec::from_iter(puzzle.undealt().stacks_of(id).map(|(cell, _)| cell));
    let is_renewed = is_dropped(puzzle, element) || element.spreads && !painted.is_empty();
    let name = element.yields.as_ref().unwrap_or(&element.name);
    let cause = match painted.len() {
        _ if element.yields.is_some() => "nothing on the board yields it".into(),
        _ if !element.breaks() && !element.is_collected => "nothing removes it".into(),
        count if count < wanted && !is_renewed => {
            format!("the board has {count}, and no more come")
        }
        _ => return None,
    };
    let message = format!("the goal is {wanted} {name}, but {cause}");
    Some(Problem::new(Code::ImpossibleGoal, message).at(painted))
}

pub(super) fn of_special(puzzle: &Puzzle, special: Special, wanted: usize) -> Option<Problem> {
    let draft = puzzle.draft();
    let at_start = |special: Special| {
        let is_painted = |&cell: &Cell| match draft.board[cell] {
            Tile::Rainbow => special == Special::Rainbow,
            _ => draft.marks(cell).power.is_some_and(|power| power.special() == special),
        };
        draft.board.cells().filter(is_painted).count()
            + usize::from(draft.boosters.specials[special])
    };
    let count = at_start(special);
    let has_rainbows = draft.rules.can_make(Special::Rainbow) || at_start(Special::Rainbow) > 0;
    let is_copied = count > 0 && has_rainbows && special != Special::Rainbow;
    (count < wanted && !is_copied && !draft.rules.can_make(special)).then(|| {
        let goal = counted(wanted, special.name());
        let message = format!(
            "the goal is {goal}, but no match makes one, and the level starts with {count}"
        );
        Problem::new(Code::ImpossibleGoal, message).about("goals")
    })
}

/// With no count, the goal is all the carpet.
pub(super) fn of_carpet(puzzle: &Puzzle, wanted: Option<NonZeroU32>) -> Option<Problem> {
    let cells = |carpet| puzzle.undealt().carpet().find(|&own| own == carpet).len();
    let (laid, room) = (cells(Carpet::Laid), cells(Carpet::Laid) + cells(Carpet::Missing));
    let message = match wanted.map_or(room, |count| count.get() as usize) {
        1.. if laid == 0 => "carpet spreads only from carpet, and the board has none".into(),
        wanted if wanted > room => format!(
            "the goal is {wanted} carpet, but only {} can be covered",
            counted(room, "cell")
        ),
        _ => return None,
    };
    Some(Problem::new(Code::ImpossibleGoal, message).about("goals"))
}
