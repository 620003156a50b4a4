//! The core's errors as Ruby exceptions.

use super::constant;
use clverbs_opencl as cl;
use magnus::value::ReprValue;
use magnus::{Error, Exception, ExceptionClass, RModule, Ruby, Value};

const PLATFORM_NOT_FOUND: i32 = -1001;

#[cold]
pub fn exception(ruby: &Ruby, error: cl::Error) -> Error {
    let message = error.to_string();
    let coded = |code: i32, log: Option<String>| {
        constant::<Value>(ruby, "Error")?.funcall("for", (code, message.as_str(), log))
    };
    let named = |name| constant::<ExceptionClass>(ruby, name)?.funcall("new", (message.as_str(),));
    let made: Result<Exception, Error> = match error {
        cl::Error::Driver { code, .. } | cl::Error::Refused { code, .. } => coded(code, None),
        cl::Error::Build { code, log, .. } => coded(code, Some(log)),
        cl::Error::NoLoader(_) => coded(PLATFORM_NOT_FOUND, None),
        cl::Error::Unsupported(_) => named("UnsupportedError"),
        cl::Error::Released(_) => named("ReleasedError"),
        cl::Error::Forked => named("ForkError"),
        cl::Error::Count(_) | cl::Error::Setting(_) => return Error::new(ruby.exception_arg_error(), message),
        cl::Error::Kind(_) => return Error::new(ruby.exception_type_error(), message),
        cl::Error::Range(_) => return Error::new(ruby.exception_range_error(), message),
        cl::Error::ReadOnly => return Error::new(ruby.exception_frozen_error(), message),
        cl::Error::Interrupted => return Error::new(ruby.exception_interrupt(), message),
    };
    made.map_or_else(|failure| failure, Error::from)
}

/// Leaves it to Ruby's half whether a probable mistake raises or only warns.
#[cold]
pub fn warn_or_raise(ruby: &Ruby, mistake: cl::Error) -> Result<(), Error> {
    let report = (ruby.exception_type_error(), mistake.to_string());
    constant::<RModule>(ruby, "Strictness")?.funcall::<_, _, Value>("report", report).map(drop)
}
