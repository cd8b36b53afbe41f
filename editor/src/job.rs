use gridwright_solver::Control;

/// Work on another thread, which is cancelled when this is dropped.
pub(crate) struct Job {
    pub(crate) control: Control,
}

impl Job {
    pub(crate) fn start(work: impl FnOnce(&Control) + Send + 'static) -> Self {
        let control = Control::new();
        let own = control.clone();
        std::thread::spawn(move || work(&own));
        Self { control }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.control.cancel();
    }
}
