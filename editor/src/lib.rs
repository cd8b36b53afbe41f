//! The Gridwright level editor.
//!
//! The interface is a function of one document. Edits replace a level with a new, immutable
//! revision, and verdicts are attached to revisions, so none can be shown for an older board.

mod app;
mod assistant;
mod badge;
mod canvas;
mod catalogue;
mod checking;
mod clipboard;
mod commands;
mod discovery;
mod document;
mod files;
mod genre_traits;
mod genres;
mod geometry;
mod job;
mod menus;
mod overview;
mod painting;
mod panels;
mod people;
mod play;
mod preferences;
mod shortcuts;
mod skin;
mod sound;
mod sprites;
mod theme;
mod watch;
mod widgets;

use std::path::PathBuf;
use std::sync::Arc;

pub use app::Editor;
use egui_system_font_provider::SystemFontProvider;
pub use files::PathRequest;
use gridwright_formats::Pack;
use preferences::{Preferences, state_folder};

/// Opens a window on the file or game's folder at `path`, and returns when it is closed. Without a path it opens
/// the last file, and `starter` the first time.
///
/// # Errors
/// If no window can be opened.
pub fn run(starter: Pack, path: Option<PathBuf>) -> Result<(), Box<dyn std::error::Error>> {
    let folder = state_folder();
    let window = folder.as_deref().map(Preferences::load).unwrap_or_default().window;
    let options = eframe::NativeOptions {
        viewport: window.viewport().with_app_id("gridwright").with_min_inner_size([900.0, 520.0]),
        system_font_fallback: false,
        // The Quit entry of winit's default menu ends the program at once. Without that menu, Cmd+Q
        // is an ordinary key press, so the editor can ask about unsaved changes.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let create = Box::new(|creation: &eframe::CreationContext<'_>| {
        creation.egui_ctx.add_font_provider(Arc::new(SystemFontProvider::new()));
        let mut editor = Editor::new(&creation.egui_ctx, starter, folder.as_deref());
        editor.start_in_window(path.as_deref());
        Ok(Box::new(editor) as Box<dyn eframe::App>)
    });
    eframe::run_native("Gridwright", options, create).map_err(|error| {
        // On Windows the editor has no console to print the error to.
        if cfg!(windows) {
            let text = format!("The editor's window can't be opened: {error}");
            rfd::MessageDialog::new().set_title("Gridwright").set_description(text).show();
        }
        error.to_string().into()
    })
}
