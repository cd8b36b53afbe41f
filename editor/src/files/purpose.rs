//! What a path is asked for, which one is proposed, and which are refused.

use std::path::{Path, PathBuf, is_separator};
use std::sync::Arc;

use gridwright_formats::{Description, Pack, Policy};
use gridwright_share::Page;

use super::dialog::PathRequest;
use super::export::Plan;
use crate::commands::ImageUse;
use crate::document::{Document, is_policy_file};
use crate::preferences::ExportHabit;
use crate::widgets::typing;

/// An action that closes the document, and so must first ask about unsaved changes.
#[derive(Clone)]
pub(crate) enum CloseAction {
    /// Shows this pack, which has no file.
    Show(Box<Pack>),
    Open,
    OpenFolder,
    OpenFile(PathBuf),
    Quit,
}

/// What a path is wanted for.
#[derive(Clone)]
pub(super) enum Purpose {
    Open,
    OpenFolder,
    Save {
        then: Option<CloseAction>,
    },
    Export(Plan),
    /// A file of comma-separated values, with these bytes.
    Table(Vec<u8>),
    Share(Arc<Page>),
    Image(ImageUse),
    Plays,
}

impl Purpose {
    pub(super) fn extension(&self) -> &'static str {
        match self {
            Self::Export(plan) => Plan::extension_for(plan.choices),
            Self::Table(_) => "csv",
            Self::Share(_) => "html",
            _ => "toml",
        }
    }

    /// What is done with the path, as a verb and its object.
    pub(super) fn words(&self) -> [&'static str; 2] {
        match self {
            Self::Open => ["Open", "a pack"],
            Self::OpenFolder => ["Open", "a game's folder"],
            Self::Save { .. } => ["Save", "a pack"],
            Self::Export(_) => ["Export", "a pack"],
            Self::Table(_) => ["Export", "the table"],
            Self::Share(_) => ["Share", "the pack as a web page"],
            Self::Plays => ["Open", "a file or a folder of plays"],
            Self::Image(_) => ["Open", "a PNG image"],
        }
    }

    pub(super) fn request(&self, document: &Document, habit: &ExportHabit) -> PathRequest {
        let last = habit
            .path
            .as_ref()
            .filter(|_| matches!(self, Self::Export(_)))
            .map(|path| path.with_extension(self.extension()));
        let last_name =
            last.as_ref().and_then(|path| Some(path.file_name()?.display().to_string()));
        PathRequest {
            folder: last.as_deref().or(document.path()).and_then(Path::parent).map(Path::to_owned),
            name: last_name.or_else(|| self.proposed_name(document)),
            wants_folder: matches!(self, Self::OpenFolder),
            wants_image: matches!(self, Self::Image(_)),
            wants_plays: matches!(self, Self::Plays),
        }
    }

    /// What the field for a typed path starts with. It gets the keyboard, and typing replaces its text.
    pub(super) fn proposed_text(
        &self,
        context: &egui::Context,
        document: &Document,
        habit: &ExportHabit,
    ) -> String {
        typing::ask_for_focus(context, "Path");
        let PathRequest { folder, name, .. } = self.request(document, habit);
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        folder.join(name.unwrap_or_default()).display().to_string()
    }

    /// The file name to propose. Its suffix avoids the document's own file where [`Self::refusal`]
    /// would refuse that.
    fn proposed_name(&self, document: &Document) -> Option<String> {
        let suffix = match self {
            Self::Open | Self::OpenFolder | Self::Image(_) | Self::Plays => return None,
            Self::Save { .. } if document.refusal().is_some() => "-utf8",
            Self::Save { .. } if document.is_named_like_game_file(Path::new("a.toml")) => "-pack",
            Self::Save { .. } | Self::Share(_) => "",
            Self::Export(_) => "-export",
            Self::Table(_) => "-table",
        };
        let stem = match document.path().and_then(Path::file_stem) {
            Some(stem) => stem.display().to_string(),
            None => document.name().replace(is_separator, "-"),
        };
        Some(format!("{stem}{suffix}.{}", self.extension()))
    }

    /// Why `file` must not be written, whatever the designer confirms.
    pub(super) fn refusal(&self, document: &Document, file: &Path) -> Option<String> {
        let name = file.display();
        if is_policy_file(file, document.path()) {
            return Some(format!("{name} is a folder's policy, as every {} is.", Policy::FILE));
        }
        if file.ends_with(Description::NOTES) {
            return Some(format!("{name} is where the notes on a game's levels are kept."));
        }
        let cause = match self {
            Self::Export(_) | Self::Table(_) | Self::Share(_) => {
                format!("{name} is the pack's own file.")
            }
            _ => format!("{name}: {}.", document.refusal()?),
        };
        document.is_at(file).then_some(cause)
    }
}
