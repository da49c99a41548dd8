use std::hint::black_box;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// A time is trusted from this many of the clock's steps on.
const STEPS: u32 = 200;
const LEAST_SPAN: Duration = Duration::from_micros(10);

/// The shortest time that the clock measures well.
static SPAN: LazyLock<Duration> = LazyLock::new(|| {
    let step = || {
        let start = Instant::now();
        std::iter::repeat_with(|| start.elapsed()).find(|step| !step.is_zero())
    };
    ((0..9).filter_map(|_| step()).min().unwrap_or_default() * STEPS).max(LEAST_SPAN)
});

pub(super) fn time<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    let result = black_box(work());
    (result, started.elapsed())
}

/// The seconds that `work` takes, and of how many repetitions that is the mean. If the `first` time was
/// too short for the clock, the work is repeated until the total is long enough.
pub(super) fn refine<T>(first: Duration, work: impl Fn() -> T) -> (f64, u32) {
    let (mut total, mut repeats) = (first, 1);
    while total < *SPAN {
        let wanted = 1.25 * SPAN.div_duration_f64(total) * f64::from(repeats);
        repeats = (wanted as u32).clamp(repeats + 1, repeats.saturating_mul(100));
        total = time(|| (0..repeats).for_each(|_| drop(black_box(work())))).1;
    }
    (total.as_secs_f64() / f64::from(repeats), repeats)
}

#[cfg(test)]
#[test]
fn only_short_work_is_repeated() {
    assert_eq!(refine(Duration::from_secs(2), || unreachable!()), (2.0, 1));
    let (seconds, repeats) = refine(Duration::ZERO, || black_box(1) + 1);
    assert!(repeats > 1 && seconds * f64::from(repeats) >= 0.99 * SPAN.as_secs_f64());
}
