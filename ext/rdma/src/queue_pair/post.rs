//! Posting to a queue pair.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use ibverbs_sys::{ibv_recv_wr, ibv_send_wr};

use super::{MAY_RECEIVE, MAY_SEND, QueuePair, Transport};
use crate::error::refuse;
use crate::request_table::Holds;
use crate::{AddressHandle, Error, Handle, Opcode, Request, Result};

type Address = (Handle<AddressHandle>, Arc<AddressHandle>);

impl QueuePair {
    #[inline]
    pub fn post(&self, request: &Request) -> Result<()> {
        let mut holds = Holds::new();
        if request.opcode() == Opcode::Recv {
            self.check_receive()?;
            // SAFETY: a receive has nothing but its memory and its number.
            return unsafe { self.receives.post_one(request, &mut ibv_recv_wr::default(), holds) };
        }
        let mut wr = ibv_send_wr::default();
        if let Some((_, address)) = self.describe_send(request, &mut wr)? {
            holds.push(address);
        }
        self.check_stage(MAY_SEND)?;
        // SAFETY: the work request has been described for this queue pair, and its address is held.
        unsafe { self.sends.post_one(request, &mut wr, holds) }
    }

    #[inline]
    pub(super) fn check_stage(&self, needed: u8) -> Result<()> {
        match self.stage.load(Relaxed) < needed {
            true => Err(Error::NotReady(if needed == MAY_SEND { "send" } else { "receive" })),
            false => Ok(()),
        }
    }

    #[inline]
    pub(super) fn check_receive(&self) -> Result<()> {
        if self.queues.shared.is_some() {
            refuse!(Argument, "this queue pair receives through its shared receive queue: post there");
        }
        self.check_stage(MAY_RECEIVE)
    }

    /// Fills in all of a work request but its memory and its number. Gives a datagram's address, which the work request points at.
    #[inline]
    pub(super) fn describe_send(&self, request: &Request, wr: &mut ibv_send_wr) -> Result<Option<Address>> {
        self.check_send(request)?;
        request.describe(wr);
        if self.transport != Transport::Ud {
            return Ok(None);
        }
        let (handle, address) = self.address_of(request)?;
        wr.wr.ud.ah = address.raw.as_ptr();
        (wr.wr.ud.remote_qpn, wr.wr.ud.remote_qkey) = (address.qp_num, address.qkey);
        Ok(Some((handle, address)))
    }

    #[inline]
    fn check_send(&self, request: &Request) -> Result<()> {
        let (opcode, size) = (request.opcode(), request.size);
        match self.transport {
            Transport::Uc if !opcode.is_outbound() => refuse!(Argument, "a {} needs an RC queue pair", opcode.name()),
            Transport::Ud if opcode != Opcode::Send => refuse!(Argument, "a UD queue pair cannot {}", opcode.name()),
            Transport::Rc | Transport::Uc if request.options.to.is_some() => {
                refuse!(Argument, "only a UD queue pair sends to an address handle")
            }
            _ => {}
        }
        if matches!(opcode, Opcode::FetchAdd | Opcode::CompareSwap) && !self.features.has_atomics {
            return Err(Error::Unsupported("atomic operations"));
        }
        if size > self.features.max_message as usize {
            refuse!(
                Range,
                "{size} bytes exceed this queue pair's largest message, of {} bytes",
                self.features.max_message
            );
        }
        let limit = self.capabilities.max_inline_data;
        if request.options.inline && size > limit as usize {
            refuse!(Range, "{size} bytes exceed max_inline_data, which is {limit}: send them from a memory region");
        }
        Ok(())
    }

    fn address_of(&self, request: &Request) -> Result<Address> {
        let Some(handle) = request.options.to.clone().or_else(|| self.destination.lock().clone()) else {
            refuse!(Argument, "a datagram needs an address: connect the queue pair, or give to: an address handle");
        };
        let address = handle.get()?;
        if !Arc::ptr_eq(&address.pd, &self.pd) {
            refuse!(Argument, "the address handle belongs to another protection domain");
        }
        Ok((handle, address))
    }
}
