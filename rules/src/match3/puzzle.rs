use super::matches::{Match, find_matches};
use super::{Cap, Color, ColorCount, Draft, Slot, State, Tile};
use crate::{Cell, Code, Direction, Grid, Problem, Validation, counted};

/// A match-3 level that can be dealt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    draft: Draft,
    colors: ColorCount,
}

impl Puzzle {
    /// The board, rules and goals.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The colours that random pieces are drawn from.
    pub fn colors(&self) -> &'static [Color] {
        self.colors.colors()
    }

    /// Whether the board has no random piece.
    pub(super) fn is_fully_painted(&self) -> bool {
        self.draft.board.iter().all(|(_, &tile)| tile != Tile::Random)
    }
}

pub(super) fn validate(draft: &Draft) -> Validation<Puzzle> {
    let invalid = |problem| Validation::new(None, vec![problem]);
    if let Err(error) = draft.board.check_size() {
        return invalid(error.into());
    }
    if draft.board.cells().next().is_none() {
        return invalid(Problem::new(Code::BadBoard, "the board has no cells"));
    }
    let puzzle = Puzzle { draft: draft.clone(), colors: draft.color_count() };
    let opening = match opening(&puzzle) {
        Ok(opening) => opening,
        Err(cause) => {
            let message = format!("the board can't be dealt: {cause}");
            return invalid(Problem::new(Code::CannotDeal, message).at(drawn_cells(draft)));
        }
    };

    let mut problems = Vec::new();
    let matches = find_matches(&draft.board.map(|&tile| Slot::from(tile)));
    if !matches.is_empty() {
        let message = "painted pieces already match, and clear before the first move";
        let cells = matches.iter().flat_map(Match::cells);
        problems.push(Problem::new(Code::StartsWithMatch, message).at(cells));
    }
    let empty = opening.board().find(|&slot| slot == Slot::Empty);
    if draft.rules.refill && !empty.is_empty() {
        let (count, slide) = (counted(empty.len(), "cell"), draft.rules.slide.name());
        let message =
            format!("no refill reaches {count} of the opening board under slide = {slide:?}");
        problems.push(Problem::new(Code::NeverFilled, message).at(empty));
    }
    Validation::new(Some(puzzle), problems)
}

/// One opening board, or why there is none.
fn opening(puzzle: &Puzzle) -> Result<State, String> {
    if !drawn_cells(&puzzle.draft).is_empty() {
        if puzzle.colors().len() == 1 {
            return Err("it has only one colour".into());
        }
        if !has_room_for_a_match(&puzzle.draft.board) {
            return Err("it has no room for a match".into());
        }
    }
    let opening = State::open(puzzle, 0);
    match opening.cap() {
        Some(Cap::Deals) if !puzzle.is_fully_painted() => Err(Cap::Deals.to_string()),
        _ => Ok(opening),
    }
}

/// The cells that wait for a random piece before the first move.
fn drawn_cells(draft: &Draft) -> Vec<Cell> {
    draft.board.find(|&tile| tile == Tile::Random || (tile == Tile::Empty && draft.rules.refill))
}

/// Whether three cells in a line could hold pieces, with a fourth beside them to swap from.
fn has_room_for_a_match(board: &Grid<Tile>) -> bool {
    let usable =
        |cell| board.get(cell).is_some_and(|tile| !matches!(tile, Tile::Obstacle | Tile::Hole));
    let lines = board.cells().flat_map(|first| {
        [Direction::Right, Direction::Down].map(|axis| {
            let second = first.step(axis)?;
            Some([first, second, second.step(axis)?])
        })
    });
    lines.flatten().filter(|line| line.iter().all(|&cell| usable(cell))).any(|line| {
        let mut beside = line.iter().flat_map(|&cell| board.neighbours(cell));
        beside.any(|cell| !line.contains(&cell) && usable(cell))
    })
}
