//! Point-to-point messages. Each has a short *head*, which may announce pieces that follow under another tag.

use crate::abi::Status;
use crate::request::{Request, poll};
use crate::{Communicator, Error, Interpreter, Memory, Result};
use clverbs_trace::probe::mpi::{self as probe, Activity};
use std::ffi::c_int;
use std::sync::atomic::Ordering::Relaxed;

/// Every MPI sends so little without waiting for the receiver.
pub const LONGEST_HEAD: usize = 1024;

/// The other rank and the tag. No MPI has fewer tags than these.
#[derive(Clone, Copy)]
pub struct Envelope {
    pub peer: usize,
    pub tag: u16,
}

impl Communicator {
    #[inline]
    pub fn send_head(&self, vm: &dyn Interpreter, head: Vec<u8>, to: Envelope) -> Result<()> {
        let (open, peer, byte) = (self.open()?, self.checked(to.peer)?, self.library.abi.byte);
        if head.len() > LONGEST_HEAD {
            return Err(Error::Argument(format!("a head has at most {LONGEST_HEAD} bytes")));
        }
        let call = probe::call("MPI_Send", Activity::Transferring);
        call.sending(&self.identity, peer as u32, to.tag.into(), head.len() as u64);
        // SAFETY: the request holds the bytes.
        let begin = |head: &Vec<u8>, request| unsafe {
            let (start, len) = (head.as_ptr().cast(), head.len() as c_int);
            call!(self.library, Isend(start, len, byte, peer, to.tag.into(), open.handle, request))
        };
        Request::begin(self, head, begin)?.wait(vm).map(drop)
    }

    /// No receive is posted while the interpreter can interrupt, so that loses no message. A long wait only probes.
    #[inline]
    pub fn receive_head<T>(&self, vm: &dyn Interpreter, from: Envelope, read: impl FnOnce(&[u8]) -> T) -> Result<T> {
        let (open, peer, byte) = (self.open()?, self.checked(from.peer)?, self.library.abi.byte);
        let call = probe::call("MPI_Recv", Activity::Waiting);
        let (mut head, status) = loop {
            let mut room = Vec::<u8>::with_capacity(LONGEST_HEAD);
            let (start, len) = (room.as_mut_ptr().cast(), LONGEST_HEAD as c_int);
            // SAFETY: the request holds the room.
            let begin = |_: &_, request| unsafe {
                call!(self.library, Irecv(start, len, byte, peer, from.tag.into(), open.handle, request))
            };
            match Request::begin(self, room, begin)?.wait_briefly()? {
                Some(received) => break received,
                None => poll(vm, || Ok(self.look(open.handle, peer, from.tag)?.is_some()))?,
            }
        };
        let mut len = 0;
        // SAFETY: MPI has written so many bytes, which are no more than the room.
        unsafe {
            call!(self.library, Get_count(&raw const status, byte, &raw mut len))?;
            head.set_len(len as usize);
        }
        call.received(&self.identity, peer as u32, from.tag.into(), len as u64);
        Ok(read(&head))
    }

    /// Waits for a message with this tag from any rank, and gives that rank. Gives none once `own_messages` is no
    /// longer what the caller has `seen`.
    pub fn probe(&self, vm: &dyn Interpreter, tag: u16, seen: usize) -> Result<Option<usize>> {
        let (open, mut found) = (self.open()?, None);
        let _call = probe::call("MPI_Probe", Activity::Waiting);
        poll(vm, || {
            found = self.look(open.handle, self.library.abi.any_source, tag)?;
            Ok(found.is_some() || self.own_messages.load(Relaxed) != seen)
        })?;
        Ok(found)
    }

    /// Sends one piece while it receives another, so that a ring of ranks cannot deadlock.
    pub fn exchange(
        &self,
        vm: &dyn Interpreter,
        sent: Option<(Memory, Envelope)>,
        received: Option<(Memory, Envelope)>,
    ) -> Result<()> {
        let (library, open, byte) = (self.library, self.open()?, self.library.abi.byte);
        let function = match (&sent, &received) {
            (Some(_), Some(_)) => "MPI_Sendrecv",
            (Some(_), None) => "MPI_Send",
            (None, _) => "MPI_Recv",
        };
        let call = probe::call(function, Activity::Transferring);
        let expected = received.as_ref().map(|(memory, from)| (memory.len(), *from));
        let receiving = received.map(|(memory, Envelope { peer, tag })| {
            let (start, len, peer) = (memory.target(memory.len())?, memory.len(), self.checked(peer)?);
            // SAFETY: the request holds the memory.
            Request::begin(self, memory, |_, made| unsafe {
                call!(library, Irecv(start, len, byte, peer, tag.into(), open.handle, made))
            })
        });
        let sending = sent.map(|(memory, Envelope { peer, tag })| {
            let (start, len, peer) = (memory.source(), memory.len(), self.checked(peer)?);
            call.sending(&self.identity, peer as u32, tag.into(), len as u64);
            // SAFETY: the request holds the memory.
            Request::begin(self, memory, |_, made| unsafe {
                call!(library, Isend(start, len, byte, peer, tag.into(), open.handle, made))
            })
        });
        [receiving.transpose()?, sending.transpose()?]
            .into_iter()
            .flatten()
            .try_for_each(|one| one.wait(vm).map(drop))?;
        if let Some((len, from)) = expected {
            call.received(&self.identity, from.peer as u32, from.tag.into(), len as u64);
        }
        Ok(())
    }

    /// The source of a message that is there to be received.
    #[inline]
    fn look(&self, handle: usize, source: c_int, tag: u16) -> Result<Option<usize>> {
        let (mut is_there, mut status) = (0, Status::default());
        // SAFETY: the callers hold the handle open.
        unsafe { call!(self.library, Iprobe(source, tag.into(), handle, &raw mut is_there, &raw mut status)) }?;
        Ok((is_there != 0).then(|| self.library.abi.source(&status) as usize))
    }
}
