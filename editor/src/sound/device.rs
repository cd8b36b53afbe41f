//! Plays samples on the system's loudspeaker. It is open only while there is something to hear.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use egui::mutex::Mutex;
use maudio::audio::sample_rate::SampleRate;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

const SILENCE: Duration = Duration::from_secs(20);

/// Opening a device can take a while, so that happens on a thread of its own.
pub(super) fn start() -> Sender<Vec<f32>> {
    let (sender, sounds) = channel();
    std::thread::spawn(move || {
        // A machine that has no device is not asked again.
        while sounds.recv().is_ok_and(|first| play_until_silence(first, &sounds).is_ok()) {}
    });
    sender
}

fn play_until_silence(first: Vec<f32>, sounds: &Receiver<Vec<f32>>) -> maudio::MaResult<()> {
    let waiting = Arc::new(Mutex::new(VecDeque::from(first)));
    let own = Arc::clone(&waiting);
    let mut device = DeviceBuilder::playback()
        .f32()
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .with_callback(move |_, out| {
            let mut waiting = own.lock();
            out.fill_with(|| waiting.pop_front().unwrap_or(0.0).clamp(-1.0, 1.0));
        })?;
    device.device_start()?;
    while let Ok(sound) = sounds.recv_timeout(SILENCE) {
        let mut waiting = waiting.lock();
        let length = waiting.len().max(sound.len());
        waiting.resize(length, 0.0);
        waiting.iter_mut().zip(sound).for_each(|(mixed, own)| *mixed += own);
    }
    device.device_stop()
}
