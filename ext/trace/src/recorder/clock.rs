//! A recording's time.
//!
//! Reading the host's clock twice is a third of a visit's cost. So between readings, which are at most a millisecond
//! apart, time is told by the processor's cycle counter at the rate that it has shown so far.

use super::now;

const LONGEST_GUESS: u64 = 1_000_000;
/// A reading that took more ticks than this was interrupted, and does not tie the two clocks together.
const SLOW_READING: u64 = 2000;

pub(crate) struct Clock {
    /// The host's clock and the counter when the recording started.
    pub start: u64,
    start_ticks: u64,
    /// The latest reading, with the counter then, and for how many more ticks it may be relied on.
    reading: u64,
    reading_ticks: u64,
    reach: u64,
    /// Nanoseconds for 2^32 ticks.
    rate: u64,
    latest: u64,
}

#[inline(always)]
fn ticks() -> u64 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction.
    return unsafe { std::arch::x86_64::_rdtsc() };
    #[cfg(not(target_arch = "x86_64"))]
    now()
}

/// The host's clock, the counter, and how many ticks it took to read them.
fn read_both() -> (u64, u64, u64) {
    let (before, time, after) = (ticks(), now(), ticks());
    (time, after, after.wrapping_sub(before))
}

impl Clock {
    pub fn start() -> Self {
        let (start, start_ticks) = (0..8)
            .map(|_| read_both())
            .min_by_key(|(.., took)| *took)
            .map(|(time, ticks, _)| (time, ticks))
            .unwrap_or_default();
        Self { start, start_ticks, reading: 0, reading_ticks: 0, reach: 0, rate: 0, latest: 0 }
    }

    /// Nanoseconds since the start, never less than before. A counter that jumps only causes a reading.
    #[inline(always)]
    pub fn time(&mut self) -> u64 {
        let since = ticks().wrapping_sub(self.reading_ticks);
        let time = if since < self.reach { self.reading + ((since * self.rate) >> 32) } else { self.read() };
        self.latest = self.latest.max(time);
        self.latest
    }

    #[cold]
    fn read(&mut self) -> u64 {
        let (time, ticks, took) = read_both();
        (self.reading, self.reading_ticks) = (time - self.start, ticks);
        if took > SLOW_READING {
            self.reach = 0;
            return self.reading;
        }
        let ticks = u128::from(self.reading_ticks.wrapping_sub(self.start_ticks)).max(1);
        self.rate = u64::try_from((u128::from(self.reading) << 32) / ticks).unwrap_or(u64::MAX);
        // A young rate is rough, so it is trusted for only a small part of the time that it was taken over.
        self.reach = ((self.reading / 64).min(LONGEST_GUESS) << 32).checked_div(self.rate).unwrap_or(0);
        self.reading
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_to_the_hosts_clock_and_never_goes_back() {
        let (mut clock, mut previous) = (Clock::start(), 0);
        while previous < 20_000_000 {
            let (before, time, after) = (now() - clock.start, clock.time(), now() - clock.start);
            assert!(time >= previous && time + 5000 >= before && time <= after + 5000);
            previous = time;
        }
    }
}
