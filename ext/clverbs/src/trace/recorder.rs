//! Starting and stopping a recording, and a script's own regions.

use std::ffi::CString;
use std::path::PathBuf;
use std::time::Duration;

use clverbs_trace::profile::Origin;
use clverbs_trace::{self as trace, Role, Rule, Settings, Sources, Throttle, Visit, probe};
use magnus::value::ReprValue;
use magnus::{Error, Fixnum, Object, RArray, RHash, RModule, Ruby, TryConvert, Value, function};

use super::{check, files, gvl, location, methods, names, sampler};
use crate::opencl::with_vm;
use crate::vm::entries;

/// Takes a Hash with all the keys below.
fn start(ruby: &Ruby, given: RHash) -> Result<(), Error> {
    macro_rules! get {
        ($name:literal) => {
            given.fetch(ruby.sym_new($name))?
        };
    }
    let origin = Origin {
        host: get!("host"),
        pid: std::process::id(),
        parent_pid: None,
        rank: get!("rank"),
        ranks: get!("ranks"),
        job: get!("job"),
        command: get!("command"),
    };
    let (throttle, filter, follows_methods, samples): (Option<(u64, u64)>, RArray, bool, bool) =
        (get!("throttle"), get!("filter"), get!("methods"), get!("sample"));
    let settings = Settings {
        stem: get!("stem"),
        origin,
        trace: get!("trace"),
        throttle: throttle.map(|(visits, nanoseconds)| Throttle { visits, nanoseconds }),
        filter: entries(filter).map(|entry| rule(ruby, entry)).collect::<Result<_, _>>()?,
        counters: get!("counters"),
        sources: Sources { own: get!("own_files"), libraries: get!("libraries"), folder: get!("folder") },
        interpreter: samples.then_some(&sampler::Sampler),
    };
    sampler::prepare(ruby);
    check(ruby, trace::start(settings))?;
    // A forked child that did not go on with its parent's recording still has its hooks.
    unhook(ruby)?;
    gvl::follow(ruby);
    files::follow(ruby);
    if follows_methods { methods::start_tracing(ruby) } else { Ok(()) }
}

/// From whether it is for files, whether it includes, and its glob.
fn rule(ruby: &Ruby, entry: Value) -> Result<Rule, Error> {
    let (is_for_files, includes, glob): (bool, bool, String) = TryConvert::try_convert(entry)?;
    let glob = CString::new(glob).map_err(|_| Error::new(ruby.exception_arg_error(), "a pattern has a NUL in it"))?;
    Ok(Rule { is_for_files, includes, glob })
}

/// Gives the commands that are still running so many seconds to end.
fn await_commands(ruby: &Ruby, seconds: u64) -> Result<(), Error> {
    with_vm(ruby, |vm| vm.check(clverbs_opencl::await_measured(vm, Duration::from_secs(seconds))))
}

fn stop(ruby: &Ruby) -> Result<Vec<String>, Error> {
    unhook(ruby)?;
    location::forget_latest();
    sampler::count_collections(ruby);
    let notes = trace::stop();
    sampler::release(ruby);
    check(ruby, notes)
}

fn unhook(ruby: &Ruby) -> Result<(), Error> {
    gvl::stop_following(ruby);
    files::stop_following(ruby);
    methods::stop_tracing(ruby)
}

fn failure(text: String) {
    probe::failure(&text);
}

fn continue_in_child(ruby: &Ruby, stem: PathBuf) -> Result<(), Error> {
    let id = location::held(ruby);
    sampler::prepare(ruby);
    check(ruby, trace::continue_in_child(stem, id))?;
    id.inspect(|id| methods::catch_up(ruby, *id));
    Ok(())
}

/// Gives what `leave` takes, or nil if there is nothing to leave. A String is taken to be UTF-8.
fn enter(ruby: &Ruby, name: Value) -> Result<Option<u64>, Error> {
    let name = names::string_of(name).ok_or_else(|| misnamed(ruby, name))?;
    let Some(id) = probe::is_on().then(|| location::current(ruby)).flatten() else { return Ok(None) };
    // SAFETY: no Ruby code runs while the bytes are borrowed.
    Ok(id.enter(unsafe { name.as_slice() }, Role::User).map(|Visit(number)| number))
}

#[cold]
fn misnamed(ruby: &Ruby, name: Value) -> Error {
    Error::new(ruby.exception_type_error(), format!("a region's name is a String or a Symbol, not {}", name.class()))
}

fn leave(visit: Value) {
    Fixnum::from_value(visit).inspect(|number| Visit(number.to_i64() as u64).leave());
}

pub fn init(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("start", function!(start, 1))?;
    native.define_singleton_method("await_commands", function!(await_commands, 1))?;
    native.define_singleton_method("stop", function!(stop, 0))?;
    native.define_singleton_method("continue_in_child", function!(continue_in_child, 1))?;
    native.define_singleton_method("failure", function!(failure, 1))?;
    native.define_singleton_method("enter", function!(enter, 1))?;
    native.define_singleton_method("leave", function!(leave, 1))
}
