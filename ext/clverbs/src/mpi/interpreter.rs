//! Calling the core: leaving the GVL for it, and turning its errors into exceptions.

use crate::trace::attach;
use crate::vm::{release_finished, unlocked};
use clverbs_mpi as mpi;
use magnus::{Error, ExceptionClass, Module, Ruby};
use std::cell::Cell;

/// Ruby, as the core sees it during one method call.
pub struct Vm<'a> {
    ruby: &'a Ruby,
    /// What ended a wait. It stays on the stack, where the collector finds it.
    interruption: Cell<Option<Error>>,
}

impl mpi::Interpreter for Vm<'_> {
    fn without_lock(&self, work: &mut dyn FnMut()) -> mpi::Result<()> {
        unlocked(self.ruby, work).map_err(|error| {
            self.interruption.set(Some(error));
            mpi::Error::Interrupted
        })
    }
}

/// Runs a method's body, and lets go of the objects that MPI has finished with.
#[inline]
pub fn with_vm<T>(ruby: &Ruby, body: impl FnOnce(&Vm<'_>) -> mpi::Result<T>) -> Result<T, Error> {
    attach(ruby);
    let vm = Vm { ruby, interruption: Cell::new(None) };
    let value = body(&vm).map_err(|error| vm.interruption.take().unwrap_or_else(|| exception(ruby, &error)))?;
    release_finished(ruby)?;
    Ok(value)
}

#[cold]
pub fn exception(ruby: &Ruby, error: &mpi::Error) -> Error {
    let name = match error {
        mpi::Error::Argument(message) => return Error::new(ruby.exception_arg_error(), message.clone()),
        mpi::Error::Unavailable(_) => "UnavailableError",
        mpi::Error::Mismatch(_) => "MismatchError",
        _ => "Error",
    };
    let class = super::module(ruby).and_then(|module| module.const_get::<_, ExceptionClass>(name));
    class.map_or_else(|failure| failure, |class| Error::new(class, error.to_string()))
}
