//! A send queue or a receive queue: how requests become the linked list that a driver takes.

use std::ffi::c_int;
use std::ptr;
use std::sync::Arc;

use clverbs_trace::probe;
use ibverbs_sys::{ibv_recv_wr, ibv_send_wr, ibv_sge};
use smallvec::SmallVec;

use crate::error::{check, refuse};
use crate::ledger::{Account, Holds, Ledger, Note, Notes, STEP};
use crate::{AddressHandle, Handle, MemoryRegion, Payload, ProtectionDomain, Request, Result, measure};

/// What `ibv_send_wr` and `ibv_recv_wr` have in common.
pub(crate) trait Link: Default {
    fn tie(&mut self, segments: *mut ibv_sge, count: usize, next: *mut Self);
    fn number(&mut self, wr_id: u64);
}

macro_rules! link {
    ($($raw:ty),*) => {$(
        impl Link for $raw {
            #[inline(always)]
            fn tie(&mut self, segments: *mut ibv_sge, count: usize, next: *mut Self) {
                (self.sg_list, self.num_sge, self.next) = (segments, count as c_int, next);
            }

            #[inline(always)]
            fn number(&mut self, wr_id: u64) {
                self.wr_id = wr_id;
            }
        }
    )*};
}

link!(ibv_send_wr, ibv_recv_wr);

/// A provider's function for posting to a `Q`, with a place for the link that it refuses.
type Post<Q, L> = unsafe extern "C" fn(*mut Q, *mut L, *mut *mut L) -> c_int;

pub(super) struct WorkQueue<Q, L> {
    pub account: Account,
    max_sge: u32,
    call: &'static str,
    post: Post<Q, L>,
    /// The driver's object, as an address.
    target: usize,
    pd: Arc<ProtectionDomain>,
}

/// Requests that have been checked and linked once, for one queue. It holds handles only, so that closing them counts.
pub(super) struct Chain<L> {
    links: Vec<L>,
    _segments: Vec<ibv_sge>,
    _inline: Vec<Arc<[u8]>>,
    notes: Arc<[Note]>,
    regions: Vec<Handle<MemoryRegion>>,
    addresses: Vec<Handle<AddressHandle>>,
}

// SAFETY: the links point into the chain itself, or at what its handles hold while it is posted.
unsafe impl<L> Send for Chain<L> {}

