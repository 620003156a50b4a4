//! The native half of `module RDMA`. Names, defaults and deadlines are Ruby's half, in lib/clverbs/rdma.

#[macro_use]
mod wrapper;

mod attributes;
mod cm;
mod completion;
mod context;
mod device;
mod error;
mod memory;
mod queue_pair;
mod request;
mod traffic;

use magnus::{Error, Module, Object, RModule, Ruby, TryConvert, function};

fn module(ruby: &Ruby) -> RModule {
    ruby.define_module("RDMA").expect("RDMA is a module")
}

/// One of the classes or modules that the gem defines under `RDMA`, private or not.
fn constant<T: TryConvert>(ruby: &Ruby, name: &str) -> Result<T, Error> {
    module(ruby).const_get(name)
}

pub fn init(ruby: &Ruby) -> Result<(), Error> {
    let native = module(ruby).define_module("Native")?;
    native.define_singleton_method("define_verbs", function!(define_verbs, 0))?;
    device::init(native)
}

/// Called when Ruby's half is loaded, on first use. The methods rely on the GVL, so they are for the main Ractor alone.
fn define_verbs(ruby: &Ruby) -> Result<(), Error> {
    let parts =
        [context::init, memory::init, completion::init, request::init, queue_pair::init, cm::init, traffic::init];
    // SAFETY: it sets a flag of this thread's, which Ruby clears by itself only while it loads an extension.
    let open_to_ractors = |is_open| unsafe { rb_sys::rb_ext_ractor_safe(is_open) };
    open_to_ractors(false);
    let defined = parts.into_iter().try_for_each(|init| init(ruby, module(ruby)));
    open_to_ractors(true);
    defined
}
