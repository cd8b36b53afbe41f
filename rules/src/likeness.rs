//! One form for all the levels that play alike, so that duplicates meet in a table.

use crate::match3::{self, Color, Layer};
use crate::sokoban::{self, Sokoban};
use crate::{Cell, Draft, Genre, Grid, Symbol, blocks};

/// What a level has in common with its duplicates, and with no other.
///
/// A Sokoban level may be turned, mirrored or padded, or have its player elsewhere in the same area.
/// Gravity leaves the other genres only mirroring, with padding and recolouring.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Likeness(Vec<u8>);

impl Likeness {
    /// There is none for an invalid Sokoban level, or for a board with nothing on it.
    pub fn of(draft: &Draft) -> Option<Self> {
        match draft {
            Draft::Sokoban(board) => of_sokoban(board),
            Draft::Match3(draft) => [false, true]
                .into_iter()
                .filter_map(|is_mirrored| of_match3(draft, is_mirrored))
                .min(),
            Draft::Blocks(draft) => {
                [false, true].into_iter().map(|is_mirrored| of_blocks(draft, is_mirrored)).min()
            }
        }
    }

    /// The same for a Sokoban level's floor alone.
    pub fn of_floor(board: &Grid<sokoban::Tile>) -> Option<Self> {
        least_turn(&Sokoban::validate(board).puzzle?.area().map(|&is_floor| is_floor.into()))
    }
}

/// The first and last columns and rows that have any of `cells`.
fn bounds(cells: &[Cell]) -> Option<[[u16; 2]; 2]> {
    let columns = || cells.iter().map(|cell| cell.x);
    Some([[columns().min()?, columns().max()?], [cells.first()?.y, cells.last()?.y]])
}

fn of_sokoban(board: &Grid<sokoban::Tile>) -> Option<Likeness> {
    let puzzle = Sokoban::validate(board).puzzle?;
    let zone = board
        .regions([puzzle.start().player()], |&tile| tile != sokoban::Tile::Wall && !tile.has_box());
    let code = |cell: Cell| {
        1 + u8::from(board[cell].has_target())
            + 2 * u8::from(board[cell].has_box())
            + 4 * u8::from(zone[cell])
    };
    least_turn(&Grid::from_fn(board.width(), board.height(), |cell| {
        if puzzle.area()[cell] { code(cell) } else { 0 }
    }))
}

/// The least of the eight ways to read the part of a grid that isn't 0.
fn least_turn(grid: &Grid<u8>) -> Option<Likeness> {
    let [[left, right], [top, bottom]] = bounds(&grid.find(|&code| code != 0))?;
    let read = |turn: u8| {
        let (width, height) =
            if turn & 4 == 0 { (right - left, bottom - top) } else { (bottom - top, right - left) };
        let code = |(across, down)| {
            let (x, y) = if turn & 4 == 0 { (across, down) } else { (down, across) };
            grid[Cell::new(
                if turn & 1 == 0 { left + x } else { right - x },
                if turn & 2 == 0 { top + y } else { bottom - y },
            )]
        };
        let codes =
            (0..=height).flat_map(|down| (0..=width).map(move |across| (across, down))).map(code);
        Likeness([b's', width as u8].into_iter().chain(codes).collect())
    };
    (0..8).map(read).min()
}

fn of_match3(draft: &match3::Draft, is_mirrored: bool) -> Option<Likeness> {
    let [[left, right], [top, bottom]] =
        bounds(&draft.board.find(|&tile| tile != match3::Tile::Hole))?;
    let (mut bytes, mut colors) = (vec![b'm', (right - left) as u8], Vec::new());
    for cell in (top..=bottom).flat_map(|y| {
        (left..=right).map(move |x| Cell::new(if is_mirrored { left + right - x } else { x }, y))
    }) {
        // A colour is known by when it first appears.
        bytes.push(match draft.board[cell] {
            match3::Tile::Piece(color) => {
                colors.iter().position(|&own| own == color).unwrap_or_else(|| {
                    colors.push(color);
                    colors.len() - 1
                }) as u8
            }
            other => other.symbol() as u8,
        });
        bytes.extend(Layer::ALL.iter().map(|layer| layer.symbol(draft.marks(cell)) as u8));
    }
    let draws =
        draft.rules.refill || draft.board.iter().any(|(_, &tile)| tile == match3::Tile::Random);
    let role = |color: &Color| {
        (
            draws && draft.color_count().colors().contains(color),
            draft.goals.colors.get(color),
            draft.weights.each_ref().map(|weights| weights.get(color)),
        )
    };
    let mut others: Vec<_> =
        Color::ALL.iter().filter(|color| !colors.contains(color)).map(role).collect();
    others.sort_unstable();
    let mut goals = draft.goals.clone();
    goals.colors.clear();
    bytes.extend(
        format!(
            "{:?}",
            (Vec::from_iter(colors.iter().map(role)), others, goals, draft.move_limit, draft.rules)
        )
        .bytes(),
    );
    Some(Likeness(bytes))
}

fn of_blocks(draft: &blocks::Draft, is_mirrored: bool) -> Likeness {
    let mut bytes = vec![b'b', draft.board.width() as u8];
    let code = |symbol| match symbol {
        b'#' if draft.goals.garbage => 2,
        other => u8::from(other != b'.'),
    };
    for row in draft.board.rows().iter().skip_while(|row| row.bytes().all(|symbol| symbol == b'.'))
    {
        if is_mirrored {
            bytes.extend(row.bytes().rev().map(code))
        } else {
            bytes.extend(row.bytes().map(code))
        }
    }
    let queue = draft
        .queue
        .parse::<blocks::Queue>()
        .map(|queue| if is_mirrored { queue.mirrored() } else { queue });
    bytes.extend(
        format!("{:?}", (queue, draft.visible_rows(), draft.goals, draft.rules, &draft.curve))
            .bytes(),
    );
    Likeness(bytes)
}
