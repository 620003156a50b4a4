//! Ownership: of a library's object by the core, and of the core's by a script.

use std::ffi::c_int;
use std::ptr::NonNull;
use std::sync::{Arc, Weak};

use clverbs_system::fork::Owner;

use crate::{Error, Lock, Result};

static OWNER: Owner = Owner::new();

/// A forked child shares its parent's kernel objects and queues, so it may neither use nor destroy them. A signal's
/// handler may fork in the middle of a wait, so the steps of one ask this too.
#[inline]
pub(crate) fn check_process() -> Result<()> {
    if OWNER.has_forked() { Err(Error::Forked) } else { Ok(()) }
}

/// Comes before the first lasting resource is made.
pub(crate) fn claim_process() -> Result<()> {
    crate::library::prepare_for_forks()?;
    OWNER.claim();
    check_process()
}

/// A library's object, with the function that destroys it. As a field, it goes before what must outlive it.
pub(crate) struct Owned<T, R = c_int> {
    raw: NonNull<T>,
    destroy: unsafe extern "C" fn(*mut T) -> R,
}

// SAFETY: the objects of libibverbs and librdmacm belong to no thread, and this only gives their addresses out.
unsafe impl<T, R> Send for Owned<T, R> {}
// SAFETY: as above.
unsafe impl<T, R> Sync for Owned<T, R> {}

impl<T, R> Owned<T, R> {
    /// # Safety
    /// `raw` is what `call` has just returned, and `destroy` is its counterpart.
    pub unsafe fn new(call: &'static str, raw: *mut T, destroy: unsafe extern "C" fn(*mut T) -> R) -> Result<Self> {
        Ok(Self { raw: NonNull::new(raw).ok_or_else(|| Error::last(call))?, destroy })
    }

    #[inline]
    pub fn as_ptr(&self) -> *mut T {
        self.raw.as_ptr()
    }
}

impl<T, R> Drop for Owned<T, R> {
    fn drop(&mut self) {
        // SAFETY: this is the object's only owner, and whatever was made from it holds that owner.
        unsafe { (self.destroy)(self.raw.as_ptr()) };
    }
}

pub trait Resource: Send + Sync + 'static {
    const NOUN: &'static str;
}

/// A script's reference to a resource. Closing it closes all its clones; the resource goes once nothing uses it.
pub struct Handle<T>(Arc<Slot<T>>);

struct Slot<T>(Lock<Option<Arc<T>>>);

impl<T: Resource> Handle<T> {
    pub(crate) fn new(resource: T) -> Self {
        Self(Arc::new(Slot(Lock::new(Some(Arc::new(resource))))))
    }

    #[inline(always)]
    pub fn get(&self) -> Result<Arc<T>> {
        self.with(|resource| Ok(resource.clone()))
    }

    /// Cheaper than [`get`](Self::get), for brief work. Closing waits for it.
    #[inline(always)]
    pub fn with<R>(&self, work: impl FnOnce(&Arc<T>) -> Result<R>) -> Result<R> {
        check_process()?;
        match &*self.0.0.lock() {
            Some(resource) => work(resource),
            None => Err(Error::Closed(T::NOUN)),
        }
    }

    pub(crate) fn distinct(mut handles: Vec<Self>) -> Vec<Self> {
        handles.sort_unstable_by_key(|handle| Arc::as_ptr(&handle.0));
        handles.dedup_by_key(|handle| Arc::as_ptr(&handle.0));
        handles
    }

    pub fn close(&self) {
        self.0.close();
    }

    pub fn is_closed(&self) -> bool {
        self.get().is_err()
    }
}

impl<T> Clone for Handle<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Drop for Slot<T> {
    fn drop(&mut self) {
        if check_process().is_err() {
            std::mem::forget(self.0.get_mut().take());
        }
    }
}

trait Close: Send + Sync {
    fn close(&self);
}

impl<T: Resource> Close for Slot<T> {
    fn close(&self) {
        if check_process().is_ok() {
            let resource = self.0.lock().take();
            drop(resource);
        }
    }
}

/// Handles that can be closed together.
#[derive(Default)]
pub(crate) struct Children(Lock<Vec<Weak<dyn Close>>>);

impl Children {
    pub fn register<T: Resource>(&self, resource: T) -> Handle<T> {
        let handle = Handle::new(resource);
        let mut members = self.0.lock();
        if members.len() == members.capacity() {
            members.retain(|member| member.strong_count() > 0);
        }
        members.push(Arc::downgrade(&handle.0) as _);
        handle
    }

    pub fn close(&self) {
        let members = std::mem::take(&mut *self.0.lock());
        members.iter().rev().filter_map(Weak::upgrade).for_each(|member| member.close());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Resource for Arc<()> {
        const NOUN: &'static str = "thing";
    }

    #[test]
    fn a_closed_resource_lasts_until_its_last_use_ends() {
        let (children, witness) = (Children::default(), Arc::new(()));
        let handle = children.register(witness.clone());
        let in_use = handle.get().unwrap();
        children.close();
        assert_eq!(handle.clone().get().unwrap_err().to_string(), "this thing has been closed");
        assert_eq!(Arc::strong_count(&witness), 2);
        drop(in_use);
        assert_eq!(Arc::strong_count(&witness), 1);
    }
}
