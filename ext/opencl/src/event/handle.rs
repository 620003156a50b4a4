//! An event's handle, which is given back as soon as the command has been seen to complete.
//!
//! A collector frees dropped events thousands at a time, and NVIDIA's launches slow down by a tenth with that many
//! alive. All that can be asked of a completed event is known without the driver, unless its queue is profiling.

use super::Event;
use crate::driver::{Handle, Raw};
use crate::info::query;
use crate::{Object, Result};
use opencl3::event::{CL_COMPLETE, CL_EVENT_COMMAND_TYPE, CL_EVENT_REFERENCE_COUNT};
use std::sync::atomic::Ordering::Acquire;
use std::sync::{PoisonError, RwLockReadGuard};

/// Keeps the handle from being given back.
pub(crate) struct Borrowed<'a>(RwLockReadGuard<'a, Option<Handle>>);

impl Borrowed<'_> {
    pub fn raw(&self) -> Raw {
        self.0.as_ref().map_or(std::ptr::null_mut(), Handle::raw)
    }
}

impl Event {
    /// `None` means that the command is complete.
    pub(crate) fn handle(&self) -> Option<Borrowed<'_>> {
        let guard = self.handle.read().unwrap_or_else(PoisonError::into_inner);
        guard.is_some().then_some(Borrowed(guard))
    }

    /// The handle, or else a completed user event in its place.
    pub(crate) fn revived_handle(&self) -> Result<Borrowed<'_>> {
        loop {
            if let Some(handle) = self.handle() {
                return Ok(handle);
            }
            // SAFETY: the context is alive.
            let raw = unsafe { create!(clCreateUserEvent(self.context().raw())) }?;
            let stand_in = Handle::owned(raw, cl3::OpenCl::clReleaseEvent);
            // SAFETY: it is a user event, and new.
            unsafe { call!(clSetUserEventStatus(raw, CL_COMPLETE)) }?;
            if let Ok(mut handle) = self.handle.try_write() {
                handle.get_or_insert(stand_in);
            }
        }
    }

    /// Gives the handle back, unless it is still of use or in use.
    #[inline]
    pub(crate) fn shed(&self) {
        let is_plain = self.queue().is_some_and(|queue| !queue.is_profiling && queue.context().platform().has((1, 1)));
        if is_plain && self.outcome.load(Acquire) == CL_COMPLETE {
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
