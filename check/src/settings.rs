use gridwright_solver::Limits;

/// How levels are checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// What each level's search may spend.
    pub limits: Limits,
    /// The first game to try in a level with chance. Default: the level's own seed, or else 0.
    pub seed: Option<u64>,
}
