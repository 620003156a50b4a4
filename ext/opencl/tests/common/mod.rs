//! The core on a real device, with no interpreter above it.
#![allow(dead_code, reason = "each test file uses a part")]

use clverbs_opencl::{self as cl, Argument, Direction, Grid, WaitOptions};
use std::sync::{Arc, Mutex, MutexGuard};

pub struct NoLock;

impl cl::Interpreter for NoLock {
    fn without_lock(&self, work: &mut dyn FnMut()) -> cl::Result<()> {
        work();
        Ok(())
    }
}

/// A queue, and a kernel that adds its second argument to the first element of its first.
pub struct Fixture {
    pub queue: Arc<cl::Queue>,
    pub kernel: Arc<cl::Kernel>,
    /// Stands in for the interpreter's lock: each test has the core to itself.
    _alone: MutexGuard<'static, ()>,
}

struct Owner;

impl cl::Resource for Owner {}

impl Fixture {
    pub fn new() -> cl::Result<Self> {
        Self::after(|| ())
    }

    /// `prepare` runs once no other test does.
    pub fn after(prepare: impl FnOnce()) -> cl::Result<Self> {
        static LOCK: Mutex<()> = Mutex::new(());

        let _alone = cl::lock(&LOCK);
        prepare();
        let devices = cl::Platform::all()?.iter().find_map(|platform| platform.devices(u32::MAX.into()).ok());
        let device = devices.expect("an OpenCL device").remove(0);
        let context = cl::Context::new(&NoLock, vec![device.clone()], &[], None)?;
        let program = cl::Program::from_source(&context, b"kernel void add(global int *x, long n) { x[0] += n; }")?;
        program.build(&NoLock, &[], "")?;
        Ok(Self {
            queue: cl::Queue::new(&context, &device, 0, &[])?,
            kernel: cl::Kernel::new(&program, "add")?,
            _alone,
        })
    }

    pub fn zeros(&self) -> cl::Result<Arc<cl::Memory>> {
        let buffer = cl::Memory::buffer(&NoLock, self.queue.context(), 0, 64, None)?;
        self.queue.fill(&NoLock, (&buffer, 0), 64, &[0], WaitOptions::BLOCKING).map(|_| buffer)
    }

    pub fn add_one(&self, buffer: &Arc<cl::Memory>, after: &[Arc<cl::Event>]) -> cl::Result<Arc<cl::Event>> {
        let target = self.kernel.check(&NoLock, 0, Argument::Memory(buffer.clone(), None))?;
        let arguments = [target, self.kernel.check(&NoLock, 1, one())?];
        let grid = Grid { global: [1].into_iter().collect(), ..Grid::default() };
        self.kernel.launch(&NoLock, &self.queue, &grid, (&arguments, false), after)
    }

    /// Waits only for the work on that buffer, as `Buffer#read` does.
    pub fn first(&self, buffer: &Arc<cl::Memory>) -> cl::Result<i32> {
        let mut value = 0i32;
        // SAFETY: the transfer blocks, so `value` outlives it.
        let host = unsafe { cl::HostMemory::new((&raw mut value).cast(), 4, true, Arc::new(Owner)) };
        let queue = self.queue.context().idle_queue(&NoLock, &**buffer)?;
        queue.transfer(&NoLock, Direction::Read, (buffer, 0), host, WaitOptions::BLOCKING)?;
        Ok(value)
    }
}

pub fn one() -> Argument {
    Argument::Value(cl::Bytes::from_slice(&1i64.to_ne_bytes()), None)
}
