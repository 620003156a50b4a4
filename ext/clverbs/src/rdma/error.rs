//! Turns the core's errors into the exceptions that lib/clverbs/rdma/errors.rb defines.

use clverbs_rdma as rdma;
use magnus::value::ReprValue;
use magnus::{Class, Error, ExceptionClass, IntoValue, Module, RModule, Ruby};

use super::constant;

#[inline]
pub fn check<T>(ruby: &Ruby, result: rdma::Result<T>) -> Result<T, Error> {
    result.map_err(|error| exception(ruby, error))
}

/// Makes a resource, again after a collection if something was short.
pub fn attempt<T>(ruby: &Ruby, make: impl Fn() -> rdma::Result<T>) -> Result<T, Error> {
    let mut result = make();
    if result.as_ref().is_err_and(rdma::Error::is_shortage) {
        ruby.gc_start();
        result = make();
    }
    check(ruby, result)
}

/// An ArgumentError that suggests the nearest right name.
#[cold]
pub fn unknown(ruby: &Ruby, what: &str, name: impl IntoValue, known: &[&str]) -> Error {
    let known = ruby.ary_from_iter(known.iter().map(|name| ruby.to_symbol(name)));
    let clverbs = ruby.class_object().const_get::<_, RModule>("Clverbs");
    let message = clverbs
        .and_then(|clverbs| clverbs.const_get::<_, RModule>("Spelling")?.funcall("unknown", (what, name, known)));
    message.map_or_else(|failure| failure, |message: String| Error::new(ruby.exception_arg_error(), message))
}

#[cold]
fn exception(ruby: &Ruby, error: rdma::Error) -> Error {
    let name = match &error {
        rdma::Error::Range(message) => return Error::new(ruby.exception_range_error(), message.clone()),
        rdma::Error::Argument(message) => return Error::new(ruby.exception_arg_error(), message.clone()),
        rdma::Error::Unknown { what, name, known } => return unknown(ruby, what, ruby.to_symbol(name), known),
        _ if error.is_about_registration() => "RegistrationError",
        rdma::Error::QueueFull { .. } => "QueueFullError",
        rdma::Error::Closed(_) => "ClosedError",
        rdma::Error::Forked => "ForkError",
        _ if error.is_unavailable() => "UnavailableError",
        _ if error.is_forbidden() => "PermissionError",
        _ => "Error",
    };
    let made =
        constant(ruby, name).and_then(|class: ExceptionClass| class.new_instance((error.to_string(), error.fix())));
    made.map_or_else(|failure| failure, Error::from)
}
