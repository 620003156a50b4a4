//! A group of ranks, and whether they are still in step.

use crate::abi::{Handle, UNDEFINED};
use crate::agreement::BallotBox;
use crate::{Error, Interpreter, Library, Result};
use clverbs_system::lock;
use clverbs_trace::probe;
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, RwLock, RwLockReadGuard};

/// The collectives that have begun and not ended, and the transfers that never will. With any, MPI cannot be finalised.
pub(crate) static UNFINISHED: AtomicUsize = AtomicUsize::new(0);

pub struct Communicator {
    pub(crate) library: &'static Library,
    pub rank: usize,
    pub size: usize,
    /// The rank in the world of each of its own.
    pub members: Vec<u32>,
    /// What recordings know it as.
    pub(crate) identity: probe::mpi::Communicator,
    /// None once it is closed. Every operation holds this, so it is not closed under one.
    handle: RwLock<Option<Handle>>,
    /// Empty before the first agreement, and while a request has it.
    pub(crate) ballot_box: Mutex<Option<Box<BallotBox>>>,
    /// How many messages this rank has sent to itself. They do not pass through MPI, so a probe watches this.
    pub own_messages: AtomicUsize,
    is_in_collective: AtomicBool,
    is_broken: AtomicBool,
}

/// A communicator's handle, which stays valid for as long as this lives.
pub(crate) struct Open<'a> {
    pub handle: Handle,
    _guard: RwLockReadGuard<'a, Option<Handle>>,
}

impl Communicator {
    /// A part of `parent`, whose ranks must all be about to call this: it cannot be interrupted.
    ///
    /// # Safety
    /// MPI is started, and `parent` is one of its communicators.
    pub(crate) unsafe fn split_off(
        library: &'static Library,
        parent: Handle,
        color: Option<c_int>,
        key: c_int,
    ) -> Result<Option<Self>> {
        let (mut handle, mut rank, mut size) = (0, 0, 0);
        // SAFETY: the caller vouches for the parent, and with a color the new handle is a communicator.
        unsafe {
            call!(library, Comm_split(parent, color.unwrap_or(UNDEFINED), key, &raw mut handle))?;
            if color.is_none() {
                return Ok(None);
            }
            call!(library, Comm_set_errhandler(handle, library.abi.errors_return))?;
            call!(library, Comm_rank(handle, &raw mut rank))?;
            call!(library, Comm_size(handle, &raw mut size))?;
        }
        Ok(Some(Self {
            library,
            rank: rank as usize,
            size: size as usize,
            members: (0..size as u32).collect(),
            identity: probe::mpi::Communicator::world(size as u32),
            handle: RwLock::new(Some(handle)),
            ballot_box: Mutex::default(),
            own_messages: AtomicUsize::new(0),
            is_in_collective: AtomicBool::new(false),
            is_broken: AtomicBool::new(false),
        }))
    }

    /// The communicator of the ranks that give this color, in the order of their keys. It is a collective's body.
    pub fn split(&self, vm: &dyn Interpreter, color: Option<c_int>, key: c_int) -> Result<Option<Self>> {
        let (open, mut part) = (self.open()?, Ok(None));
        let (_call, split) = (self.record_split(), self.identity.next_split());
        // SAFETY: the handle is open.
        vm.without_lock(&mut || part = unsafe { Self::split_off(self.library, open.handle, color, key) })?;
        let Some(mut part) = part? else { return Ok(None) };
        let members = part.allgather_bytes(vm, self.members[self.rank].to_ne_bytes().into())?;
        part.members = members.chunks(4).map(|bytes| u32::from_ne_bytes(bytes.try_into().expect("four"))).collect();
        part.identity = split.of(part.members.clone());
        Ok(Some(part))
    }

    pub fn close(&self) -> Result<()> {
        let mut handle = self.handle.try_write().map_err(|_| Error::Busy)?;
        let Some(mut handle) = handle.take().filter(|_| !self.library.owner.has_forked()) else { return Ok(()) };
        if let Some(mut request) = lock(&self.ballot_box).take().and_then(|ballots| ballots.persistent) {
            // SAFETY: it is not active, since its box was here.
            unsafe { call!(self.library, Request_free(&raw mut request)) }?;
        }
        // SAFETY: no later call has the handle, and MPI keeps the communicator for the requests that remain.
        unsafe { call!(self.library, Comm_free(&raw mut handle)) }
    }

    /// Notes that a transfer will not be finished. What is left of it could be taken for a later one, so all are refused.
    pub fn abandon(&self) {
        self.is_broken.store(true, Relaxed);
        UNFINISHED.fetch_add(1, Relaxed);
    }

    #[inline]
    pub(crate) fn open(&self) -> Result<Open<'_>> {
        if self.library.owner.has_forked() {
            return Err(Error::Forked);
        }
        if self.is_broken.load(Relaxed) {
            return Err(Error::Broken);
        }
        let guard = self.handle.try_read().map_err(|_| Error::Closed)?;
        Ok(Open { handle: guard.ok_or(Error::Closed)?, _guard: guard })
    }

    /// The ranks could not agree on an order for two collectives at once.
    #[inline]
    pub(crate) fn enter_collective(&self) -> Result<()> {
        if self.is_in_collective.swap(true, Relaxed) {
            return Err(Error::Busy);
        }
        UNFINISHED.fetch_add(1, Relaxed);
        Ok(())
    }

    /// Without this, every later collective is refused.
    #[inline]
    pub fn leave_collective(&self) {
        if self.is_in_collective.swap(false, Relaxed) {
            UNFINISHED.fetch_sub(1, Relaxed);
        }
    }

    /// MPI takes some negative ranks for wildcards, and need not check the others.
    #[inline]
    pub(crate) fn checked(&self, rank: usize) -> Result<c_int> {
        let refusal = || Error::Argument(format!("there is no rank {rank} among {}", self.size));
        (rank < self.size).then_some(rank as c_int).ok_or_else(refusal)
    }
}
