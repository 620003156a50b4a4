//! Built kernels, by their source. Sizes are compiled in until they turn out to keep changing.

use crate::Result;
use crate::engine::{BUILDS, Session};
use clverbs_compiler::{Launch, Source};
use clverbs_opencl::{Kernel, Program};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// The cache starts afresh when it has more sources than this.
const MOST_SOURCES: usize = 1024;
/// A source is built for this many sets of sizes, and as often again with only those compiled in that never changed.
const SPECIALISATIONS: usize = 3;

/// Those that are compiled in.
pub type Sizes = Vec<Option<i64>>;

/// A source as it was built for some sizes.
type Variant = (Sizes, Arc<Kernel>);

#[derive(Default)]
pub struct Kernels(RefCell<FxHashMap<Source, Vec<Variant>>>);

impl Kernels {
    /// Of the kernels whose compiled-in sizes are the launch's, the one with the most.
    fn find(&self, launch: &Launch) -> Option<Variant> {
        let suits =
            |sizes: &Sizes| sizes.iter().zip(&launch.sizes).all(|(fixed, size)| fixed.is_none_or(|n| n == *size));
        let known = self.0.borrow();
        let variants = known.get(&launch.source)?;
        let wants_own = launch.is_large && generality(launch, variants) == 0;
        let suitable = variants.iter().filter(|(sizes, _)| suits(sizes) && !(wants_own && sizes.contains(&None)));
        suitable.max_by_key(|(sizes, _)| sizes.iter().flatten().count()).cloned()
    }

    /// The sizes to compile into a new kernel, which has `room` for so many to be arguments.
    pub fn sizes_to_fix(&self, launch: &Launch, room: usize) -> Sizes {
        let known = self.0.borrow();
        let variants = known.get(&launch.source).map_or(&[][..], Vec::as_slice);
        let generality = generality(launch, variants);
        let is_fixed = |number: usize, size: i64| match generality {
            _ if number >= room => true,
            0 => launch.is_large,
            1 => launch.is_large && variants.iter().all(|(sizes, _)| sizes[number].is_none_or(|n| n == size)),
            _ => false,
        };
        launch.sizes.iter().enumerate().map(|(number, &size)| is_fixed(number, size).then_some(size)).collect()
    }

    fn add(&self, source: &Source, sizes: Sizes, kernel: Arc<Kernel>) {
        self.0.borrow_mut().entry(source.clone()).or_default().push((sizes, kernel));
    }
}

/// 0 while a launch is to have all its sizes compiled in, 1 for those that have never changed, and more for none.
/// Sizes that are only a little off those of an earlier launch are drifting, as where they depend on the data.
fn generality(launch: &Launch, variants: &[Variant]) -> usize {
    let is_near =
        |(fixed, size): (&Option<i64>, &i64)| fixed.is_some_and(|n| n.abs_diff(*size) <= n.unsigned_abs() / 16);
    let is_drifting = variants.iter().any(|(sizes, _)| sizes.iter().zip(&launch.sizes).all(is_near));
    variants.len() / SPECIALISATIONS + usize::from(is_drifting)
}

impl Session<'_> {
    /// A kernel for each launch. Those that are new are built in few programs, since each build has a cost of its own.
    pub(crate) fn kernels(&self, launches: &[Launch]) -> Result<Vec<Variant>> {
        let (kernels, settings) = (&self.engine.kernels, &self.engine.settings);
        if kernels.0.borrow().len() > MOST_SOURCES {
            kernels.0.take();
        }
        let mut found: Vec<_> = launches.iter().map(|launch| kernels.find(launch)).collect();
        let (mut new, mut numbers) = (Vec::new(), FxHashMap::default());
        let missing = launches.iter().zip(&found).enumerate().filter(|(_, (_, found))| found.is_none());
        let wanted: Vec<_> = missing
            .map(|(at, (launch, _))| {
                let sizes = kernels.sizes_to_fix(launch, self.room_for_sizes(launch));
                let number = numbers.entry((&launch.source, sizes.clone())).or_insert_with(|| {
                    new.push((&launch.source, sizes));
                    new.len() - 1
                });
                (at, *number)
            })
            .collect();
        let mut built = vec![None; new.len()];
        for numbers in programs(&new) {
            let (names, text) = program_text(numbers.iter().map(|&number| &new[number]));
            let program = Program::from_source(&self.engine.context, [&*settings.prelude, &text].concat().as_bytes())?;
            BUILDS.fetch_add(1, Relaxed);
            program.build(self.host.vm(), &[self.queue.device().clone()], &settings.build_options)?;
            for (number, name) in numbers.into_iter().zip(names) {
                let ((source, sizes), kernel) = (&new[number], Kernel::new(&program, &name)?);
                kernels.add(source, sizes.clone(), kernel.clone());
                built[number] = Some((sizes.clone(), kernel));
            }
        }
        wanted.iter().for_each(|&(at, number)| found[at] = built[number].clone());
        Ok(found.into_iter().flatten().collect())
    }

    pub(crate) fn room_for_sizes(&self, launch: &Launch) -> usize {
        self.engine.settings.target.most_arguments.saturating_sub(launch.arguments.len())
    }
}

/// Which of the kernels go in each program.
pub fn programs(kernels: &[(&Source, Sizes)]) -> impl Iterator<Item = Vec<usize>> + use<> {
    let (alone, rest): (Vec<_>, Vec<_>) = (0..kernels.len()).partition(|&number| kernels[number].0.needs_own_program());
    alone.into_iter().map(|number| vec![number]).chain((!rest.is_empty()).then_some(rest))
}

/// The kernels' names, which are numbered where they would be alike, and their C.
pub fn program_text<'a>(kernels: impl Iterator<Item = &'a (&'a Source, Sizes)> + Clone) -> (Vec<String>, String) {
    let (mut counts, mut text) = (FxHashMap::default(), Source::preamble(kernels.clone().map(|(source, _)| *source)));
    let names = kernels.map(|(source, sizes)| {
        let name = match *counts.entry(&source.name).and_modify(|count| *count += 1).or_insert(1) {
            1 => source.name.clone(),
            count => format!("{}_{count}", source.name),
        };
        text += &format!("\n{}", source.text(&name, sizes));
        name
    });
    (names.collect(), text)
}
