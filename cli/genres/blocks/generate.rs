//! The blocks genre's flags for `generate`.

use std::num::NonZeroU32;

use gridwright_rules::Grid;
use gridwright_rules::blocks::{Draft, Tile};

use crate::shared::generation::GenerationPlan;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Flags {
    /// Blocks: the number of pieces that the puzzle takes [default: 4]
    #[arg(long, value_name = "N", group = "amount", value_parser = clap::value_parser!(u8).range(2..=12))]
    pieces: Option<u8>,
    /// Blocks: what the puzzles ask for. `score` is the points of a T-spin [default: perfect-clear]
    #[arg(long, value_enum)]
    goal: Option<Goal>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Goal {
    PerfectClear,
    TSpin,
    TSpinSingle,
    TSpinDouble,
    TSpinTriple,
    Score,
}

impl Flags {
    pub(super) fn apply(self, plan: &mut GenerationPlan<'_>) {
        plan.recipe.amount = self.pieces.map_or(plan.recipe.amount, usize::from);
        let mut template = Draft::new(Grid::from_fn(0, 0, |_| Tile::Empty));
        let goals = &mut template.goals;
        let goal = match self.goal {
            None | Some(Goal::PerfectClear) => return,
            Some(Goal::TSpin) => &mut goals.t_spins,
            Some(Goal::TSpinSingle) => &mut goals.t_spins_by_size[0],
            Some(Goal::TSpinDouble) => &mut goals.t_spins_by_size[1],
            Some(Goal::TSpinTriple) => &mut goals.t_spins_by_size[2],
            Some(Goal::Score) => &mut goals.score,
        };
        *goal = NonZeroU32::new(1);
        plan.recipe.template = Some(Box::new(template));
    }
}
