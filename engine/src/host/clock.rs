//! Telling the time.

use std::time::Duration;

/// The time, for limits, `sleep/1`, `get_time/1` and `statistics/2`. See [`Builder::clock`](crate::Builder::clock).
pub trait Clock: Send + Sync {
    /// The time since some fixed moment, which never goes back. Time limits are measured by it.
    fn elapsed(&self) -> Duration;

    /// Waits, so that [`Clock::elapsed`] moves on. A long `sleep/1` is asked for in short pieces.
    fn sleep(&self, time: Duration);

    /// The date and time, as the time since the start of 1970. By default the fixed moment was then.
    fn unix_time(&self) -> Duration {
        self.elapsed()
    }

    /// The processor time that this thread has used. By default it has been busy all along.
    fn cpu_time(&self) -> Duration {
        self.elapsed()
    }

    /// The processor time that all threads have used. By default there is only one.
    fn process_cpu_time(&self) -> Duration {
        self.cpu_time()
    }
}
