//! `OpenCL::Loader`.

use super::wrapper::{answer, check};
use clverbs_opencl::loader;
use magnus::{Error, Module, RModule, RString, Ruby, function};

fn query(ruby: &Ruby, property: u32) -> Result<RString, Error> {
    answer(ruby, loader::query(property))
}

fn detected_version(ruby: &Ruby) -> Result<&'static str, Error> {
    check(ruby, loader::detected_version())
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = opencl.define_class("Loader", ruby.class_object())?;
    class.define_private_method("native_query", function!(query, 1))?;
    class.define_private_method("native_detected_version", function!(detected_version, 0))
}
