//! Reading a recording's folder. Whatever this gives has been checked, so reports and exports can rely on it.

mod check;
mod events;

use std::fs;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::mpi::Communicator;
use crate::profile::{FORMAT, Location, Origin, Place, Profile, Region, VERSION};
use crate::{Error, Event, Result};

const LARGEST_PROFILE: u64 = 256 << 20;

/// All the processes of one run, on one clock and with one table each of regions and communicators.
#[derive(Default, Serialize)]
pub struct Recording {
    pub regions: Vec<Region>,
    #[serde(skip)]
    pub communicators: Vec<Communicator>,
    /// By rank, each before its forked children.
    pub processes: Vec<Process>,
    /// The time of day at which the first process started, in nanoseconds since 1970.
    pub epoch: u64,
    pub duration: u64,
    /// Why it is partial. Empty if it is whole.
    pub gaps: Vec<String>,
}

#[derive(Serialize)]
pub struct Process {
    /// Such as "rank 1", "rank 1 fork 4242", or for one of a command's Rubies "rank 1 process 4242".
    pub name: String,
    /// When it started, on the recording's clock.
    pub offset: u64,
    /// Its nodes name the recording's regions, and it has none of its own. Locations on which nothing happened are gone.
    #[serde(flatten)]
    pub profile: Profile,
    #[serde(skip)]
    path: PathBuf,
    /// From the file's numbers to those above.
    #[serde(skip)]
    region_numbers: Vec<usize>,
    #[serde(skip)]
    location_numbers: Vec<Option<usize>>,
    /// Each with the communicator's size.
    #[serde(skip)]
    communicator_numbers: Vec<(usize, usize)>,
}

impl Recording {
    pub fn open(folder: &Path) -> Result<Self> {
        let mut profiles = read_profiles(folder)?;
        profiles.sort_by_key(|(_, profile)| (profile.origin.rank, profile.origin.parent_pid.is_some(), profile.epoch));
        let Some(epoch) = profiles.iter().map(|(_, profile)| profile.epoch).min() else {
            return Err(Error::Refused(format!("{} holds no recording", folder.display())));
        };
        let mut recording = Self { epoch, ..Self::default() };
        let (mut known, mut known_communicators) = (HashMap::default(), HashMap::default());
        for (path, mut profile) in profiles {
            let regions = std::mem::take(&mut profile.regions).into_iter();
            let region_numbers = regions.map(|region| recording.merge(region, &mut known)).collect();
            let communicators = std::mem::take(&mut profile.communicators).into_iter();
            let communicator_numbers =
                communicators.map(|own| recording.merge_communicator(own, &mut known_communicators)).collect();
            recording.add(Process::new(path, profile, epoch, region_numbers, communicator_numbers));
        }
        recording.note_missing_ranks();
        Ok(recording)
    }

