use egui::Key;
use gridwright_solver::design::Purpose;

/// A search for suggestions, in the Assist menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Task {
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    /// The key that is pressed with Shift.
    pub(crate) key: Option<Key>,
    pub(crate) kind: TaskKind,
}

/// Where a task's suggestions come from, and what taking one does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TaskKind {
    /// The solver searches for small edits to the level.
    Edit(Purpose),
    /// The genre changes the level so that a bot has a win rate.
    Tune,
    /// The solver generates levels, and the one that is taken replaces the current level.
    Replace,
    /// The solver generates levels, and the one that is taken is added to the pack.
    Add,
}

impl Task {
    pub(crate) const REPAIR: Self = Self {
        name: "Suggest a fix",
        description: "The smallest edits that make the level work",
        key: Some(Key::F),
        kind: TaskKind::Edit(Purpose::Repair),
    };
    pub(crate) const SIMPLIFY: Self = Self {
        name: "Simplify",
        description: "Takes away what the puzzle doesn't need",
        key: Some(Key::S),
        kind: TaskKind::Edit(Purpose::Simplify),
    };
    pub(crate) const HARDER: Self = Self {
        name: "Harder",
        description: "Small edits that raise the difficulty",
        key: Some(Key::H),
        kind: TaskKind::Edit(Purpose::Harder),
    };
    pub(crate) const EASIER: Self = Self {
        name: "Easier",
        description: "Small edits that lower the difficulty",
        key: Some(Key::E),
        kind: TaskKind::Edit(Purpose::Easier),
    };
    pub(crate) const GENERATE: Self = Self {
        name: "Generate",
        description: "New levels, to add after this one",
        key: Some(Key::G),
        kind: TaskKind::Add,
    };

    /// Whether the task generates levels, and so needs a [`Difficulty`].
    pub(crate) fn generates(self) -> bool {
        matches!(self.kind, TaskKind::Replace | TaskKind::Add)
    }

    pub(crate) fn adds_level(self) -> bool {
        self.kind == TaskKind::Add
    }
}

/// How hard generated levels should be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
}

impl Difficulty {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Medium => "Medium",
            Self::Hard => "Hard",
        }
    }
}

/// The columns and rows of generated levels, and how many boxes or the like they have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) size: [u16; 2],
    pub(crate) amount: usize,
}
