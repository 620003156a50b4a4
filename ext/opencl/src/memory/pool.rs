//! Buffers that are kept for reuse, since a driver takes longer to allocate one than a kernel takes to fill it.
//!
//! A buffer may be lent again while commands still use it: every launch on a pooled buffer comes after that
//! buffer's earlier uses, on whichever queue.

use super::Memory;
use crate::queue::pending_on;
use crate::{Context, Interpreter, Resource, Result, lock};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

static POOLS: Mutex<Vec<Weak<Pool>>> = Mutex::new(Vec::new());

pub struct Pool {
    context: Arc<Context>,
    /// The most bytes that may lie idle.
    capacity: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// By size, then in the order of their return.
    idle: BTreeMap<usize, Vec<Arc<Memory>>>,
    idle_bytes: usize,
    lent_bytes: usize,
}

/// What has happened to a pooled buffer since it was lent.
#[derive(Default)]
pub struct PoolUsage {
    /// How many kernels keep it as an argument, and may use it at any time.
    bound_count: AtomicUsize,
    pub was_launched: AtomicBool,
}

impl PoolUsage {
    pub fn is_bound(&self) -> bool {
        self.bound_count.load(Relaxed) > 0
    }
}

/// A kernel's hold on an argument, which a pooled buffer counts.
pub(crate) struct BoundArgument(Arc<dyn Resource>);

impl BoundArgument {
    pub fn new(resource: &Arc<dyn Resource>) -> Self {
        resource.pool_usage().map(|pool_usage| pool_usage.bound_count.fetch_add(1, Relaxed));
        Self(resource.clone())
    }
}

impl Drop for BoundArgument {
    fn drop(&mut self) {
        self.0.pool_usage().map(|pool_usage| pool_usage.bound_count.fetch_sub(1, Relaxed));
    }
}

/// Returns its buffer to the pool, if it is from one, when it is dropped.
pub struct Lease {
    pool: Option<Arc<Pool>>,
    pub memory: Arc<Memory>,
}

impl Pool {
    pub fn new(context: &Arc<Context>, capacity: usize) -> Arc<Self> {
        let pool = Arc::new(Self { context: context.clone(), capacity, state: Mutex::default() });
        let mut pools = lock(&POOLS);
        pools.retain(|known| known.strong_count() > 0);
        pools.push(Arc::downgrade(&pool));
        pool
    }

    /// An idle buffer of exactly `size` bytes: the last returned, which is the likeliest to be in a cache.
    pub fn reuse(self: &Arc<Self>, size: usize) -> Option<Lease> {
        let mut state = lock(&self.state);
        let idle = state.idle.get_mut(&size)?;
        // Behind a user event, an earlier use might hold up the new owner for ever.
        if self.context.has_pending_user_event() && !pending_on(idle.last()?.storage()).is_empty() {
            return None;
        }
        let memory = idle.pop()?;
        state.idle_bytes -= size;
        state.lent_bytes += size;
        memory.pool_usage.get().inspect(|pool_usage| pool_usage.was_launched.store(false, Relaxed));
        Some(Lease { pool: Some(self.clone()), memory })
    }

    pub fn allocate(self: &Arc<Self>, vm: &dyn Interpreter, size: usize) -> Result<Lease> {
        let memory = Memory::buffer(vm, &self.context, 0, size, None)?;
        memory.pool_usage.get_or_init(PoolUsage::default);
        lock(&self.state).lent_bytes += size;
        Ok(Lease { pool: Some(self.clone()), memory })
    }

    /// The bytes that are lent, and those that lie idle.
    pub fn usage(&self) -> (usize, usize) {
        let state = lock(&self.state);
        (state.lent_bytes, state.idle_bytes)
    }

    /// Gives the idle buffers back to the driver.
    pub fn trim(&self) {
        let mut state = lock(&self.state);
        state.idle_bytes = 0;
        let idle = std::mem::take(&mut state.idle);
        drop(state);
        drop(idle);
    }

    pub fn trim_all() {
        let pools: Vec<_> = lock(&POOLS).iter().filter_map(Weak::upgrade).collect();
        pools.iter().for_each(|pool| pool.trim());
    }

    /// Makes room by dropping buffers of other sizes first, since this size is the one in use.
    fn take_back(&self, memory: &Arc<Memory>) {
        let (size, mut state) = (memory.size(), lock(&self.state));
        state.lent_bytes -= size;
        if memory.pool_usage.get().is_some_and(|pool_usage| pool_usage.is_bound()) {
            return;
        }
        while state.idle_bytes + size > self.capacity {
            let Some(other) = state.idle.keys().copied().rfind(|other| *other != size) else { return };
            let buffers = state.idle.remove(&other).unwrap_or_default();
            state.idle_bytes -= other * buffers.len();
        }
        state.idle_bytes += size;
        state.idle.entry(size).or_default().push(memory.clone());
    }
}

impl Lease {
    /// Of a script's own buffer. From now on its launches are ordered as a pooled one's, and it counts as kept by a kernel.
    pub fn foreign(context: &Context, memory: Arc<Memory>) -> Result<Self> {
        context.check_owns("buffer", memory.context())?;
        let whole = memory.parent.as_ref().unwrap_or(&memory);
        whole.pool_usage.get_or_init(PoolUsage::default).bound_count.fetch_add(1, Relaxed);
        Ok(Self { pool: None, memory })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.pool.iter().for_each(|pool| pool.take_back(&self.memory));
    }
}
