//! `Clverbs::Native`, the native half of measurement. Ruby's half is in lib/clverbs/trace.

mod files;
mod gvl;
mod location;
mod methods;
mod names;
mod recorder;
mod sampler;
mod stacks;

pub use location::{attach, attach_with_site};

use crate::vm::unlocked;
use clverbs_trace as trace;
use magnus::{Error, ExceptionClass, Module, Object, RModule, Ruby, Value, function};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// `Clverbs::Trace`, which this loads if need be.
fn module(ruby: &Ruby) -> Result<RModule, Error> {
    ruby.define_module("Clverbs")?.const_get("Trace")
}

fn check<T>(ruby: &Ruby, result: trace::Result<T>) -> Result<T, Error> {
    result.or_else(|error| {
        let class: ExceptionClass = module(ruby)?.const_get("Error")?;
        Err(Error::new(class, error.to_string()))
    })
}

/// The merged profiles of a recording's folder, as JSON.
fn read(ruby: &Ruby, folder: PathBuf) -> Result<String, Error> {
    check(ruby, trace::Recording::open(&folder)).map(|recording| recording.to_json())
}

/// The number of ranks and the job that a profile is of.
fn run_of(ruby: &Ruby, path: PathBuf) -> Result<(u32, Option<String>), Error> {
    check(ruby, trace::read_profile(&path)).map(|profile| (profile.origin.ranks, profile.origin.job))
}

/// Yields each reason why the recording is partial, if there is a block.
///
/// The export runs on a thread of its own, so that this one can be interrupted. That thread borrows nothing, since a
/// signal's handler may switch to another fiber and leave this one's stack to the collector.
fn export(ruby: &Ruby, folder: PathBuf, format: String, path: PathBuf) -> Result<(), Error> {
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let flag = is_cancelled.clone();
    let worker = std::thread::spawn(move || {
        let recording = trace::Recording::open(&folder)?;
        trace::export::export(&recording, &format, &path, &flag).map(|()| recording.gaps)
    });
    let mut waited = Ok(());
    while waited.is_ok() && !worker.is_finished() {
        waited = unlocked(ruby, || std::thread::sleep(Duration::from_millis(5)));
    }
    is_cancelled.store(true, Relaxed);
    let exported = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    let gaps = waited.and_then(|()| check(ruby, exported))?;
    gaps.into_iter().filter(|_| ruby.block_given()).try_for_each(|gap| ruby.yield_value::<_, Value>(gap).map(drop))
}

pub fn init(ruby: &Ruby) -> Result<(), Error> {
    let native = ruby.define_module("Clverbs")?.define_module("Native")?;
    native.define_singleton_method("read", function!(read, 1))?;
    native.define_singleton_method("run_of", function!(run_of, 1))?;
    native.define_singleton_method("export", function!(export, 3))?;
    location::init(ruby, native)?;
    sampler::init(native)?;
    recorder::init(native)
}
