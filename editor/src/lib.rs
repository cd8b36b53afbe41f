//! The Gridwright level editor.
//!
//! The interface is a function of one document. Edits replace a level with a new, immutable
//! revision, and verdicts are attached to revisions, so none can be shown for an older board.

mod app;
mod canvas;
mod checker;
mod commands;
mod document;
mod files;
mod genres;
mod history;
mod icons;
mod painting;
mod panels;
mod play;
mod revision;
mod sprites;
mod theme;

use std::path::PathBuf;
use std::sync::Arc;

pub use app::Editor;
use egui_system_font_provider::SystemFontProvider;
use gridwright_formats::Pack;

/// Opens a window on the file at `path`, or else on `starter`, and returns when it is closed.
///
/// # Errors
/// If no window can be opened.
pub fn run(starter: Pack, path: Option<PathBuf>) -> Result<(), Box<dyn std::error::Error>> {
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_app_id("gridwright")
            .with_inner_size([1280.0, 720.0])
            .with_min_inner_size([800.0, 480.0]),
        system_font_fallback: false,
        ..Default::default()
    };
    let create = Box::new(|creation: &eframe::CreationContext<'_>| {
        creation.egui_ctx.add_font_provider(Arc::new(SystemFontProvider::new()));
        let mut editor = Editor::new(&creation.egui_ctx, starter).with_system_dialogs();
        if let Some(path) = path {
            editor.open(&path);
        }
        Ok(Box::new(editor) as Box<dyn eframe::App>)
    });
    eframe::run_native("Gridwright", options, create).map_err(|error| error.to_string().into())
}
