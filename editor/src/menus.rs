//! Which commands are in which menu.

use gridwright_solver::Bot;

use crate::commands::{Command, ImageUse, Page, Tool};
use crate::genres::mechanics;
use crate::{catalogue, geometry, preferences};

/// Each menu's name, and its groups of entries.
pub(crate) fn layout(recent_files: usize) -> Vec<(&'static str, Vec<Vec<Command>>)> {
    use Command::*;
    let turns = [geometry::Turn::Clockwise, geometry::Turn::LeftRight, geometry::Turn::UpDown];
    let copy_plain = catalogue::plain_texts().into_iter().map(CopyPlain);
    vec![
        (
            "File",
            vec![
                vec![NewPack, Open, OpenFolder, OpenStarter],
                (0..recent_files).map(OpenRecent).collect(),
                vec![Save, SaveAs],
                vec![Export, ExportAgain, ExportTable],
                vec![Share, OpenPlays, FitPeople, ClosePlays],
                vec![Quit],
            ],
        ),
        (
            "Edit",
            vec![
                vec![Undo, Redo],
                vec![Cut, Copy, Paste, Delete],
                vec![SelectAll, Deselect],
                turns.map(Turn).into(),
                [Trim]
                    .into_iter()
                    .chain(catalogue::board_edits().into_iter().map(BoardEdit))
                    .collect(),
            ],
        ),
        (
            "Tools",
            vec![
                self::Tool::ALL.map(Tool).into(),
                vec![Mirror(0), Mirror(1)],
                vec![StepBrush(1), StepBrush(-1), StepLayers(1), StepLayers(-1)],
            ],
        ),
        (
            "Level",
            vec![
                [NewEmpty].into_iter().chain(new_levels()).collect(),
                [Duplicate, Rename, CopyLevel, CopyUnsolved]
                    .into_iter()
                    .chain(copy_plain)
                    .chain([DeleteLevel])
                    .collect(),
                vec![MoveLevel(-1), MoveLevel(1), OrderLevels, ShowSaga],
            ],
        ),
        (
            "Worlds",
            vec![
                vec![NewWorld, RenameWorld, MoveWorld(-1), MoveWorld(1), FoldWorld, OrderWorld],
                vec![StepLevel(-1), StepLevel(1), Find],
                vec![ExtendLevels(-1), ExtendLevels(1), SelectWorld, SelectAllLevels],
            ],
        ),
        (
            "Mechanics",
            vec![vec![ShowRules, ShowElements], mechanics::all().map(Mechanic).collect()],
        ),
        (
            "Game",
            vec![
                vec![TogglePlay, PlayWorld, NextLevel, Restart, Hint, Mute, Shake],
                vec![Watch, WatchBot],
                vec![StoreWin, StoreOwnWin, StoreFound, RemoveSolution],
                vec![KeepSearching, StopSearching],
                self::Bot::ALL.map(Bot).into(),
                (0..preferences::HintDelay::CHOICES.len()).map(HintDelay).collect(),
            ],
        ),
        ("Assist", vec![catalogue::tasks().into_iter().map(Assist).collect(), vec![Pin, UnpinAll]]),
        (
            "View",
            vec![
                Page::ALL.map(Show).into_iter().chain([ChooseImage(ImageUse::Sheet)]).collect(),
                vec![ZoomIn, ZoomOut, Fit],
                catalogue::overlays().into_iter().map(Overlay).collect(),
                [None, Some(false), Some(true)].map(Dark).into(),
            ],
        ),
        ("Help", vec![vec![Palette, Keys]]),
    ]
}

/// The commands of all the menus in order, without the recent files.
pub(crate) fn commands() -> impl Iterator<Item = Command> {
    layout(0).into_iter().flat_map(|(_, groups)| groups.concat())
}

/// The commands that add a level.
pub(crate) fn new_levels() -> impl Iterator<Item = Command> {
    catalogue::TEMPLATES.iter().map(Command::NewLevel).chain([Command::NewLevelAlike])
}
