use crate::Symbol;

/// What stands in one cell of a Sokoban board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// A space, `-` or `_`.
    Floor,
    /// `#`
    Wall,
    /// `.`
    Target,
    /// `$`
    Box,
    /// `*`
    BoxOnTarget,
    /// `@`
    Player,
    /// `+`
    PlayerOnTarget,
}

impl Tile {
    /// Whether there is a box here.
    pub const fn has_box(self) -> bool {
        matches!(self, Self::Box | Self::BoxOnTarget)
    }

    /// Whether there is a target here, covered or not.
    pub const fn has_target(self) -> bool {
        matches!(self, Self::Target | Self::BoxOnTarget | Self::PlayerOnTarget)
    }

    /// Whether the player is here.
    pub const fn has_player(self) -> bool {
        matches!(self, Self::Player | Self::PlayerOnTarget)
    }

    /// The floor or target under whatever stands here.
    #[must_use]
    pub const fn ground(self) -> Self {
        if self.has_target() { Self::Target } else { Self::Floor }
    }

    /// A box on this tile's ground.
    #[must_use]
    pub const fn with_box(self) -> Self {
        if self.has_target() { Self::BoxOnTarget } else { Self::Box }
    }

    /// The player on this tile's ground.
    #[must_use]
    pub const fn with_player(self) -> Self {
        if self.has_target() { Self::PlayerOnTarget } else { Self::Player }
    }

    /// A target under the box or player that stands here.
    #[must_use]
    pub const fn with_target(self) -> Self {
        match self {
            Self::Box | Self::BoxOnTarget => Self::BoxOnTarget,
            Self::Player | Self::PlayerOnTarget => Self::PlayerOnTarget,
            Self::Floor | Self::Wall | Self::Target => Self::Target,
        }
    }
}

impl Symbol for Tile {
    const MAX_SIDE: u16 = 256;
    const PADDING: Option<Self> = Some(Self::Floor);
    const LEGEND: &'static str = "# $ . * @ + or a space";

    fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            ' ' | '-' | '_' => Self::Floor,
            '#' => Self::Wall,
            '.' => Self::Target,
            '$' => Self::Box,
            '*' => Self::BoxOnTarget,
            '@' => Self::Player,
            '+' => Self::PlayerOnTarget,
            _ => return None,
        })
    }

    fn symbol(self) -> char {
        match self {
            Self::Floor => ' ',
            Self::Wall => '#',
            Self::Target => '.',
            Self::Box => '$',
            Self::BoxOnTarget => '*',
            Self::Player => '@',
            Self::PlayerOnTarget => '+',
        }
    }
}
