//! A run's clock and statistics, in memory that does not grow with its length.

use std::time::{Duration, Instant};

use super::{Pace, Plan, RunLength};

/// How many moments of a stream are kept, to look for its best stretch.
const MARKS: u64 = 512;
/// A time is kept to this many significant bits, so to about 0.1%.
const PRECISION: u32 = 10;

pub struct Report {
    pub messages: u64,
    pub elapsed: Duration,
    /// Messages a second, from the post of one to the completion of a later one. Only for a stream of known length.
    pub peak_rate: Option<f64>,
    /// Nanoseconds from one post to the next, in order, each with how often it occurred. Not for a stream.
    pub intervals: Vec<(u64, u64)>,
}

/// So many messages at that time.
type Mark = (u64, Instant);

pub(super) struct Meter {
    length: RunLength,
    start: Option<Instant>,
    /// The latest time at which no message had come.
    idle: Option<Instant>,
    /// The ends of what is counted.
    first: Option<Mark>,
    last: Option<Mark>,
    posted: u64,
    marks: Option<Marks>,
    intervals: Option<Intervals>,
}

struct Marks {
    step: u64,
    posts: Vec<Mark>,
    completions: Vec<Mark>,
}

struct Intervals {
    previous: Option<Instant>,
    counts: Vec<u64>,
}

impl Meter {
    pub fn new(plan: &Plan, queue_pairs: u64) -> Self {
        let room = || Vec::with_capacity(MARKS as usize + 1);
        let marks = match (plan.pace, plan.length) {
            (Pace::Stream, RunLength::Iterations(count)) => Some(Marks {
                step: count.saturating_mul(queue_pairs).div_ceil(MARKS),
                posts: room(),
                completions: room(),
            }),
            _ => None,
        };
        let intervals =
            (plan.pace != Pace::Stream).then(|| Intervals { previous: None, counts: vec![0; bucket(u64::MAX) + 1] });
        Self { length: plan.length, start: None, idle: None, first: None, last: None, posted: 0, marks, intervals }
    }

    #[inline]
    pub fn before_post(&mut self, count: u64) {
        let start = *self.start.get_or_insert_with(Instant::now);
        if let Some(Marks { step, posts, .. }) = &mut self.marks {
            match posts.last() {
                None => posts.push((0, start)),
                Some((marked, _)) if self.posted >= marked + *step => posts.push((self.posted, Instant::now())),
                _ => {}
            }
        }
        if let Some(Intervals { previous, counts }) = &mut self.intervals {
            let now = Instant::now();
            if let Some(previous) = previous.replace(now).filter(|_| is_counted(self.length, now - start)) {
                counts[bucket((now - previous).as_nanos() as u64)] += 1;
            }
        }
        self.posted += count;
    }

    #[inline]
    pub fn has_started(&self) -> bool {
        self.start.is_some()
    }

    #[inline]
    pub fn note_idle(&mut self, now: Instant) {
        self.idle = Some(now);
    }

    /// Notes the count of messages so far. True once the time is up.
    #[inline]
    pub fn tick(&mut self, now: Instant, counted: u64) -> bool {
        // An end that only receives does not count the first message, which set out at a time that it cannot know.
        // Others may be waiting behind that one, so its clock starts when it last knew that none had come.
        let (uncounted, start) = self.start.map_or((counted, self.idle.unwrap_or(now)), |start| (0, start));
        if self.start.replace(start).is_none() && is_counted(self.length, Duration::ZERO) {
            self.first = Some((uncounted, start));
        }
        if let RunLength::Duration { total, .. } = self.length {
            if is_counted(self.length, now - start) {
                self.first.get_or_insert((counted, now));
                self.last = Some((counted, now));
            }
            return now - start >= total;
        }
        self.first.get_or_insert((uncounted, start));
        if self.last.is_none_or(|(before, _)| counted > before) {
            self.last = Some((counted, now));
            if let Some(Marks { step, completions, .. }) = &mut self.marks {
                if counted >= completions.last().map_or(0, |(marked, _)| *marked) + *step {
                    completions.push((counted, now));
                }
            }
        }
        false
    }

