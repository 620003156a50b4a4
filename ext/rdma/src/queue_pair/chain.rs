//! Requests as the linked list that a driver takes.

use std::ffi::c_int;
use std::ptr;
use std::sync::Arc;

use ibverbs_sys::{ibv_recv_wr, ibv_send_wr, ibv_sge};
use smallvec::SmallVec;

use crate::error::{check, refuse};
use crate::ledger::{Outstanding, Posted};
use crate::{Payload, ProtectionDomain, Request, Result};

/// What `ibv_send_wr` and `ibv_recv_wr` have in common.
pub(super) trait Link: Default {
    fn tie(&mut self, wr_id: u64, segments: &mut [ibv_sge], next: *mut Self);
}

macro_rules! link {
    ($($raw:ty),*) => {$(
        impl Link for $raw {
            #[inline]
            fn tie(&mut self, wr_id: u64, segments: &mut [ibv_sge], next: *mut Self) {
                (self.wr_id, self.next) = (wr_id, next);
                (self.sg_list, self.num_sge) = (segments.as_mut_ptr(), segments.len() as c_int);
            }
        }
    )*};
}

link!(ibv_send_wr, ibv_recv_wr);

/// Borrows its requests, since inline bytes are read from them.
pub(super) struct Chain<'a, L> {
    links: SmallVec<[L; 1]>,
    /// With the number of segments that each has.
    posted: SmallVec<[(Posted, usize); 1]>,
    segments: SmallVec<[ibv_sge; 2]>,
    pd: &'a Arc<ProtectionDomain>,
    max_sge: u32,
}

impl<'a, L: Link> Chain<'a, L> {
    #[inline]
    pub fn new(pd: &'a Arc<ProtectionDomain>, max_sge: u32, capacity: usize) -> Self {
        let (links, posted) = (SmallVec::with_capacity(capacity), SmallVec::with_capacity(capacity));
        Self { links, posted, segments: SmallVec::with_capacity(capacity), pd, max_sge }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.links.len()
    }

    /// Checks the request's memory and holds it. The caller completes the link.
    #[inline]
    pub fn push(&mut self, request: &'a Request) -> Result<(&mut L, &mut Posted)> {
        let (opcode, before) = (request.opcode(), self.segments.len());
        let Ok(size) = u32::try_from(request.size) else {
            refuse!(Range, "{} bytes are too many for one request", request.size);
        };
        let mut posted = Posted { id: request.options.id, opcode, size, holds: SmallVec::new() };
        // To some adapters a segment of length 0 means 2 GiB, so empty ones are left out.
        let mut add = |address: usize, length: usize, lkey| {
            self.segments.extend((length > 0).then_some(ibv_sge { addr: address as u64, length: length as u32, lkey }));
        };
        match &request.payload {
            Payload::Bytes(bytes) => add(bytes.as_ptr() as usize, bytes.len(), 0),
            Payload::Slices(slices) => {
                for slice in slices {
                    let region = slice.region().get()?;
                    if !Arc::ptr_eq(&region.pd, self.pd) {
                        refuse!(Argument, "the memory region belongs to another protection domain");
                    }
                    if !region.is_writable && !opcode.is_outbound() {
                        refuse!(Argument, "a {} needs a memory region with :local_write access", opcode.name());
                    }
                    add(slice.address(), slice.size(), region.lkey);
                    posted.holds.push(region);
                }
            }
        }
        let count = self.segments.len() - before;
        if count > self.max_sge as usize {
            refuse!(Argument, "a request has {count} slices, but its queue was made for {} (max_sge)", self.max_sge);
        }
        let index = self.len();
        self.links.push(L::default());
        self.posted.push((posted, count));
        Ok((&mut self.links[index], &mut self.posted[index].0))
    }

    /// Enters the requests in the ledger, and gives `post` the first link and a place for the one that it refuses.
    #[inline]
    pub fn submit(
        &mut self,
        call: &'static str,
        outstanding: &mut Outstanding,
        post: impl FnOnce(*mut L, *mut *mut L) -> c_int,
    ) -> Result<()> {
        let (first, count) = (self.links.as_mut_ptr(), self.len());
        let mut segments = &mut self.segments[..];
        for (index, (posted, own)) in self.posted.drain(..).enumerate() {
            let next = if index + 1 < count { first.wrapping_add(index + 1) } else { ptr::null_mut() };
            let (own, rest) = segments.split_at_mut(own);
            // SAFETY: there is a link for each entry.
            unsafe { (*first.add(index)).tie(outstanding.enter(posted), own, next) };
            segments = rest;
        }
        let mut refused = ptr::null_mut();
        let outcome = check(call, post(first, &mut refused));
        // Where the driver does not say which one it refused, all stay held.
        if outcome.is_err() {
            outstanding
                .withdraw((0..count).find(|&index| first.wrapping_add(index) == refused).map_or(0, |at| count - at));
        }
        outcome
    }
}
