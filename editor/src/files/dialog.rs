//! Asks for a path in the system's file dialog.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use gridwright_formats::Format;

/// A dialog that closes sooner than this was never shown, as on Linux without a desktop portal.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

/// What a file dialog is opened for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PathRequest {
    /// The folder to start in.
    pub folder: Option<PathBuf>,
    /// The name to propose for a file to write. It is `None` when a file is to be opened.
    pub name: Option<String>,
    /// Whether a folder is to be opened, and not a file.
    pub wants_folder: bool,
    /// Whether an image is to be opened, and not a file of levels.
    pub wants_image: bool,
    /// Whether a file of plays is to be opened.
    pub wants_plays: bool,
}

/// Shows a dialog, and returns when it is closed.
pub(crate) type ShowDialog = Arc<dyn Fn(&PathRequest) -> Option<PathBuf> + Send + Sync>;

pub(crate) fn system_dialog(request: &PathRequest) -> Option<PathBuf> {
    let mut dialog = rfd::FileDialog::new();
    if let Some(folder) = &request.folder {
        dialog = dialog.set_directory(folder);
    }
    if request.wants_folder {
        return dialog.pick_folder();
    }
    if request.wants_image {
        return dialog.add_filter("PNG images", &["png"]).pick_file();
    }
    if request.wants_plays {
        return dialog
            .add_filter("Plays", &["json", "txt", "csv", "tsv"])
            .add_filter("All files", &["*"])
            .pick_file();
    }
    let Some(name) = &request.name else {
        let extensions: Vec<_> =
            Format::ALL.iter().flat_map(|format| format.extensions()).collect();
        return dialog
            .add_filter("Levels", &extensions)
            .add_filter("All files", &["*"])
            .pick_file();
    };
    let extension = name.rsplit('.').next().unwrap_or_default();
    dialog
        .add_filter(extension.to_uppercase(), &[extension])
        .add_filter("All files", &["*"])
        .set_file_name(name)
        .save_file()
}

pub(super) enum Answer {
    Chosen(PathBuf),
    Cancelled,
    NeverShown,
}

/// A dialog that is open.
pub(super) struct Dialog(Receiver<Answer>);

impl Dialog {
    pub(super) fn open(context: &egui::Context, show: &ShowDialog, request: PathRequest) -> Self {
        let (sender, answer) = channel();
        let (show, context) = (Arc::clone(show), context.clone());
        // A dialog blocks its thread, which would freeze the window.
        std::thread::spawn(move || {
            let opened = Instant::now();
            drop(sender.send(match show(&request) {
                Some(path) => Answer::Chosen(path),
                None if opened.elapsed() > QUICKEST_CANCEL => Answer::Cancelled,
                None => Answer::NeverShown,
            }));
            context.request_repaint();
        });
        Self(answer)
    }

    pub(super) fn answer(&self) -> Option<Answer> {
        match self.0.try_recv() {
            Ok(answer) => Some(answer),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Answer::NeverShown),
        }
    }
}
