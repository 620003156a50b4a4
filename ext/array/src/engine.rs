//! What the arrays of one context share.

use crate::Result;
use crate::array::Base;
use crate::constants::Constants;
use crate::forms::Forms;
use crate::kernels::Kernels;
use crate::memory::Allocator;
use crate::pending::Backlog;
use clverbs_compiler::{Target, TensorCores};
use clverbs_opencl::{self as cl, Context, Interpreter, Queue};
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

/// Of all engines together.
pub static BUILDS: AtomicU64 = AtomicU64::new(0);
pub static LAUNCHES: AtomicU64 = AtomicU64::new(0);

/// What an engine asks of the language above it.
pub trait Host {
    fn vm(&self) -> &dyn Interpreter;

    /// Takes the engine's lock, and gives the queue to work on.
    fn lock(&self) -> cl::Result<Arc<Queue>>;

    fn unlock(&self);

    /// Drops the arrays that the script no longer has: the young ones, or all.
    fn collect_garbage(&self, is_full: bool) -> cl::Result<()>;

    /// Makes a call that may allocate, again after a collection if memory was short.
    fn attempt(&self, call: &mut dyn FnMut() -> cl::Result<()>) -> cl::Result<()>;
}

pub struct Settings {
    pub target: Target,
    /// What every program starts with, and is built with.
    pub prelude: String,
    pub build_options: String,
    /// Whether buffers are rounded up and reused.
    pub is_pooled: bool,
    /// The bytes that may be lent between two collections.
    pub budget: usize,
    /// The bytes that may lie idle.
    pub capacity: usize,
    pub largest_buffer: usize,
}

pub struct Engine {
    pub(crate) context: Arc<Context>,
    pub(crate) settings: Settings,
    pub memory: Allocator,
    pub(crate) forms: Forms,
    pub(crate) kernels: Kernels,
    pub(crate) backlog: Backlog,
    pub(crate) constants: Constants,
    /// The bases of which kernels keep overlapping views, or that are masks which kernels keep.
    pub(crate) aliased: RefCell<Vec<Weak<Base>>>,
    pub(crate) tensor_cores_failed: Cell<bool>,
}

/// One thread's turn at an engine.
pub(crate) struct Session<'a> {
    pub engine: &'a Rc<Engine>,
    pub host: &'a dyn Host,
    pub queue: Arc<Queue>,
}

impl Engine {
    pub fn new(context: Arc<Context>, settings: Settings) -> Rc<Self> {
        let memory = Allocator::new(&context, &settings);
        let (forms, kernels, backlog, constants, aliased, tensor_cores_failed) = Default::default();
        Rc::new(Self { context, settings, memory, forms, kernels, backlog, constants, aliased, tensor_cores_failed })
    }

    pub(crate) fn target(&self) -> Target {
        let target = self.settings.target.clone();
        if self.tensor_cores_failed.get() { Target { tensor_cores: TensorCores::None, ..target } } else { target }
    }

    pub(crate) fn session<'a>(self: &'a Rc<Self>, host: &'a dyn Host) -> Result<Session<'a>> {
        Ok(Session { engine: self, host, queue: host.lock()? })
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.host.unlock();
    }
}
