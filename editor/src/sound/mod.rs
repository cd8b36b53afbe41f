//! The sounds of a game, which are synthesised as they are needed.

mod cue;
mod device;

pub(crate) use cue::Cue;

use std::sync::Arc;

/// Is given the samples of each sound.
pub(crate) type Speaker = Arc<dyn Fn(&[f32]) + Send + Sync>;

/// The system's loudspeaker. Without one, it plays nothing.
pub(crate) fn system_speaker() -> Speaker {
    let sender = device::start();
    Arc::new(move |samples| drop(sender.send(samples.to_vec())))
}
