//! The work that each step of a search charges to its meter, in units of about ten nanoseconds.
//! These costs decide how often a search reads the clock, and have no effect on what it finds.

/// Dealing one piece of a queue.
pub(super) const DEAL_PIECE: usize = 1;
/// Finding every placement of the pieces that can be played in one position.
pub(super) const EXPAND: usize = 300;
/// Evaluating and sorting one child in the depth-first search.
pub(super) const DEPTH_FIRST_CHILD: usize = 20;
/// Evaluating, sorting and deduplicating one child in the beam search.
pub(super) const BEAM_CHILD: usize = 40;
/// Weighing one turn of a player who sees only the previews.
pub(super) const PREVIEWED_TURN: usize = 30;
/// A bot's planning and playing of one piece on the plain engine.
pub(super) const BOT_PIECE: usize = 1000;

/// Adding one queue, or one of the orders of its pieces, to the tree of orders.
pub(super) const ADD_ORDER: usize = 1;
/// Trying each placement that covers one cell of a tiling.
pub(super) const COVER_CELL: usize = 20;
/// Choosing the next piece to place, among those of a tiling.
pub(super) const ORDER_STEP: usize = 5;
/// Finding whether a piece can reach a place under an overhang.
pub(super) const REACH_TEST: usize = 100;