    pub fn report(&self) -> Report {
        let (messages, elapsed) =
            self.first.zip(self.last).map(|(first, last)| between(first, last)).unwrap_or_default();
        let peak_rate = self.marks.as_ref().and_then(|marks| {
            let ends = || marks.completions.iter().chain(&self.last);
            let stretches = marks.posts.iter().flat_map(|post| ends().map(|end| between(*post, *end)));
            let rates =
                stretches.filter(|(_, time)| !time.is_zero()).map(|(count, time)| count as f64 / time.as_secs_f64());
            rates.reduce(f64::max)
        });
        let counts = self.intervals.iter().flat_map(|intervals| intervals.counts.iter().copied().enumerate());
        let intervals = counts.filter(|(_, count)| *count > 0).map(|(index, count)| (middle(index), count)).collect();
        Report { messages, elapsed, peak_rate, intervals }
    }
}

#[inline]
fn is_counted(length: RunLength, elapsed: Duration) -> bool {
    match length {
        RunLength::Duration { total, margin } => elapsed >= margin && elapsed + margin <= total,
        _ => true,
    }
}

fn between((before, start): Mark, (after, end): Mark) -> (u64, Duration) {
    (after.saturating_sub(before), end.saturating_duration_since(start))
}

#[inline]
fn bucket(nanoseconds: u64) -> usize {
    let shift = (nanoseconds >> PRECISION).checked_ilog2().unwrap_or(0);
    ((u64::from(shift) << PRECISION) + (nanoseconds >> shift)) as usize
}

fn middle(bucket: usize) -> u64 {
    let shift = (bucket as u64 >> PRECISION).saturating_sub(1);
    ((bucket as u64 - (shift << PRECISION)) << shift) + ((1 << shift) - 1) / 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::BufferRing;

    fn meter(length: RunLength) -> Meter {
        let (pace, ring) = (Pace::Stream, BufferRing { places: 1, stride: 0 });
        let plan = Plan {
            size: 1,
            pace,
            length,
            ring,
            inline: false,
            tx_depth: 1,
            rx_depth: 1,
            post_list: 1,
            cq_mod: 1,
            sleeps: false,
        };
        Meter::new(&plan, 1)
    }

    #[test]
    fn a_time_comes_back_to_a_thousandth() {
        for time in (0..64).flat_map(|bit| [1u64 << bit, (1 << bit) + (1 << bit) / 3, u64::MAX >> bit]) {
            assert!(middle(bucket(time)).abs_diff(time) <= time / 1000, "{time}");
        }
    }

    #[test]
    fn the_margins_of_a_timed_run_are_left_out() {
        let second = Duration::from_secs(1);
        let (mut meter, start) =
            (meter(RunLength::Duration { total: 10 * second, margin: 2 * second }), Instant::now());
        let ends: Vec<_> = (0..=10).map(|time| meter.tick(start + time * second, u64::from(time * time))).collect();
        assert_eq!(ends.iter().position(|is_over| *is_over), Some(10));
        assert_eq!((meter.report().messages, meter.report().elapsed), (64 - 4, 6 * second));
    }

    #[test]
    fn a_receiver_that_finds_a_backlog_counts_the_time_in_which_it_grew() {
        let (second, start) = (Duration::from_secs(1), Instant::now());
        for length in [RunLength::Iterations(100), RunLength::Duration { total: 9 * second, margin: Duration::ZERO }] {
            let mut meter = meter(length);
            meter.note_idle(start);
            meter.note_idle(start + second);
            meter.tick(start + 5 * second, 1);
            meter.tick(start + 5 * second, 100);
            assert_eq!((meter.report().messages, meter.report().elapsed), (99, 4 * second));
        }
    }

    #[test]
    fn a_long_stream_keeps_a_bounded_number_of_marks() {
        let mut meter = meter(RunLength::Iterations(100_000));
        for count in 1..=100_000 {
            meter.before_post(1);
            meter.tick(Instant::now(), count);
        }
        let (Marks { posts, completions, .. }, report) = (meter.marks.as_ref().unwrap(), meter.report());
        assert!(posts.len().max(completions.len()) <= MARKS as usize + 1);
        assert!(report.peak_rate.unwrap() >= report.messages as f64 / report.elapsed.as_secs_f64());
    }
}
