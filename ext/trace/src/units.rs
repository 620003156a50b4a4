//! The units of counters.

/// That of a counter of events, such as instructions or page faults.
pub(crate) const COUNT: &str = "count";

/// The unit of a counter that has only its name to tell by. perf's clocks have several spellings in PAPI, such as
/// `perf::PERF_COUNT_SW_TASK_CLOCK`, which knows no unit for them.
pub(crate) fn by_name(counter: &str) -> String {
    let name = counter.to_ascii_lowercase().replace('_', "-");
    let is_clock = |part: &str| matches!(part.trim_start_matches("perf-count-sw-"), "task-clock" | "cpu-clock");
    if name.split(':').any(is_clock) { "ns" } else { COUNT }.into()
}

#[cfg(test)]
mod tests {
    use super::by_name;

    #[test]
    fn only_the_clocks_are_in_nanoseconds() {
        for name in ["task-clock", "Task-Clock", "perf::CPU-CLOCK:u=1", "perf::PERF_COUNT_SW_TASK_CLOCK"] {
            assert_eq!(by_name(name), "ns", "{name}");
        }
        for name in ["cycles", "PAPI_TOT_CYC", "CPU_CLOCK_UNHALTED"] {
            assert_eq!(by_name(name), "count", "{name}");
        }
    }
}
