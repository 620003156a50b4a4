//! The table of regions, and whether each is measured.

use std::ffi::CString;

use foldhash::HashMap;

use crate::Role;
use crate::profile::Region;

/// Names that a script makes up as it goes must not use up memory, so past this many they share one region.
const MAX_REGIONS: usize = 1 << 16;
const OTHERS: &str = "(other regions)";
/// Nanoseconds.
const SLOW: u64 = 1_000_000;

/// A line of a Score-P filter.
pub struct Rule {
    pub is_for_files: bool,
    pub includes: bool,
    pub glob: CString,
}

/// Once a region has had so many visits, of less than so long on average, a trace leaves out those that are so brief.
#[derive(Clone, Copy)]
pub struct Throttle {
    pub visits: u64,
    pub nanoseconds: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Label<'a> {
    pub name: &'a [u8],
    pub role: Role,
    pub source: Option<(&'a str, u32)>,
}

impl<'a> Label<'a> {
    #[inline(always)]
    pub fn new(name: &'a str, role: Role) -> Self {
        Self { name: name.as_bytes(), role, source: None }
    }
}

#[derive(Default)]
pub(super) struct Regions {
    pub table: Vec<Region>,
    totals: Vec<(u64, u64)>,
    /// For each role. None for a name that the filter excludes.
    by_name: [HashMap<Box<[u8]>, Option<usize>>; 10],
    /// The one that was found last.
    latest: usize,
    filter: Vec<Rule>,
    throttle: Option<Throttle>,
}

impl Regions {
    pub fn new(filter: Vec<Rule>, throttle: Option<Throttle>) -> Self {
        Self { filter, throttle, ..Self::default() }
    }

    #[inline(always)]
    pub fn find(&mut self, label: Label<'_>) -> Option<usize> {
        // A loop asks for the same one again and again.
        let is_wanted = |region: &Region| region.role == label.role && region.name.as_bytes() == label.name;
        if self.table.get(self.latest).is_some_and(is_wanted) {
            return Some(self.latest);
        }
        let known = self.by_name[label.role as usize].get(label.name).copied();
        known.unwrap_or_else(|| self.define(label)).inspect(|region| self.latest = *region)
    }

    #[cold]
    fn define(&mut self, label: Label<'_>) -> Option<usize> {
        let (Label { role, source, .. }, name) = (label, &*String::from_utf8_lossy(label.name));
        // As in Score-P, no filter takes out MPI's calls, in which the other ranks' messages begin and end.
        let is_kept = matches!(role, Role::MpiCall | Role::Wait)
            || source.is_none_or(|(file, _)| self.admits(true, file)) && self.admits(false, name);
        if self.by_name[role as usize].len() >= MAX_REGIONS && name != OTHERS {
            return is_kept.then(|| self.find(Label::new(OTHERS, role))).flatten();
        }
        let region = is_kept.then(|| {
            let (file, line) = source.map(|(file, line)| (file.into(), line)).unzip();
            self.table.push(Region {
                name: name.into(),
                role,
                file,
                line,
                throttled_visits: None,
                untraced_visits: None,
                slow_time: 0,
            });
            self.totals.push((0, 0));
            self.table.len() - 1
        });
        self.by_name[role as usize].insert(label.name.into(), region);
        region
    }

    /// The last rule that matches decides.
    fn admits(&self, is_file: bool, text: &str) -> bool {
        let text = CString::new(text).unwrap_or_default();
        // SAFETY: both are C strings.
        let matches = |rule: &&Rule| unsafe { libc::fnmatch(rule.glob.as_ptr(), text.as_ptr(), 0) } == 0;
        self.filter.iter().filter(|rule| rule.is_for_files == is_file).rfind(matches).is_none_or(|rule| rule.includes)
    }

    #[inline(always)]
    pub fn is_throttled(&self, region: usize) -> bool {
        self.table[region].untraced_visits.is_some()
    }

    /// Whether a throttled visit that took so long stays out of the trace. If so, it is counted.
    #[inline(always)]
    pub fn leaves_out(&mut self, region: usize, nanoseconds: u64) -> bool {
        let is_brief = self.throttle.is_some_and(|throttle| nanoseconds < throttle.nanoseconds);
        self.table[region].untraced_visits.as_mut().filter(|_| is_brief).map(|count| *count += 1).is_some()
    }

    #[inline(always)]
    pub fn count_visit(&mut self, region: usize, nanoseconds: u64) {
        if nanoseconds >= SLOW {
            self.table[region].slow_time += nanoseconds;
        }
        let Some(throttle) = self.throttle else { return };
        let (visits, time) = &mut self.totals[region];
        (*visits, *time) = (*visits + 1, *time + nanoseconds);
        // Calls into the libraries stay, since commands and bytes hang from them.
        if *visits >= throttle.visits && *time < throttle.nanoseconds.saturating_mul(*visits) {
            let region = &mut self.table[region];
            if matches!(region.role, Role::User | Role::Method) {
                region.untraced_visits.get_or_insert(0);
            }
        }
    }

    pub fn forget_visits(&mut self) {
        self.totals.fill((0, 0));
        self.table.iter_mut().for_each(|region| (region.untraced_visits, region.slow_time) = (None, 0));
    }
}
