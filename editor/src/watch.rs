//! Notices when files may have changed, without drawing any frames meanwhile.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::job::Job;

const INTERVAL: Duration = Duration::from_millis(400);

pub(crate) struct Watch {
    pub(crate) paths: Arc<[PathBuf]>,
    has_fired: Arc<AtomicBool>,
    _job: Job,
}

impl Watch {
    pub(crate) fn start(context: &egui::Context, paths: Arc<[PathBuf]>) -> Self {
        let has_fired = Arc::new(AtomicBool::new(false));
        let (own_paths, own, context) =
            (Arc::clone(&paths), Arc::clone(&has_fired), context.clone());
        let state = move || {
            let of = |path: &PathBuf| {
                path.metadata().ok().map(|file| (file.len(), file.modified().ok()))
            };
            Vec::from_iter(own_paths.iter().map(of))
        };
        let (mut last, mut is_settling) = (state(), false);
        let job = Job::start(move |control| {
            while !control.is_cancelled() {
                std::thread::sleep(INTERVAL);
                let now = state();
                // A file that is still being written is left until it stays the same.
                if std::mem::replace(&mut is_settling, now != last) && now == last {
                    own.store(true, Relaxed);
                    context.request_repaint();
                }
                last = now;
            }
        });
        Self { paths, has_fired, _job: job }
    }

    pub(crate) fn take_signal(&self) -> bool {
        self.has_fired.swap(false, Relaxed)
    }
}
