use gridwright_rules::{Problem, counted};

use crate::{Format, Level, ParseError, Written, native, xsb};

/// The levels of one file.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    /// The pack's name.
    pub title: Option<String>,
    /// Who made it.
    pub author: Option<String>,
    /// Its levels, in order.
    pub levels: Vec<Level>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) header: native::Header,
    /// Lines of a foreign file that are neither boards nor anything else that a pack holds.
    pub(crate) skipped_lines: usize,
}

impl Pack {
    /// Reads a pack. A level that is at fault is kept, with its [problems](Level::problems).
    ///
    /// # Errors
    /// If the text as a whole is not in `format`, or is in a newer version of it.
    pub fn parse(text: &str, format: Format) -> Result<Self, ParseError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        match format {
            Format::Toml => native::read(text),
            Format::Xsb => Ok(xsb::read(text)),
        }
    }

    /// The pack as text. A pack read from TOML keeps its comments, layout and unknown keys.
    pub fn write(&self, format: Format) -> Written {
        let mut written = match format {
            Format::Toml => Written { text: native::write(self), left_out: Vec::new() },
            Format::Xsb => xsb::write(self),
        };
        if self.skipped_lines > 0 {
            written.left_out.push(format!("{} of notes", counted(self.skipped_lines, "line")));
        }
        written
    }

    /// Warnings about the file outside its levels.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The game's own data for the pack.
    pub fn meta(&self) -> Option<toml::Table> {
        native::meta(&self.header.table)
    }

    /// Sets or removes one key of the game's own data.
    pub fn set_meta(&mut self, key: &str, value: Option<&toml::Value>) {
        native::set_meta(&mut self.header.table, key, value);
    }

    /// The lowest whole number that no level has as its id, counting from the next position.
    pub fn unused_id(&self) -> String {
        let mut ids = (self.levels.len() + 1..).map(|number| number.to_string());
        ids.find(|id| self.levels.iter().all(|level| level.id != *id)).unwrap_or_default()
    }
}
