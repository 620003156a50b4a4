//! The classes and modules that the gem defines under `OpenCL`, private or not.
//!
//! Finding one may load its file, during which other threads run and interrupts arrive. So it is never done inside a
//! `Lazy`, on which a second thread would wait with the GVL held, and which has no way to fail.

use magnus::value::{Opaque, ReprValue};
use magnus::{Error, Module, RClass, RModule, Ruby, TryConvert, TypedData};
use std::sync::OnceLock;

pub fn constant<T: TryConvert>(ruby: &Ruby, name: &str) -> Result<T, Error> {
    ruby.define_module("OpenCL")?.const_get(name)
}

/// A constant that is looked for until it has been found once.
pub struct Constant<T> {
    name: &'static str,
    found: OnceLock<Opaque<T>>,
}

impl<T: ReprValue + TryConvert + magnus::gc::Mark> Constant<T> {
    pub const fn new(name: &'static str) -> Self {
        Self { name, found: OnceLock::new() }
    }

    #[inline]
    pub fn get(&self, ruby: &Ruby) -> Result<T, Error> {
        self.found.get().map_or_else(|| self.find(ruby), |found| Ok(ruby.get_inner(*found)))
    }

    #[cold]
    fn find(&self, ruby: &Ruby) -> Result<T, Error> {
        let value: T = constant(ruby, self.name)?;
        ruby.gc_register_mark_object(value);
        self.found.get_or_init(|| value.into());
        Ok(value)
    }
}

/// Defines the class that wraps `T`. magnus would find it on first use, in a `Lazy`, so that is done now.
pub fn define_class<T: TypedData>(ruby: &Ruby, opencl: RModule, name: &str) -> Result<RClass, Error> {
    opencl.define_class(name, ruby.class_object()).map(|_| T::class(ruby))
}
