//! `OpenCL::ArrayCore`: a context's buffers, plans and kernels, and the making of arrays from nothing.

use super::host::with_host;
use super::ndarray::{self, NDArray};
use super::{Confined, element_of, type_of};
use crate::opencl::context::Context;
use crate::opencl::element_type::{ElementType, encode};
use crate::opencl::memory::{Memory, wrap_lease};
use crate::opencl::wrapper::Wrapper;
use clverbs_array::{Array, BUILDS, Engine, LAUNCHES, Settings, Target, TensorCores};
use magnus::gc::Marker;
use magnus::typed_data::Obj;
use magnus::value::{Opaque, ReprValue};
use magnus::{DataTypeFunctions, Error, Object, RHash, RModule, Ruby, Symbol, TypedData, Value, function};
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

#[derive(TypedData)]
#[magnus(class = "OpenCL::ArrayCore", free_immediately, mark)]
pub struct ArrayCore {
    pub(super) engine: Confined<Rc<Engine>>,
    /// Ruby's half, an `Engine`.
    pub(super) owner: Opaque<Value>,
    pub(super) lock: Opaque<magnus::Mutex>,
    /// The queue that the owner last gave, or nil.
    pub(super) queue: Cell<Opaque<Value>>,
}

impl DataTypeFunctions for ArrayCore {
    fn mark(&self, marker: &Marker) {
        marker.mark(self.owner);
        marker.mark(self.lock);
        marker.mark(self.queue.get());
    }
}

fn new(ruby: &Ruby, owner: Value, context: &Context, options: RHash) -> Result<Obj<ArrayCore>, Error> {
    macro_rules! option {
        ($name:literal) => {
            options.fetch(ruby.sym_new($name))?
        };
    }
    let target = Target {
        is_gpu: option!("gpu"),
        compute_units: option!("compute_units"),
        group_size: option!("group_size"),
        local_memory: option!("local_memory"),
        most_arguments: option!("most_arguments"),
        tensor_cores: match (option!("tensor_cores"), option!("fast_doubles")) {
            (false, _) => TensorCores::None,
            (true, false) => TensorCores::Narrow,
            (true, true) => TensorCores::WithDoubles,
        },
    };
    let settings = Settings {
        target,
        prelude: option!("prelude"),
        build_options: option!("build_options"),
        is_pooled: option!("pooled"),
        budget: option!("budget"),
        capacity: option!("capacity"),
        largest_buffer: option!("largest_buffer"),
    };
    let (engine, lock) = (Confined::new(Engine::new(context.get(ruby)?, settings)), ruby.mutex_new());
    let queue = Cell::new(ruby.qnil().as_value().into());
    let core = ruby.obj_wrap(ArrayCore { engine, owner: owner.into(), lock: lock.into(), queue });
    // Until now, only this frame has shown the lock to the collector.
    std::hint::black_box(lock);
    Ok(core)
}

fn allocate(ruby: &Ruby, own: &ArrayCore, size: usize, element: &ElementType) -> Result<Value, Error> {
    let lease = with_host(ruby, own, |host| Ok(own.engine.memory.allocate(host, size)?))?;
    wrap_lease(ruby, Arc::new(lease), element.get())
}

fn usage(own: &ArrayCore) -> (usize, usize) {
    own.engine.memory.pool.usage()
}

fn trim(ruby: &Ruby, own: &ArrayCore) -> Result<(), Error> {
    with_host(ruby, own, |_| {
        own.engine.memory.pool.trim();
        Ok(())
    })
}

fn reconcile(ruby: &Ruby, own: &ArrayCore) -> Result<(), Error> {
    with_host(ruby, own, |host| own.engine.reconcile(host))
}

/// An array that takes over a buffer from `allocate`, whose kernel has just been enqueued.
fn stored(
    ruby: &Ruby,
    own: Obj<ArrayCore>,
    buffer: &Memory,
    ty: Symbol,
    shape: Vec<usize>,
) -> Result<Obj<NDArray>, Error> {
    let not_lent = || Error::new(ruby.exception_arg_error(), "the buffer is not from the pool");
    let (ty, lease) = (type_of(ruby, ty)?, buffer.reference().take_lease().ok_or_else(not_lent)?);
    NDArray::make(ruby, own, |host| {
        own.engine.memory.collect_early(host)?;
        Array::stored(&own.engine, lease, ty, shape.into())
    })
}

fn over(ruby: &Ruby, own: Obj<ArrayCore>, buffer: Value, ty: Symbol, shape: Vec<usize>) -> Result<Obj<NDArray>, Error> {
    let (ty, memory) = (type_of(ruby, ty)?, Memory::unwrap(ruby, buffer)?);
    NDArray::make(ruby, own, |_| Array::over(&own.engine, memory, ty, shape.into()))
}

/// Of any type that is not complex.
fn constant(
    ruby: &Ruby,
    own: Obj<ArrayCore>,
    number: Value,
    ty: Symbol,
    shape: Vec<usize>,
) -> Result<Obj<NDArray>, Error> {
    let (ty, mut bytes) = (type_of(ruby, ty)?, [0; 8]);
    encode(element_of(ty), number, &mut bytes[..ty.size()]).map_err(|failure| failure.about(ruby, "an element"))?;
    NDArray::make(ruby, own, |_| Array::constant(&own.engine, u64::from_le_bytes(bytes), ty, shape.into()))
}

fn iota(ruby: &Ruby, own: Obj<ArrayCore>, count: usize) -> Result<Obj<NDArray>, Error> {
    NDArray::make(ruby, own, |host| Array::iota(&own.engine, host, count))
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = crate::opencl::define_class::<ArrayCore>(ruby, opencl, "ArrayCore")?;
    class.define_singleton_method("new", function!(new, 3))?;
    class.define_singleton_method("counts", function!(|| (BUILDS.load(Relaxed), LAUNCHES.load(Relaxed)), 0))?;
    class.define_singleton_method("count_build", function!(|| BUILDS.fetch_add(1, Relaxed), 0))?;
    class.define_singleton_method("count_launch", function!(|| LAUNCHES.fetch_add(1, Relaxed), 0))?;
    // `NDArray` is loaded on first use, so it cannot be defined yet.
    class.define_singleton_method("define_array_methods", function!(ndarray::init, 0))?;
    methods!(class, allocate / 2, usage / 0, trim / 0, reconcile / 0, stored / 3, over / 3, constant / 3, iota / 1);
    Ok(())
}
