//! What the editor remembers between runs. It holds none of the designer's work, so errors in
//! reading or writing it are ignored.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{ThemePreference, ViewportBuilder, ViewportInfo};
use serde::{Deserialize, Serialize};

const FILE: &str = "preferences.toml";
const MOST_RECENT: usize = 8;
const MOST_EXPORTS: usize = 50;

/// Where preferences and unsaved work are kept.
pub(crate) fn state_folder() -> Option<PathBuf> {
    let standard =
        || Some(directories::ProjectDirs::from("", "", "Gridwright")?.data_local_dir().to_owned());
    std::env::var_os("GRIDWRIGHT_STATE").map(PathBuf::from).or_else(standard)
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    /// Recently opened files, the latest first.
    pub(crate) recent: Vec<PathBuf>,
    /// `None` follows the system.
    pub(crate) is_dark: Option<bool>,
    pub(crate) hint_delay: HintDelay,
    pub(crate) is_muted: bool,
    /// Whether the board is kept from shaking.
    pub(crate) is_steady: bool,
    /// Whether the editor has been opened before.
    pub(crate) has_started: bool,
    pub(crate) window: Window,
    /// The width or the height of each panel that the designer has resized.
    pub(crate) panels: BTreeMap<String, u16>,
    /// How each pack was last exported, the latest first.
    pub(crate) exports: Vec<(PathBuf, ExportHabit)>,
    /// For each pack's path, the files of plays that are open with it.
    pub(crate) plays: BTreeMap<String, Vec<PathBuf>>,
}

/// The options of the export dialog.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ExportChoices {
    pub(crate) is_json: bool,
    pub(crate) is_y_up: bool,
    pub(crate) is_split: bool,
    pub(crate) is_forced: bool,
    pub(crate) follows_saves: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ExportHabit {
    /// `None` for a pack that has not been exported yet.
    pub(crate) path: Option<PathBuf>,
    pub(crate) choices: ExportChoices,
}

/// The seconds of idleness after which a game may show a hint by itself. With 0, it never does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct HintDelay(u8);

impl Default for HintDelay {
    fn default() -> Self {
        Self(5)
    }
}

impl HintDelay {
    pub(crate) const CHOICES: [(Self, &str); 5] = [
        (Self(1), "Hint after 1 second"),
        (Self(3), "Hint after 3 seconds"),
        (Self(5), "Hint after 5 seconds"),
        (Self(10), "Hint after 10 seconds"),
        (Self(0), "Hint only when asked"),
    ];

    pub(crate) fn duration(self) -> Option<Duration> {
        (self.0 > 0).then(|| Duration::from_secs(self.0.into()))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Window {
    size: Option<[u16; 2]>,
    position: Option<[u16; 2]>,
    is_maximised: bool,
}

impl Preferences {
    pub(crate) fn load(folder: &Path) -> Self {
        std::fs::read_to_string(folder.join(FILE))
            .ok()
            .and_then(|text| toml::from_str(&text).ok())
            .unwrap_or_default()
    }

    pub(crate) fn save(&self, folder: &Path) {
        if let (Ok(()), Ok(text)) = (std::fs::create_dir_all(folder), toml::to_string(self)) {
            drop(gridwright_formats::save_text(&folder.join(FILE), &text));
        }
    }

    pub(crate) fn note_file(&mut self, path: &Path) {
        self.recent.retain(|other| other != path);
        // TOML can't hold a name that is not Unicode.
        self.recent.splice(0..0, path.to_str().map(PathBuf::from));
        self.recent.truncate(MOST_RECENT);
    }

    /// How the pack at `path` is exported. One that never was gets the format of the latest export.
    pub(crate) fn export_habit(&self, path: Option<&Path>) -> ExportHabit {
        let own = self
            .exports
            .iter()
            .find(|(pack, _)| Some(&**pack) == path)
            .map(|(_, habit)| habit.clone());
        let latest = self.exports.first().map(|(_, habit)| habit.choices).unwrap_or_default();
        own.unwrap_or(ExportHabit {
            path: None,
            choices: ExportChoices { is_forced: false, follows_saves: false, ..latest },
        })
    }

    pub(crate) fn note_export(&mut self, pack: &Path, habit: &ExportHabit) {
        let is_text =
            habit.path.as_ref().and_then(|path| path.to_str()).and(pack.to_str()).is_some();
        if is_text && !self.exports.iter().any(|(own, known)| own == pack && known == habit) {
            self.exports.retain(|(own, _)| own != pack);
            self.exports.insert(0, (pack.to_owned(), habit.clone()));
            self.exports.truncate(MOST_EXPORTS);
        }
    }

    pub(crate) fn theme(&self) -> ThemePreference {
        match self.is_dark {
            None => ThemePreference::System,
            Some(true) => ThemePreference::Dark,
            Some(false) => ThemePreference::Light,
        }
    }
}

impl Window {
    pub(crate) fn viewport(self) -> ViewportBuilder {
        let size = self.size.unwrap_or([1280, 720]).map(f32::from);
        let viewport = ViewportBuilder::default()
            .with_inner_size(size)
            .with_clamp_size_to_monitor_size(true)
            .with_maximized(self.is_maximised);
        match self.position {
            Some(position) => viewport.with_position(position.map(f32::from)),
            None => viewport,
        }
    }

    /// Whether it was maximised, or would reach past the screen with a title bar.
    pub(crate) fn is_to_be_maximised(self, info: &ViewportInfo) -> bool {
        let sizes = info.inner_rect.zip(info.monitor_size);
        self.is_maximised || sizes.is_some_and(|(inner, screen)| inner.height() + 20.0 > screen.y)
    }

    pub(crate) fn sync(&mut self, info: &ViewportInfo, zoom: f32) {
        let whole = |pair: egui::Vec2| [pair.x, pair.y].map(|length| (length * zoom) as u16);
        self.is_maximised = info.maximized == Some(true);
        if !self.is_maximised && info.minimized != Some(true) {
            self.size = info.inner_rect.map(|rect| whole(rect.size())).or(self.size);
            // A position on a second monitor is not saved, because that monitor may be gone next
            // time.
            let is_on_first = |corner: &egui::Vec2| {
                info.monitor_size.is_some_and(|size| corner.x < size.x && corner.y < size.y)
            };
            self.position =
                info.outer_rect.map(|rect| rect.min.to_vec2()).filter(is_on_first).map(whole);
        }
    }
}
