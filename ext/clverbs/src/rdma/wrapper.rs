//! What the Ruby objects around the core's resources have in common, and the reading of their arguments.

use std::time::Duration;

use magnus::value::ReprValue;
use magnus::{Error, Integer, Module, RClass, RModule, Ruby, TypedData, Value};

use crate::vm::downcast_ref;

/// Declares the Ruby class around a handle of one of the core's types.
macro_rules! resource {
    ($name:ident($core:ident), $class:literal) => {
        #[magnus::wrap(class = $class, free_immediately, wb_protected)]
        pub struct $name(pub clverbs_rdma::Handle<clverbs_rdma::$core>);

        impl $name {
            #[inline]
            #[allow(dead_code, reason = "some resources are only ever passed on")]
            pub fn get(&self, ruby: &magnus::Ruby) -> Result<std::sync::Arc<clverbs_rdma::$core>, magnus::Error> {
                $crate::rdma::error::check(ruby, self.0.get())
            }

            /// Defines the class, with the methods that every such class has.
            fn define_class(ruby: &magnus::Ruby, rdma: magnus::RModule) -> Result<magnus::RClass, magnus::Error> {
                use magnus::{Module, method};

                let class = $crate::rdma::wrapper::define_class::<$name>(ruby, rdma, $class)?;
                class.define_private_method("native_close", method!(|own: &$name| own.0.close(), 0))?;
                class.define_method("closed?", method!(|own: &$name| own.0.is_closed(), 0))?;
                Ok(class)
            }
        }
    };
}

/// Defines the class that wraps `T`. magnus would find it on first use, in a `Lazy` that calls Ruby, on which a second
/// thread would wait with the GVL held. So that is done now.
pub fn define_class<T: TypedData>(ruby: &Ruby, rdma: RModule, path: &str) -> Result<RClass, Error> {
    rdma.define_class(path.trim_start_matches("RDMA::"), ruby.class_object()).map(|_| T::class(ruby))
}

#[inline]
pub fn unwrap<'a, T: TypedData>(ruby: &Ruby, value: &'a Value) -> Result<&'a T, Error> {
    downcast_ref(value).ok_or_else(|| not_a::<T>(ruby, *value))
}

#[cold]
pub fn not_a<T: TypedData>(ruby: &Ruby, value: Value) -> Error {
    mistyped(ruby, &format!("an {}", T::class(ruby)), value)
}

#[cold]
pub fn mistyped(ruby: &Ruby, expected: &str, value: Value) -> Error {
    Error::new(ruby.exception_type_error(), format!("expected {expected}, not {}", value.class()))
}

/// An Integer that is not negative and fits `T`.
#[inline]
pub fn whole<T: TryFrom<u64>>(ruby: &Ruby, value: Value, name: &str) -> Result<T, Error> {
    let integer = Integer::from_value(value).ok_or_else(|| mistyped(ruby, &format!("an Integer for {name}"), value))?;
    integer.to_u64().ok().and_then(|number| number.try_into().ok()).ok_or_else(|| {
        let message = format!("{name} must fit {} bits and not be negative, but is {value}", 8 * size_of::<T>());
        Error::new(ruby.exception_range_error(), message)
    })
}

/// One stretch of a wait. It is kept short, since Ruby delivers interrupts only between stretches.
pub fn stretch(seconds: f64) -> Duration {
    const LONGEST: Duration = Duration::from_millis(40);

    Duration::try_from_secs_f64(seconds.max(0.0)).map_or(LONGEST, |asked| asked.min(LONGEST))
}
