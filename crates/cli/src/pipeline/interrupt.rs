//! Ctrl-C, and the signals that ask a program to end.

use std::process;
use std::thread::sleep;
use std::time::Duration;

use ninefold::Cancel;

use super::Exit;

/// Quick chunks finish within this time, so that only slow puzzles end as unknown.
const GRACE: Duration = Duration::from_millis(150);

/// By now the results are stuck, behind a reader that has stopped reading.
const LAST_RESORT: Duration = Duration::from_secs(3);

pub struct Interrupt {
    asked: Cancel,
    /// Raised a moment after the signal.
    pub cancel: Cancel,
}

impl Interrupt {
    pub fn listen() -> Self {
        let (asked, cancel) = (Cancel::new(), Cancel::new());
        let interrupt = Self { asked: asked.clone(), cancel: cancel.clone() };
        // If this fails, a signal ends the program as it would any other.
        let _ = ctrlc::set_handler(move || {
            asked.cancel();
            sleep(GRACE);
            cancel.cancel();
            sleep(LAST_RESORT);
            process::exit(Exit::Interrupted as i32);
        });
        interrupt
    }

    pub fn was_asked(&self) -> bool {
        self.asked.is_cancelled()
    }
}
