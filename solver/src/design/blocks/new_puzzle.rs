//! Drafts of new puzzles, which are still to be proved.

use std::num::NonZeroU32;

use gridwright_rules::blocks::{Blocks, Draft, Piece, Queue, Spin, Streak, Tile};
use gridwright_rules::{Genre, Grid, Rng};

use crate::blocks::spin_puzzle;
use crate::design::AnyRecipe;

/// A puzzle with the template's rules and its kind of goal.
pub(super) fn draft(recipe: &AnyRecipe, rng: &mut Rng) -> Option<Draft> {
    let template = recipe.template_of::<Blocks>();
    let mut draft = match template.filter(|own| own.goals.has_spins() || own.goals.score.is_some())
    {
        Some(template) => spin(recipe, template, rng)?,
        None => pit(recipe, rng)?,
    };
    if let Some(template) = template {
        draft.rules = template.rules;
        for &cell in &recipe.pinned {
            if template.board.contains(cell) && draft.board.contains(cell) {
                draft.board[cell] = template.board[cell];
            }
        }
    }
    // A full row would clear by itself.
    let has_full_row = draft.board.rows().iter().any(|row| !row.contains('.'));
    (!has_full_row).then_some(draft)
}

/// A slot that the pieces have to finish before the T is spun into it.
fn spin(recipe: &AnyRecipe, template: &Draft, rng: &mut Rng) -> Option<Draft> {
    let size = template.goals.t_spins_by_size.iter().rposition(Option::is_some);
    let lines = size.map_or_else(|| [1, 2, 2, 2][rng.below(4)], |size| size as u32 + 1);
    let [width, rows] = [recipe.size[0], recipe.size[1].max(spin_puzzle::least_rows(lines))];
    let mut draft = Draft::new(Grid::from_fn(width, rows, |_| Tile::Empty));
    draft.rules = template.rules;
    let puzzle = Blocks::validate(&draft).puzzle?;
    let (columns, mut order) = spin_puzzle::build(&puzzle, rows.into(), lines, recipe.amount, rng)?;
    draft.board = Grid::from_fn(width, rows, |cell| {
        if columns[usize::from(cell.x)] >> (rows - 1 - cell.y) & 1 == 1 {
            Tile::Garbage
        } else {
            Tile::Empty
        }
    });
    if draft.rules.hold {
        // The T comes early, and has to wait in the hold.
        let first = rng.below(order.len());
        order[first..].rotate_right(1);
    }
    draft.queue = order.into_iter().map(Piece::letter).collect();
    let (goals, one) = (&mut draft.goals, NonZeroU32::new(1));
    match size {
        Some(size) => goals.t_spins_by_size[size] = one,
        None if template.goals.has_spins() => goals.t_spins = one,
        None => {
            goals.score =
                NonZeroU32::new(Streak::default().award(Some(Spin::Full), lines, 1)?.points as u32)
        }
    }
    Some(draft)
}

/// A perfect-clear puzzle: full rows with a pit dug from above that has as many cells as the
/// pieces, and a queue with one spare piece.
fn pit(recipe: &AnyRecipe, rng: &mut Rng) -> Option<Draft> {
    let ([width, rows], mut depths) = (recipe.size, vec![0; recipe.size[0].into()]);
    if recipe.amount * 4 >= usize::from(width) * usize::from(rows) {
        return None;
    }
    for dug in 0..recipe.amount * 4 {
        let is_near = |x: usize| {
            dug == 0
                || depths[x.saturating_sub(1)..depths.len().min(x + 2)]
                    .iter()
                    .any(|&depth| depth > 0)
        };
        let open: Vec<usize> =
            (0..depths.len()).filter(|&x| depths[x] < rows && is_near(x)).collect();
        depths[*open.get(rng.below(open.len()))?] += 1;
    }
    let mut draft = Draft::new(Grid::from_fn(width, rows, |cell| {
        if cell.y < depths[usize::from(cell.x)] { Tile::Empty } else { Tile::Garbage }
    }));
    draft.queue =
        Queue::bag().pieces(rng.next_u64()).take(recipe.amount + 1).map(Piece::letter).collect();
    draft.goals.perfect_clear = NonZeroU32::new(rows.into());
    Some(draft)
}
