//! Everything that a menu, a key or a button can ask for.

mod extras;
mod places;
mod task;
mod tool;

pub(crate) use extras::{Addition, BoardEdit, Overlay, PlainText};
pub(crate) use places::{ImageUse, Page, Tab};
pub(crate) use task::{Difficulty, Shape, Task, TaskKind};
pub(crate) use tool::Tool;

use egui::{Key, KeyboardShortcut, Modifiers};
use gridwright_formats::Level;
use gridwright_solver::Bot;

use crate::geometry::Turn;
use crate::preferences::HintDelay;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    NewPack,
    Open,
    OpenFolder,
    OpenRecent(usize),
    OpenStarter,
    Save,
    SaveAs,
    Export,
    /// Exports as the last time, without a dialog.
    ExportAgain,
    ExportTable,
    Share,
    OpenPlays,
    ClosePlays,
    FitPeople,
    /// Whether the overview's curve shows the predicted win rate, and not the difficulty.
    ShowPrediction(bool),
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Deselect,
    Tool(Tool),
    /// Chooses the brush at this index in the palette.
    Brush(usize),
    /// Chooses the next brush or the previous one. On the skin's page, it chooses a tile.
    StepBrush(isize),
    /// Chooses the brush of the decoration at this index among the document's.
    Decoration(usize),
    /// Sets the layers that the brush paints.
    Layers(u8),
    /// Gives the brush one layer more, or one fewer.
    StepLayers(i8),
    /// Left to right is axis 0, and top to bottom axis 1.
    Mirror(usize),
    Turn(Turn),
    Trim,
    BoardEdit(BoardEdit),
    /// Adds a copy of this template.
    NewLevel(&'static Level),
    /// Adds an empty level of the current one's genre.
    NewEmpty,
    /// Adds an empty level with the current one's script or mechanics.
    NewLevelAlike,
    /// Adds a mechanic to the level, or removes it.
    Mechanic(Addition),
    ShowRules,
    ShowElements,
    ShowSaga,
    Duplicate,
    Rename,
    CopyLevel,
    CopyUnsolved,
    CopyPlain(PlainText),
    DeleteLevel,
    MoveLevel(isize),
    StepLevel(isize),
    /// Selects the next level too, or the previous one.
    ExtendLevels(isize),
    SelectAllLevels,
    GoTo(usize),
    Find,
    NewWorld,
    /// Moves the chosen levels into the world at this index, or out of any.
    MoveToWorld(Option<usize>),
    RenameWorld,
    MoveWorld(isize),
    SelectWorld,
    FoldWorld,
    OrderWorld,
    PlayWorld,
    Show(Page),
    /// Shows the overview's table, or else its thumbnails.
    ShowTable(bool),
    ShowTab(Tab),
    /// Gives the keyboard to the widget with this name.
    Focus(Tab, &'static str),
    /// Gives the keyboard to the level's value of the pack's field at this index.
    FocusField(usize),
    ChooseImage(ImageUse),
    ZoomIn,
    ZoomOut,
    Fit,
    Overlay(Overlay),
    /// `None` follows the system.
    Dark(Option<bool>),
    TogglePlay,
    Watch,
    WatchBot,
    /// Watches the bot's game with this seed.
    WatchLoss(u64),
    /// Watches one of the games that the analysis has found.
    WatchExample(usize),
    Restart,
    /// Plays the level after the one that has been won.
    NextLevel,
    Mute,
    Shake,
    Hint,
    /// Chooses the one of [`HintDelay::CHOICES`] at this index.
    HintDelay(usize),
    /// Stores the win of the game that is shown.
    StoreWin,
    /// Stores the designer's last win, after its game has ended.
    StoreOwnWin,
    /// Stores the solution that the solver found.
    StoreFound,
    RemoveSolution,
    KeepSearching,
    StopSearching,
    Bot(Bot),
    Assist(Task),
    Difficulty(Difficulty),
    Shape(Shape),
    /// Tunes again, for this percentage.
    WinRate(u8),
    TakeSuggestion(usize),
    StopSuggesting,
    CloseSuggestions,
    Pin,
    UnpinAll,
    OrderLevels,
    Palette,
    Keys,
}

impl Command {
    pub(crate) fn name(self) -> &'static str {
        self.name_and_keys().0
    }

    pub(crate) fn shortcut(self) -> Option<KeyboardShortcut> {
        self.name_and_keys().1.map(|(modifiers, key)| KeyboardShortcut::new(modifiers, key))
    }

    fn name_and_keys(self) -> (&'static str, Option<(Modifiers, Key)>) {
        let plain = |key| Some((Modifiers::NONE, key));
        let shift = |key| Some((Modifiers::SHIFT, key));
        let command = |key| Some((Modifiers::COMMAND, key));
        let both = |key| Some((Modifiers::COMMAND | Modifiers::SHIFT, key));
        match self {
            Self::NewPack => ("New pack", command(Key::N)),
            Self::Open => ("Open…", command(Key::O)),
            Self::OpenFolder => ("Open a game's folder…", both(Key::O)),
            Self::OpenRecent(_) => ("Open a recent file", None),
            Self::OpenStarter => ("Open the starter pack", None),
            Self::ExportAgain => ("Export again", both(Key::E)),
            Self::Share => ("Share as a web page…", None),
            Self::OpenPlays => ("Open plays…", None),
            Self::ClosePlays => ("Close the plays", None),
            Self::FitPeople => ("Fit the prediction to these plays", None),
            Self::ShowPrediction(true) => ("Predicted win rate", None),
            Self::ShowPrediction(false) => ("Difficulty by level", None),
            Self::ExportTable => ("Export the table as CSV…", None),
            Self::Save => ("Save", command(Key::S)),
            Self::SaveAs => ("Save as…", both(Key::S)),
            Self::Export => ("Export for a game…", command(Key::E)),
            Self::Quit => ("Quit", command(Key::Q)),
            Self::Undo => ("Undo", command(Key::Z)),
            Self::Redo => ("Redo", both(Key::Z)),
            Self::Cut => ("Cut", command(Key::X)),
            Self::Copy => ("Copy", command(Key::C)),
            Self::Paste => ("Paste", command(Key::V)),
            Self::Delete => ("Erase the selection", plain(Key::Delete)),
            Self::SelectAll => ("Select all", command(Key::A)),
            Self::Deselect => ("Deselect, or stop playing", plain(Key::Escape)),
            Self::Tool(tool) => (tool.info().name, plain(tool.info().key)),
            Self::Brush(index) => {
                ("Choose a brush", Key::from_name(&(index + 1).to_string()).and_then(plain))
            }
            Self::StepBrush(..0) => ("Previous brush", plain(Key::Comma)),
            Self::StepBrush(_) => ("Next brush", plain(Key::Period)),
            Self::Decoration(_) => ("Choose a decoration", None),
            Self::Layers(_) => ("Set the brush's layers", None),
            Self::StepLayers(..0) => ("One layer fewer", plain(Key::OpenBracket)),
            Self::StepLayers(_) => ("One layer more", plain(Key::CloseBracket)),
            Self::ShowElements => ("Define elements", None),
            Self::ShowSaga => ("Saga", command(Key::G)),
            Self::WatchLoss(_) => ("Watch a loss", None),
            Self::HintDelay(index) => (HintDelay::CHOICES[index].1, None),
            Self::WinRate(_) => ("Win rate", None),
            Self::Mirror(0) => ("Mirror left and right", plain(Key::X)),
            Self::Mirror(_) => ("Mirror top and bottom", plain(Key::Y)),
            Self::Turn(Turn::Clockwise) => ("Rotate", shift(Key::R)),
            Self::Turn(Turn::LeftRight) => ("Flip left to right", shift(Key::X)),
            Self::Turn(Turn::UpDown) => ("Flip top to bottom", shift(Key::Y)),
            Self::Trim => ("Trim the board", shift(Key::T)),
            Self::BoardEdit(edit) => (edit.name, edit.key.and_then(shift)),
            Self::NewLevel(template) => (template.title.as_deref().unwrap_or_default(), None),
            Self::Mechanic(addition) => (addition.label, None),
            Self::ShowRules => ("Show the rules", command(Key::R)),
            Self::WatchExample(_) => ("Watch this game", None),
            Self::NewLevelAlike => ("Empty level with these rules", None),
            Self::NewEmpty => ("New level", command(Key::L)),
            Self::CopyUnsolved => ("Copy level without its solution", None),
            Self::Duplicate => ("Duplicate level", command(Key::D)),
            Self::Rename => ("Rename level", plain(Key::F2)),
            Self::CopyLevel => ("Copy level as text", None),
            Self::CopyPlain(plain) => (plain.command_name, None),
            Self::DeleteLevel => ("Delete level", command(Key::Delete)),
            Self::MoveLevel(..0) => ("Move level up", command(Key::PageUp)),
            Self::MoveLevel(_) => ("Move level down", command(Key::PageDown)),
            Self::StepLevel(..0) => ("Go to the previous level", plain(Key::PageUp)),
            Self::StepLevel(_) => ("Go to the next level", plain(Key::PageDown)),
            Self::ExtendLevels(..0) => ("Select the level above too", shift(Key::PageUp)),
            Self::ExtendLevels(_) => ("Select the level below too", shift(Key::PageDown)),
            Self::SelectAllLevels => ("Select all listed levels", both(Key::A)),
            Self::GoTo(_) => ("Go to a level", None),
            Self::NewWorld => ("New world…", both(Key::N)),
            Self::MoveToWorld(_) => ("Move to a world", None),
            Self::RenameWorld => ("Rename the world…", shift(Key::F2)),
            Self::MoveWorld(..0) => ("Move the world up", None),
            Self::MoveWorld(_) => ("Move the world down", None),
            Self::SelectWorld => ("Select the world's levels", None),
            Self::FoldWorld => ("Fold or unfold the world", None),
            Self::OrderWorld => ("Order the world by difficulty", None),
            Self::PlayWorld => ("Play the world", shift(Key::P)),
            Self::Show(Page::Level) => ("Show the canvas", command(Key::Num1)),
            Self::Show(Page::Overview) => ("Show the overview", command(Key::Num2)),
            Self::Show(Page::Skin) => ("Show the skin", command(Key::Num3)),
            Self::ShowTable(true) => ("Show the table of levels", None),
            Self::ShowTable(false) => ("Show the thumbnails", None),
            Self::ShowTab(tab) => (tab.name(), None),
            Self::Focus(_, name) => (name, None),
            Self::FocusField(_) => ("Edit a field", None),
            Self::ChooseImage(ImageUse::Sheet) => ("Choose a sprite sheet…", None),
            Self::ChooseImage(ImageUse::Picture) => ("Use an image file…", None),
            Self::NextLevel => ("Next level", plain(Key::N)),
            Self::Mute => ("Mute the sounds", command(Key::M)),
            Self::Shake => ("Shake at a level-up", None),
            Self::Shape(_) => ("Choose a size", None),
            Self::Palette => ("Find a command…", command(Key::K)),
            Self::Find => ("Find a level", command(Key::F)),
            Self::ZoomIn => ("Zoom in", plain(Key::Plus)),
            Self::ZoomOut => ("Zoom out", plain(Key::Minus)),
            Self::Fit => ("Fit the board", plain(Key::Num0)),
            Self::Overlay(overlay) => (overlay.name, None),
            Self::Dark(None) => ("The system's theme", None),
            Self::Dark(Some(false)) => ("Light theme", None),
            Self::Dark(Some(true)) => ("Dark theme", None),
            Self::TogglePlay => ("Play or edit", plain(Key::P)),
            Self::Watch => ("Watch the solution", plain(Key::Enter)),
            Self::WatchBot => ("Watch the bot", None),
            Self::Restart => ("Restart the game", plain(Key::Home)),
            Self::Hint => ("Hint", plain(Key::H)),
            Self::StoreWin => ("Store as the solution", None),
            Self::StoreOwnWin => ("Store your last win", None),
            Self::StoreFound => ("Store the solver's solution", None),
            Self::RemoveSolution => ("Remove the stored solution", None),
            Self::KeepSearching => ("Keep searching", None),
            Self::StopSearching => ("Stop searching", None),
            Self::Bot(bot) => {
                (["Random bot", "Casual bot", "Skilled bot", "Expert bot"][bot as usize], None)
            }
            Self::Assist(task) => (task.name, task.key.and_then(shift)),
            Self::Difficulty(_) => ("Choose a difficulty", None),
            Self::TakeSuggestion(_) => ("Take a suggestion", None),
            Self::StopSuggesting => ("Stop suggesting", None),
            Self::CloseSuggestions => ("Close the suggestions", None),
            Self::Pin => ("Pin or unpin cells", plain(Key::K)),
            Self::UnpinAll => ("Unpin all", None),
            Self::OrderLevels => ("Order by difficulty", None),
            Self::Keys => ("Keys", plain(Key::F1)),
        }
    }

    /// The name with the shortcut, for a tooltip.
    pub(crate) fn tooltip(self, context: &egui::Context) -> String {
        match self.shortcut() {
            Some(shortcut) => format!("{} ({})", self.name(), context.format_shortcut(&shortcut)),
            None => self.name().to_owned(),
        }
    }
}

/// How a command appears in a menu or on a button at the moment.
#[derive(Clone, Copy)]
pub(crate) struct CommandState {
    pub(crate) is_possible: bool,
    /// Whether a choice is selected, or a switch is on.
    pub(crate) is_on: bool,
}
