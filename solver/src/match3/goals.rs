//! Proofs that a goal can't be met, whatever the seed.

use gridwright_rules::match3::{Amount, Element, ElementId, Flow, Goal, Place, Puzzle, Tile};
use gridwright_rules::{Cell, Code, Problem, listed_cells};

use super::supply;

/// An error for each goal that can't be met, and a warning for each that only specials can meet.
pub(crate) fn problems(puzzle: &Puzzle) -> Vec<Problem> {
    let (draft, flow) = (puzzle.draft(), Flow::of(puzzle));
    let board = &draft.board;
    let out_of_reach = |noun: &str, cells: Vec<Cell>, blasts_help: bool| {
        let (code, verb) = if blasts_help && puzzle.has_specials() {
            (Code::BlastOnly, "only specials reach")
        } else {
            (Code::ImpossibleGoal, "nothing reaches")
        };
        (!cells.is_empty()).then(|| {
            Problem::new(code, format!("{verb} the {noun} at {}", listed_cells(&cells))).at(cells)
        })
    };
    let all_of = |id: ElementId| {
        let element = draft.elements.get(id)?;
        let mut cells = stranded(puzzle, &flow, element);
        if element.is_collected {
            cells = flow.without_exit(puzzle, cells);
        }
        // A match reaches none of these, but a level may well be about blasting them.
        let is_meant = !element.is_hit_by_match && element.is_hit_by_blast && puzzle.has_specials();
        out_of_reach(&element.name, cells, element.is_hit_by_blast).filter(|_| !is_meant)
    };
    let check = |goal| match goal {
        Goal::Color(color, wanted) => supply::of_color(puzzle, color, wanted.get() as usize),
        Goal::Ingredients(wanted) => supply::of_ingredients(puzzle, &flow, wanted.get() as usize),
        Goal::Special(special, wanted) => {
            supply::of_special(puzzle, special, wanted.get() as usize)
        }
        Goal::Element(id, Amount::Count(wanted)) => {
            supply::of_element(puzzle, id, wanted.get() as usize)
        }
        Goal::Carpet(_) => supply::of_carpet(puzzle, goal.count()),
        Goal::Element(id, _) => all_of(id),
        Goal::Jelly => all_of(ElementId::JELLY),
        Goal::Boxes => {
            let mut boxes = board.find(|tile| matches!(tile, Tile::Box(_) | Tile::Spreader));
            boxes.retain(|&cell| !board.neighbours(cell).any(|beside| flow.matched[beside]));
            out_of_reach(if boxes.len() == 1 { "box" } else { "boxes" }, boxes, true)
        }
        _ => None,
    };
    draft.goals.list().filter_map(check).collect()
}

/// The top left cell of each painted element of one kind that no match can ever hit.
fn stranded(puzzle: &Puzzle, flow: &Flow, element: &Element) -> Vec<Cell> {
    let draft = puzzle.draft();
    let can_match = element.is_hit_by_match
        && element.color.is_none_or(|color| supply::has_color(puzzle, color));
    let is_hit = |cell: Cell| match element.place {
        _ if element.falls => true,
        Place::Cell => draft.board.neighbours(cell).any(|beside| flow.matched[beside]),
        _ => flow.matched[cell],
    };
    let is_reached =
        |corner| can_match && draft.extent(corner, element.place).into_iter().any(is_hit);
    let corners = puzzle.undealt().stacks_of(element.id).map(|(corner, _)| corner);
    corners.filter(|&corner| !is_reached(corner)).collect()
}
