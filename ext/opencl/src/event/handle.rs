//! An event's handle, which is given back as soon as the command has been seen to complete.
//!
//! A collector frees dropped events thousands at a time, and NVIDIA's launches slow down by a tenth with that many
//! alive. All that can be asked of a completed event is known without the driver, unless its queue is profiling.

use super::{Event, OPEN};
use crate::driver::{Handle, Raw};
use crate::info::query;
use crate::{Error, Object, Result};
use opencl3::error_codes::CL_OUT_OF_RESOURCES;
use opencl3::event::{CL_COMPLETE, CL_EVENT_COMMAND_TYPE, CL_EVENT_REFERENCE_COUNT, CL_QUEUED};
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{PoisonError, RwLockReadGuard};

/// Keeps the handle from being given back.
pub(crate) struct Borrowed<'a>(RwLockReadGuard<'a, Option<Handle>>);

impl Borrowed<'_> {
    pub fn raw(&self) -> Raw {
        self.0.as_ref().map_or(std::ptr::null_mut(), Handle::raw)
    }
}

pub(super) fn own(raw: Raw) -> Handle {
    Handle::owned(raw, cl3::OpenCl::clReleaseEvent)
}

impl Event {
    pub(crate) fn is_open(&self) -> bool {
        self.outcome.load(Acquire) == OPEN
    }

    /// Takes the handle that closes a batch. A queue that refuses even a marker has lost its device.
    pub(crate) fn adopt(&self, raw: Result<Raw>) {
        let outcome = match raw {
            Ok(raw) => {
                *self.handle.write().unwrap_or_else(PoisonError::into_inner) = Some(own(raw));
                CL_QUEUED
            }
            Err(Error::Driver { code, .. }) => code,
            Err(_) => CL_OUT_OF_RESOURCES,
        };
        self.outcome.store(outcome, Release);
    }

    /// `None` means that the command has ended, once its queue has no open batch.
    pub(crate) fn handle(&self) -> Option<Borrowed<'_>> {
        let guard = self.handle.read().unwrap_or_else(PoisonError::into_inner);
        guard.is_some().then_some(Borrowed(guard))
    }

    /// The handle, or else a completed user event in its place.
    pub(crate) fn revived_handle(&self) -> Result<Borrowed<'_>> {
        self.queue().into_iter().for_each(|queue| queue.close_batch());
        loop {
            if let Some(handle) = self.handle() {
                return Ok(handle);
            }
            // SAFETY: the context is alive.
            let raw = unsafe { create!(clCreateUserEvent(self.context().raw())) }?;
            let stand_in = own(raw);
            // SAFETY: it is a user event, and new.
            unsafe { call!(clSetUserEventStatus(raw, CL_COMPLETE)) }?;
            if let Ok(mut handle) = self.handle.try_write() {
                handle.get_or_insert(stand_in);
            }
        }
    }

    /// The handle, for other code to wait on. It is then kept for as long as the event.
    pub fn expose(&self) -> Result<usize> {
        self.is_exposed.store(true, Release);
        self.revived_handle().map(|handle| handle.raw() as usize)
    }

    /// Gives the handle back, unless it is still of use or in use.
    #[inline]
    pub(crate) fn release_handle(&self) {
        let is_plain = self.queue().is_some_and(|queue| !queue.is_profiling && queue.context().platform().has((1, 1)));
        if is_plain && !self.is_exposed.load(Acquire) && self.outcome.load(Acquire) == CL_COMPLETE {
            drop(self.handle.try_write().ok().and_then(|mut handle| handle.take()));
        }
    }
}

impl Object for Event {
    /// The handle may have gone, so an event is known by its own address.
    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    fn query(&self, property: u32) -> Result<Vec<u8>> {
        match property {
            CL_EVENT_COMMAND_TYPE => Ok(self.kind.to_ne_bytes().into()),
            CL_EVENT_REFERENCE_COUNT if self.handle().is_none() => Ok(1u32.to_ne_bytes().into()),
            _ => {
                let handle = self.revived_handle()?;
                query!(clGetEventInfo(handle.raw(), property))
            }
        }
    }
}
