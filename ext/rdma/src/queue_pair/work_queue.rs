//! A send queue or a receive queue: how requests become the linked list that a driver takes.

use std::ffi::c_int;
use std::ptr;
use std::sync::Arc;

use clverbs_trace::probe;
use ibverbs_sys::{ibv_recv_wr, ibv_send_wr, ibv_sge};
use smallvec::SmallVec;

use crate::error::{check, refuse};
use crate::request_table::{Holds, QueueSlot, RequestInfo, RequestInfos, RequestTable, STEP};
use crate::{Handle, Lock, MemoryRegion, Payload, ProtectionDomain, Request, Result, measure};

/// What `ibv_send_wr` and `ibv_recv_wr` have in common.
pub(crate) trait RawWorkRequest: Default {
    fn link(&mut self, segments: *mut ibv_sge, count: usize, next: *mut Self);
    fn number(&mut self, wr_id: u64);
}

macro_rules! raw_work_request {
    ($($raw:ty),*) => {$(
        impl RawWorkRequest for $raw {
            #[inline(always)]
            fn link(&mut self, segments: *mut ibv_sge, count: usize, next: *mut Self) {
                (self.sg_list, self.num_sge, self.next) = (segments, count as c_int, next);
            }

            #[inline(always)]
            fn number(&mut self, wr_id: u64) {
                self.wr_id = wr_id;
            }
        }
    )*};
}

raw_work_request!(ibv_send_wr, ibv_recv_wr);

/// A provider's function for posting to a `Q`, with a place for the work request that it refuses.
type Post<Q, L> = unsafe extern "C" fn(*mut Q, *mut L, *mut *mut L) -> c_int;

pub(super) struct WorkQueue<Q, L> {
    pub slot: QueueSlot,
    max_sge: u32,
    call: &'static str,
    post: Post<Q, L>,
    /// The driver's object, as an address.
    target: usize,
    /// What requests use that are not in the request table.
    kept: Lock<Holds>,
    pd: Arc<ProtectionDomain>,
}

impl<Q, L: RawWorkRequest> WorkQueue<Q, L> {
    /// # Safety
    /// `target` must be alive whenever this is used, and be destroyed before this is dropped.
    pub unsafe fn new(
        pd: &Arc<ProtectionDomain>,
        slot: QueueSlot,
        max_sge: u32,
        (call, post): (&'static str, Option<Post<Q, L>>),
        target: *mut Q,
    ) -> Self {
        let post = post.expect("a provider can post to a queue that it has made");
        Self { slot, max_sge, call, post, target: target as usize, kept: Lock::default(), pd: pd.clone() }
    }

    /// # Safety
    /// `wr` must describe the request for this queue, but for the memory and the number. `holds` must have the
    /// address that it points at.
    #[inline(always)]
    pub unsafe fn post_one(&self, request: &Request, wr: &mut L, mut holds: Holds) -> Result<()> {
        let mut segments = SmallVec::<[ibv_sge; 4]>::new();
        let info = self.gather(request, |segment| segments.push(segment), |_, region| holds.push(region))?;
        wr.link(segments.as_mut_ptr(), segments.len(), ptr::null_mut());
        // SAFETY: `holds` has the regions too by now, and the request its inline bytes.
        unsafe { self.submit(&mut self.pd.context.requests.lock(), wr, 1, RequestInfos::One(info), holds) }
    }

    /// The checked segment of a request that has exactly one, for posts that are not in the request table.
    ///
    /// Its region and `holds` are kept for as long as the queue lasts. Deregistering would stop the adapter, but not
    /// the provider: mlx5's copies a small message to its place only as the completion is polled.
    pub fn keep(&self, request: &Request, mut holds: Holds) -> Result<ibv_sge> {
        let mut sole = ibv_sge::default();
        self.gather(request, |segment| sole = segment, |_, region| holds.push(region))?;
        let mut kept = self.kept.lock();
        holds.retain(|hold| !kept.iter().any(|known| Arc::ptr_eq(known, hold)));
        kept.extend(holds);
        Ok(sole)
    }

    /// # Safety
    /// `first` must start a list of requests for this queue that use only what it keeps.
    #[inline]
    pub unsafe fn post_unrecorded(&self, first: *mut L) -> Result<()> {
        // SAFETY: the target is alive, and the caller vouches for the work requests.
        check(self.call, unsafe { (self.post)(self.target as *mut Q, first, &mut ptr::null_mut()) })
    }

    /// Checks a request's memory, and passes on each segment and region of it.
    #[inline(always)]
    pub fn gather(
        &self,
        request: &Request,
        mut add: impl FnMut(ibv_sge),
        mut hold: impl FnMut(&Handle<MemoryRegion>, Arc<MemoryRegion>),
    ) -> Result<RequestInfo> {
        let (opcode, mut count) = (request.opcode(), 0);
        let Ok(size) = u32::try_from(request.size) else {
            refuse!(Range, "{} bytes are too many for one request", request.size);
        };
        // To some adapters a segment of length 0 means 2 GiB, so empty ones are left out.
        let mut add = |address: usize, length: usize, lkey| {
            if length > 0 {
                count += 1;
                add(ibv_sge { addr: address as u64, length: length as u32, lkey });
            }
        };
        match &request.payload {
            Payload::Bytes(bytes) => add(bytes.as_ptr() as usize, bytes.len(), 0),
            Payload::Slices(slices) => {
                for slice in slices {
                    let region = slice.region().get()?;
                    if !Arc::ptr_eq(&region.pd, &self.pd) {
                        refuse!(Argument, "the memory region belongs to another protection domain");
                    }
                    if !region.is_writable && !opcode.is_outbound() {
                        refuse!(Argument, "a {} needs a memory region with :local_write access", opcode.name());
                    }
                    if request.options.inline && !region.is_on_host() {
                        refuse!(Argument, "only the host's memory can be sent inline");
                    }
                    add(slice.address(), slice.size(), region.lkey);
                    hold(slice.region(), region);
                }
            }
        }
        if count > self.max_sge {
            refuse!(Argument, "a request has {count} slices, but its queue was made for {} (max_sge)", self.max_sge);
        }
        Ok(RequestInfo { id: request.options.id, size, opcode })
    }

    /// # Safety
    /// `first` must start an array of `len` requests for this queue, linked in order. `holds` must have their regions and
    /// addresses.
    #[inline(always)]
    pub unsafe fn submit(
        &self,
        requests: &mut RequestTable,
        first: *mut L,
        len: usize,
        infos: RequestInfos,
        holds: Holds,
    ) -> Result<()> {
        let wr_id = self.slot.reserve(requests, len)?;
        let _span = probe::is_on().then(|| measure::posts(&self.pd.context, self.call, wr_id, infos.as_slice()));
        let mut refused = ptr::null_mut();
        // SAFETY: the target is alive, and the request table is about to take `holds` over. The work requests, their segments and
        // inline bytes are copied before the call returns.
        let outcome = check(self.call, unsafe {
            (0..len).for_each(|index| (*first.add(index)).number(wr_id.wrapping_add(index as u64 * STEP)));
            (self.post)(self.target as *mut Q, first, &mut refused)
        });
        // Where a driver fails without saying at which work request, all stay held.
        let failed_at = outcome.is_err().then(|| (0..len).find(|&index| first.wrapping_add(index) == refused));
        self.slot.enter(requests, infos, failed_at.flatten().unwrap_or(len), holds);
        outcome
    }
}
