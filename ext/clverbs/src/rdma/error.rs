//! Turns the core's errors into the exceptions that lib/clverbs/rdma/errors.rb defines.

use magnus::{Class, Error, Exception, ExceptionClass, Module, RModule, Ruby};

pub fn to_ruby(ruby: &Ruby, error: &clverbs_rdma::Error) -> Error {
    exception(ruby, error).map_or_else(|failure| failure, Error::from)
}

fn exception(ruby: &Ruby, error: &clverbs_rdma::Error) -> Result<Exception, Error> {
    let name = if error.is_unavailable() { "UnavailableError" } else { "Error" };
    let rdma: RModule = ruby.class_object().const_get("RDMA")?;
    let class: ExceptionClass = rdma.const_get(name)?;
    class.new_instance((error.to_string(), error.fix()))
}
