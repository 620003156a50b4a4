//! Requests that have been checked and linked once, for one queue.

use std::ptr;
use std::sync::Arc;

use ibverbs_sys::ibv_sge;

use super::work_queue::{RawWorkRequest, WorkQueue};
use crate::request_table::{Holds, RequestInfo, RequestInfos, RequestTable};
use crate::{AddressHandle, Handle, MemoryRegion, Payload, Request, Result};

/// It holds handles only, so that closing them counts.
pub(super) struct Chain<L> {
    /// They point at each other, so they are reached through `as_mut_ptr` alone.
    wrs: Vec<L>,
    _segments: Vec<ibv_sge>,
    _inline: Vec<Arc<[u8]>>,
    infos: Arc<[RequestInfo]>,
    regions: Vec<Handle<MemoryRegion>>,
    addresses: Vec<Handle<AddressHandle>>,
}

// SAFETY: the work requests point at the chain's own allocations, and at what its handles give to any thread.
unsafe impl<L: RawWorkRequest> Send for Chain<L> {}

impl<L: RawWorkRequest> Chain<L> {
    /// `describe` fills in all of a work request but the memory and the number, and gives the address that it points at.
    pub fn new<'a, Q>(
        queue: &WorkQueue<Q, L>,
        requests: impl Iterator<Item = &'a Request>,
        describe: impl Fn(&Request, &mut L) -> Result<Option<Handle<AddressHandle>>>,
    ) -> Result<Self> {
        let (mut wrs, mut segments, mut inline, mut infos) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut regions, mut addresses, mut starts) = (Vec::new(), Vec::new(), vec![0]);
        for request in requests {
            let mut wr = L::default();
            addresses.extend(describe(request, &mut wr)?);
            let add = |segment| segments.push(segment);
            infos.push(queue.gather(request, add, |handle, _| regions.push(handle.clone()))?);
            if let Payload::Bytes(bytes) = &request.payload {
                inline.push(bytes.clone());
            }
            wrs.push(wr);
            starts.push(segments.len());
        }
        let (first, count) = (wrs.as_mut_ptr(), wrs.len());
        for index in 0..count {
            let next = if index + 1 < count { first.wrapping_add(index + 1) } else { ptr::null_mut() };
            let own = segments.as_mut_ptr().wrapping_add(starts[index]);
            // SAFETY: there are `count` work requests.
            unsafe { &mut *first.add(index) }.link(own, starts[index + 1] - starts[index], next);
        }
        let (regions, addresses) = (Handle::distinct(regions), Handle::distinct(addresses));
        Ok(Self { wrs, _segments: segments, _inline: inline, infos: infos.into(), regions, addresses })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.wrs.len()
    }

    /// What one posting must keep alive. Fails if any of that has been closed.
    #[inline(always)]
    pub fn holds(&self) -> Result<Holds> {
        let mut holds = Holds::new();
        for region in &self.regions {
            holds.push(region.get()?);
        }
        for address in &self.addresses {
            holds.push(address.get()?);
        }
        Ok(holds)
    }

    /// # Safety
    /// The chain must have been made and described for this queue, and `holds` be the chain's.
    #[inline(always)]
    pub unsafe fn post<Q>(&mut self, queue: &WorkQueue<Q, L>, requests: &mut RequestTable, holds: Holds) -> Result<()> {
        match self.len() {
            0 => Ok(()),
            // SAFETY: the work requests are linked in order, and the chain has their inline bytes.
            len => unsafe {
                queue.submit(requests, self.wrs.as_mut_ptr(), len, RequestInfos::Many(self.infos.clone()), holds)
            },
        }
    }
}