    pub(crate) fn require_trace(&self) -> Result<()> {
        match self.processes.iter().find(|process| process.profile.event_bytes.is_none()) {
            Some(process) => {
                Err(Error::Refused(format!("{} has a profile but no events: record with --trace", process.name)))
            }
            None => Ok(()),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it has only strings for keys")
    }

    fn merge(&mut self, region: Region, known: &mut HashMap<(String, crate::Role), usize>) -> usize {
        let number = *known.entry((region.name.clone(), region.role)).or_insert(self.regions.len());
        match self.regions.get_mut(number) {
            Some(total) => {
                let sum = |counts: [Option<u64>; 2]| counts.into_iter().flatten().reduce(u64::saturating_add);
                total.throttled_visits = sum([total.throttled_visits, region.throttled_visits]);
                total.untraced_visits = sum([total.untraced_visits, region.untraced_visits]);
                total.slow_time = total.slow_time.saturating_add(region.slow_time);
            }
            None => self.regions.push(region),
        }
        number
    }

    /// Gives its number and its size.
    fn merge_communicator(&mut self, own: Communicator, known: &mut HashMap<Communicator, usize>) -> (usize, usize) {
        let size = own.members.len();
        let number = known.entry(own).or_insert_with_key(|new| {
            self.communicators.push(new.clone());
            self.communicators.len() - 1
        });
        (*number, size)
    }

    fn add(&mut self, process: Process) {
        self.duration = self.duration.max(process.offset + process.profile.duration);
        if !process.profile.complete {
            let seconds = process.profile.duration as f64 / 1e9;
            self.gaps.push(format!("{} did not finish its recording, which ends after {seconds:.1} s", process.name));
        }
        self.processes.push(process);
    }

    fn note_missing_ranks(&mut self) {
        let origins = || self.processes.iter().map(|process| &process.profile.origin);
        let mut present: Vec<_> = origins().map(|origin| origin.rank).collect();
        present.dedup();
        let expected = origins().map(|origin| origin.ranks).max().unwrap_or(0);
        let mut missing = (0..expected).filter(|rank| present.binary_search(rank).is_err());
        if let Some(first) = missing.next() {
            let count = expected as usize - present.len();
            self.gaps.push(format!("{count} of {expected} ranks left no recording, the first being rank {first}"));
        }
    }
}

impl Process {
    fn new(
        path: PathBuf,
        mut profile: Profile,
        epoch: u64,
        region_numbers: Vec<usize>,
        communicator_numbers: Vec<(usize, usize)>,
    ) -> Self {
        let mut used = 0..;
        let location_numbers =
            profile.locations.iter().map(|location| location.nodes.first().and_then(|_| used.next())).collect();
        profile.locations.retain(|location| !location.nodes.is_empty());
        for node in profile.locations.iter_mut().flat_map(|location| &mut location.nodes) {
            node.region = region_numbers[node.region];
        }
        profile.charges.iter_mut().for_each(|charge| charge.region = region_numbers[charge.region]);
        let Origin { rank, pid, parent_pid, .. } = profile.origin;
        let name = match parent_pid {
            Some(_) => format!("rank {rank} fork {pid}"),
            None if path.file_name().is_some_and(|name| name.to_string_lossy().contains(".pid-")) => {
                format!("rank {rank} process {pid}")
            }
            None => format!("rank {rank}"),
        };
        Self {
            name,
            offset: profile.epoch - epoch,
            profile,
            path,
            region_numbers,
            location_numbers,
            communicator_numbers,
        }
    }

    pub(crate) fn has_mpi_events(&self) -> bool {
        !self.communicator_numbers.is_empty()
    }

    /// What the location is called outside its process's own list: a queue is named with its device.
    pub(crate) fn title_of(&self, location: &Location) -> String {
        match location.place {
            Place::Queue(device) => format!("{} on {}", location.name, self.profile.devices[device].name),
            _ => location.name.clone(),
        }
    }

    /// Streams its events, with the recording's times, regions and communicators, and the profile's locations.
    ///
    /// On each location time never goes back and visits nest. Those that a crash left open are ended.
    pub(crate) fn each_event(&self, visit: impl FnMut(Event) -> Result<()>) -> Result<()> {
        events::read(self, visit)
    }
}

fn read_profiles(folder: &Path) -> Result<Vec<(PathBuf, Profile)>> {
    let mut profiles = Vec::new();
    for entry in fs::read_dir(folder).map_err(Error::at(folder))? {
        let path = entry.map_err(Error::at(folder))?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with("rank-") && name.ends_with(".json") {
            profiles.push((path.clone(), read_profile(&path)?));
        }
    }
    Ok(profiles)
}

/// One process's profile, as its file has it.
pub fn read_profile(path: &Path) -> Result<Profile> {
    #[derive(Deserialize)]
    struct Heading {
        format: String,
        version: u32,
    }

    let metadata = fs::metadata(path).map_err(Error::at(path))?;
    if !metadata.is_file() || metadata.len() > LARGEST_PROFILE {
        return Err(Error::damaged(path, "a profile is a plain file of at most 256 MiB"));
    }
    let bytes = fs::read(path).map_err(Error::at(path))?;
    let Heading { format, version } = serde_json::from_slice(&bytes).map_err(|cause| Error::damaged(path, cause))?;
    if format != FORMAT || !(1..=VERSION).contains(&version) {
        let path = path.display();
        return Err(Error::Refused(format!(
            "{path} is a {format:?} of version {version}, but this clverbs reads versions 1 to {VERSION}"
        )));
    }
    let mut profile: Profile = serde_json::from_slice(&bytes).map_err(|cause| Error::damaged(path, cause))?;
    if profile.counter_units.is_empty() {
        profile.counter_units = profile.counters.iter().map(|name| crate::units::by_name(name)).collect();
    }
    check::profile(&profile).map_err(|reason| Error::damaged(path, reason))?;
    Ok(profile)
}
