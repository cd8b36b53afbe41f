//! What makes a level hard for a person. `docs/people.md` says how each figure was chosen.

mod positions;
mod room;
mod wanderer;

use gridwright_rules::sokoban::{Move, Puzzle};

use self::positions::Positions;
use self::room::Room;
use super::canonical::Canonical;
use super::measures::measure;
use crate::Control;

/// A level with more boxes than this is not measured.
const MOST_BOXES: usize = 100;

/// Figures that depend neither on the machine, nor on how the level is turned or mirrored.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hardness {
    /// How often a simulated player gets stuck and starts again: the mean of log₂(1 + restarts).
    pub restarts: f64,
    /// The share of the positions without an obvious deadlock that can still be won.
    pub winnable_share: f64,
    /// The moves of a solution with the fewest pushes, or of the best that was found.
    pub moves: usize,
    /// Its pushes.
    pub pushes: usize,
    /// About how many pushes there would be if no box were in another's way.
    pub plain_pushes: u32,
    /// Whether all positions were explored. If not, those beyond the explored ones count as lost.
    pub is_complete: bool,
}

/// Measures a level. `known` is a solution to use if a search of fixed effort finds none.
///
/// Returns `None` if there is no solution, if the level has over 100 boxes, or if `control` stops the work.
pub fn hardness(puzzle: &Puzzle, known: &[Move], control: &Control) -> Option<Hardness> {
    let canonical = Canonical::of(puzzle)?;
    let (room, start) =
        Some(Room::of(&canonical.puzzle)).filter(|(_, start)| start.boxes.len() <= MOST_BOXES)?;
    let own = measure(&canonical.puzzle, &[], control).ok()?;
    let (room, start, solution) = if own.is_given {
        let (room, start) = Room::of(puzzle);
        (room, start, known)
    } else {
        (room, start, &own.solution[..])
    };
    let line = room.positions_along(&start, solution);
    let positions = line
        .last()
        .filter(|last| room.is_won(last))
        .and_then(|_| Positions::around(&room, &line, control))?;
    Some(Hardness {
        restarts: wanderer::restarts(&room, &positions, start.player, control)?,
        winnable_share: positions.winnable_share(),
        // The canonical form has the player elsewhere.
        moves: if own.is_given { known.len() } else { canonical.to_original(solution).len() },
        pushes: line.len() - 1,
        plain_pushes: room.plain_pushes(&start.boxes),
        is_complete: positions.is_complete,
    })
}

#[cfg(test)]
mod tests {
    use gridwright_rules::sokoban::Sokoban;
    use gridwright_rules::{Genre, Grid};

    use super::*;

    fn of(rows: &[&str]) -> Option<Hardness> {
        let puzzle = Sokoban::validate(&Grid::parse(rows).unwrap()).puzzle.unwrap();
        hardness(&puzzle, &[], &Control::new())
    }

    #[test]
    fn nobody_gets_stuck_in_a_corridor_and_an_unsolvable_level_has_no_figures() {
        let corridor = of(&["#@$  .#"]).unwrap();
        assert_eq!((corridor.restarts, corridor.winnable_share), (0.0, 1.0));
        assert_eq!((corridor.pushes, corridor.plain_pushes), (3, 3));
        assert_eq!(of(&["#  @$ .#"]).unwrap().moves, 2);
        assert_eq!(of(&["#@$$..#"]), None);
    }

    #[test]
    fn traps_count_and_mirroring_changes_nothing() {
        let rows = [
            "  #####  ",
            "###   ###",
            "#  $# $ #",
            "# #. .  #",
            "#   $.# #",
            "##  #@  #",
            " ########",
        ];
        let mirrored = rows.map(|row| String::from_iter(row.chars().rev()));
        let found = of(&rows).unwrap();
        assert!(found.restarts > 0.5, "{found:?}");
        assert_eq!(Some(found), of(&mirrored.each_ref().map(String::as_str)));
    }
}
