//! A queue's second, profiling queue, which takes its commands while they are measured.
//!
//! Profiling nearly doubles a launch's cost, and is fixed when a driver's queue is made. So a queue switches to a
//! second one and back, and keeps its commands in order across the switch.

use super::Queue;
use super::measure::is_measuring;
use crate::driver::{Handle, Raw};
use crate::event::Dependencies;
use crate::resource::Holds;
use crate::{Event, Result};
use once_cell::sync::OnceCell;
use opencl3::command_queue::CL_QUEUE_PROFILING_ENABLE;
use opencl3::event::{CL_COMMAND_BARRIER, CL_COMMAND_MARKER};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

pub(super) struct ProfilingQueue {
    /// What the queue was made with.
    properties: (u64, Vec<u64>),
    /// None if the driver would not make it.
    handle: OnceCell<Option<Handle>>,
    is_in_use: AtomicBool,
    /// Shared by enqueues, so that none is under way during a switch.
    switch_lock: RwLock<()>,
}

/// The driver's queue for one enqueue.
pub(super) struct Route<'a> {
    pub raw: Raw,
    pub is_profiling: bool,
    _guard: RwLockReadGuard<'a, ()>,
}

impl ProfilingQueue {
    pub fn new(properties: u64, more: &[u64]) -> Self {
        let (handle, is_in_use) = (OnceCell::new(), AtomicBool::new(false));
        Self { properties: (properties, more.into()), handle, is_in_use, switch_lock: RwLock::new(()) }
    }

    #[inline]
    pub fn is_in_use(&self) -> bool {
        self.is_in_use.load(Relaxed)
    }

    #[inline]
    pub fn raw(&self) -> Option<Raw> {
        self.handle.get()?.as_ref().map(Handle::raw)
    }
}

impl Queue {
    /// Any open batch must have been closed. A command that is not measured is no reason to start profiling.
    #[inline]
    pub(super) fn route(self: &Arc<Self>, is_measured: bool) -> Result<Route<'_>> {
        // Other code enqueues on an exposed handle, and counts on the order.
        let may_profile = is_measuring() && !self.is_profiling && !self.is_exposed.load(Relaxed);
        let is_wanted = may_profile && (is_measured || self.profiling.is_in_use());
        if is_wanted != self.profiling.is_in_use() {
            self.switch(is_wanted)?;
        }
        let guard = self.profiling.switch_lock.read().unwrap_or_else(PoisonError::into_inner);
        let profiling = self.profiling.raw().filter(|_| self.profiling.is_in_use());
        Ok(Route {
            raw: profiling.unwrap_or(self.handle.raw()),
            is_profiling: self.is_profiling || profiling.is_some(),
            _guard: guard,
        })
    }

    /// Leaves things as they are if this is a bad moment.
    #[cold]
    fn switch(self: &Arc<Self>, to_profiling: bool) -> Result<()> {
        let Ok(_alone) = self.profiling.switch_lock.try_write() else { return Ok(()) };
        let (properties, more) = &self.profiling.properties;
        let make = || Self::create(&self.context, &self.device, properties | CL_QUEUE_PROFILING_ENABLE, more).ok();
        let Some(profiling) =
            self.profiling.handle.get_or_init(make).as_ref().filter(|_| to_profiling != self.profiling.is_in_use())
        else {
            return Ok(());
        };
        if !self.is_idle() {
            if to_profiling && (self.is_held_up() || !self.context.platform().has((1, 2))) {
                return Ok(());
            }
            let (own, profiling) = (self.handle.raw(), profiling.raw());
            if to_profiling { self.order_after(own, profiling) } else { self.order_after(profiling, own) }?;
        }
        self.profiling.is_in_use.store(to_profiling, Relaxed);
        Ok(())
    }

    /// Has all later commands of `to` wait for all earlier ones of `from`.
    fn order_after(self: &Arc<Self>, from: Raw, to: Raw) -> Result<()> {
        let keep = |raw, kind| {
            let event = Event::of_command(raw, self.clone(), kind, Dependencies::default());
            self.track(event, Holds::new(), self.in_flight.submitted(), None)
        };
        let (mut marker, mut barrier) = (ptr::null_mut(), ptr::null_mut());
        self.unflushed.store(true, Relaxed);
        // SAFETY: both queues are alive, and the marker is kept only after the barrier has been given it.
        unsafe {
            if !self.context.platform().has((1, 2)) {
                return call!(clFinish(from));
            }
            call!(clEnqueueMarkerWithWaitList(from, 0, ptr::null(), &raw mut marker))?;
            let flushed = if self.is_held_up() { Ok(()) } else { call!(clFlush(from)) };
            let held =
                flushed.and_then(|()| call!(clEnqueueBarrierWithWaitList(to, 1, &raw const marker, &raw mut barrier)));
            keep(marker, CL_COMMAND_MARKER);
            held.map(|()| keep(barrier, CL_COMMAND_BARRIER))
        }
    }
}
