//! The native half of `Clverbs::MPI`. Ruby's half is in lib/clverbs/mpi.

mod channel;
mod interpreter;
mod piece;

use channel::Channel;
use clverbs_mpi::{self as mpi, Library};
use interpreter::with_vm;
use magnus::{Error, Module, Object, RModule, Ruby, function};

fn module(ruby: &Ruby) -> Result<RModule, Error> {
    ruby.define_module("Clverbs")?.const_get("MPI")
}

/// The first of the files that is an MPI: its name and its version.
fn describe(ruby: &Ruby, names: Vec<String>) -> Result<(String, String), Error> {
    with_vm(ruby, |_| Library::open(&names).map(|found| (found.name().into(), found.version())))
}

/// The world. MPI waits here for all ranks to start, and an interrupt is delivered afterwards.
fn start(ruby: &Ruby, name: String) -> Result<Channel, Error> {
    with_vm(ruby, |vm| {
        let (names, mut world) = ([name], None);
        mpi::Interpreter::without_lock(vm, &mut || world = Some(Library::open(&names).and_then(mpi::start)))?;
        world.expect("it has run").map(Channel)
    })
}

pub fn init(ruby: &Ruby) -> Result<(), Error> {
    let native = ruby.define_module("Clverbs")?.define_module("Native")?;
    native.define_singleton_method("describe_mpi", function!(describe, 1))?;
    native.define_singleton_method("start_mpi", function!(start, 1))?;
    channel::init(ruby, native)
}
