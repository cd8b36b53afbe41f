//! The parts of the window that a command can lead to.

/// What fills the middle of the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Page {
    #[default]
    Level,
    Overview,
    Skin,
}

impl Page {
    pub(crate) const ALL: [Self; 3] = [Self::Level, Self::Overview, Self::Skin];

    pub(crate) fn name(self) -> &'static str {
        ["Canvas", "Overview", "Skin"][self as usize]
    }
}

/// What the right-hand panel shows under the verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tab {
    #[default]
    Playtest,
    Rules,
    Level,
    Pack,
    People,
}

impl Tab {
    pub(crate) const ALL: [Self; 5] =
        [Self::Playtest, Self::Rules, Self::Level, Self::Pack, Self::People];

    pub(crate) fn name(self) -> &'static str {
        ["Playtest", "Rules", "This level", "The pack", "People"][self as usize]
    }
}

/// What an image file is chosen as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ImageUse {
    Sheet,
    Picture,
}