impl<Q, L: Link> WorkQueue<Q, L> {
    /// # Safety
    /// `target` must be alive whenever this is used.
    pub unsafe fn new(
        pd: &Arc<ProtectionDomain>,
        account: Account,
        max_sge: u32,
        (call, post): (&'static str, Option<Post<Q, L>>),
        target: *mut Q,
    ) -> Self {
        let post = post.expect("a provider can post to a queue that it has made");
        Self { account, max_sge, call, post, target: target as usize, pd: pd.clone() }
    }

    /// `link` has all but the memory and the number. `holds` has what it points at.
    #[inline(always)]
    pub fn post_one(&self, request: &Request, link: &mut L, mut holds: Holds) -> Result<()> {
        let mut segments = SmallVec::<[ibv_sge; 4]>::new();
        let note = self.gather(request, |segment| segments.push(segment), |_, region| holds.push(region))?;
        link.tie(segments.as_mut_ptr(), segments.len(), ptr::null_mut());
        self.submit(&mut self.pd.context.ledger.lock(), std::slice::from_mut(link), Notes::One(note), holds)
    }

    /// `describe` fills in all of a link but the memory and the number, and gives the address that it points at.
    pub fn chain<'a>(
        &self,
        requests: impl Iterator<Item = &'a Request>,
        describe: impl Fn(&Request, &mut L) -> Result<Option<Handle<AddressHandle>>>,
    ) -> Result<Chain<L>> {
        let (mut links, mut segments, mut inline, mut notes) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut regions, mut addresses, mut starts) = (Vec::new(), Vec::new(), vec![0]);
        for request in requests {
            let mut link = L::default();
            addresses.extend(describe(request, &mut link)?);
            notes.push(self.gather(
                request,
                |segment| segments.push(segment),
                |handle, _| regions.push(handle.clone()),
            )?);
            if let Payload::Bytes(bytes) = &request.payload {
                inline.push(bytes.clone());
            }
            links.push(link);
            starts.push(segments.len());
        }
        let (first, count) = (links.as_mut_ptr(), links.len());
        for index in 0..count {
            let next = if index + 1 < count { first.wrapping_add(index + 1) } else { ptr::null_mut() };
            let own = segments.as_mut_ptr().wrapping_add(starts[index]);
            links[index].tie(own, starts[index + 1] - starts[index], next);
        }
        let (regions, addresses) = (Handle::distinct(regions), Handle::distinct(addresses));
        Ok(Chain { links, _segments: segments, _inline: inline, notes: notes.into(), regions, addresses })
    }

    /// The chain must be this queue's, and `holds` the chain's.
    #[inline(always)]
    pub fn post_chain(&self, ledger: &mut Ledger, chain: &mut Chain<L>, holds: Holds) -> Result<()> {
        match chain.len() {
            0 => Ok(()),
            _ => self.submit(ledger, &mut chain.links, Notes::Many(chain.notes.clone()), holds),
        }
    }

    /// The checked segment of a request that has exactly one.
    pub fn sole_segment(&self, request: &Request, holds: &mut Holds) -> Result<ibv_sge> {
        let mut sole = ibv_sge::default();
        self.gather(request, |segment| sole = segment, |_, region| holds.push(region)).map(|_| sole)
    }

    /// For a `Repeater`, whose links are sound and which holds their memory.
    #[inline]
    pub fn post_unrecorded(&self, first: *mut L) -> c_int {
        // SAFETY: the target is alive, and the caller vouches for the links.
        unsafe { (self.post)(self.target as *mut Q, first, &mut ptr::null_mut()) }
    }

    /// Checks a request's memory, and passes on each segment and region of it.
    #[inline(always)]
    fn gather(
        &self,
        request: &Request,
        mut add: impl FnMut(ibv_sge),
        mut hold: impl FnMut(&Handle<MemoryRegion>, Arc<MemoryRegion>),
    ) -> Result<Note> {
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
                    add(slice.address(), slice.size(), region.lkey);
                    hold(slice.region(), region);
                }
            }
        }
        if count > self.max_sge {
            refuse!(Argument, "a request has {count} slices, but its queue was made for {} (max_sge)", self.max_sge);
        }
        Ok(Note { id: request.options.id, size, opcode })
    }

    #[inline(always)]
    fn submit(&self, ledger: &mut Ledger, links: &mut [L], notes: Notes, holds: Holds) -> Result<()> {
        let mut wr_id = self.account.reserve(ledger, links.len())?;
        let _span = probe::is_on().then(|| measure::posts(&self.pd.context, self.call, wr_id, notes.as_slice()));
        for link in &mut *links {
            link.number(wr_id);
            wr_id = wr_id.wrapping_add(STEP);
        }
        let (first, mut refused) = (links.as_mut_ptr(), ptr::null_mut());
        // SAFETY: the target is alive, and the ledger is about to take over what keeps the links' memory and addresses
        // so. Inline bytes are copied before the call returns.
        let outcome = check(self.call, unsafe { (self.post)(self.target as *mut Q, first, &mut refused) });
        // Where a driver fails without saying at which link, all stay held.
        let failed_at = outcome.is_err().then(|| (0..links.len()).find(|&index| first.wrapping_add(index) == refused));
        self.account.enter(ledger, notes, failed_at.flatten().unwrap_or(links.len()), holds);
        outcome
    }
}

impl<L> Chain<L> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.links.len()
    }

    /// What one posting of the chain must keep alive. Fails if any of that has been closed.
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
}
