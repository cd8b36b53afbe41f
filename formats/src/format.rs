use std::path::Path;

/// A kind of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Gridwright's own pack, which holds everything.
    Toml,
    /// Sokoban boards in plain text, with titles around them.
    Xsb,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Toml, Self::Xsb];

    /// The endings of its files' names.
    pub const fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Toml => &["toml"],
            Self::Xsb => &["xsb", "txt", "sok"],
        }
    }

    /// The format that a file's name stands for.
    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Self::ALL.iter().copied().find(|format| format.extensions().contains(&extension.as_str()))
    }

    /// The format that `text` seems to be in.
    pub fn of_text(text: &str) -> Self {
        Self::detect(Path::new(""), text)
    }

    /// The format that `text`, read from `path`, is in.
    pub(crate) fn detect(path: &Path, text: &str) -> Self {
        if crate::native::looks_like_pack(text) {
            Self::Toml
        } else {
            Self::from_path(path).unwrap_or(Self::Xsb)
        }
    }
}

/// A pack as text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// What the file should hold.
    pub text: String,
    /// What the text does not hold, in words for a person.
    pub left_out: Vec<String>,
}
