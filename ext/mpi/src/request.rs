//! Operations that MPI has begun, and waiting for them.

use crate::abi::{Handle, Status};
use crate::{Communicator, Result};
use std::mem::ManuallyDrop;
use std::time::{Duration, Instant};

/// About 20 µs. A short wait is over sooner than the interpreter's lock could be given up and taken again.
const POLLS_WITH_LOCK: usize = 256;
/// How long the interpreter goes without a chance to interrupt.
const SLICE: Duration = Duration::from_millis(20);
/// MPI moves nothing unless it is polled. But a rank that has waited so long is idle, and leaves its core to others.
const IDLE_AFTER: Duration = Duration::from_millis(100);
const IDLE_PAUSE: Duration = Duration::from_micros(50);

/// What the core needs of its caller.
pub trait Interpreter {
    /// Runs `work` while the caller's other threads go on. An interrupt, before or after it, is `Error::Interrupted`.
    fn without_lock(&self, work: &mut dyn FnMut()) -> Result<()>;
}

/// For when there is no interpreter any more.
pub(crate) struct NoInterpreter;

impl Interpreter for NoInterpreter {
    fn without_lock(&self, work: &mut dyn FnMut()) -> Result<()> {
        work();
        Ok(())
    }
}

/// Asks until the answer is yes.
#[inline]
pub(crate) fn poll(vm: &dyn Interpreter, mut is_done: impl FnMut() -> Result<bool>) -> Result<()> {
    for _ in 0..POLLS_WITH_LOCK {
        if is_done()? {
            return Ok(());
        }
    }
    poll_without_lock(vm, &mut is_done)
}

fn poll_without_lock(vm: &dyn Interpreter, is_done: &mut dyn FnMut() -> Result<bool>) -> Result<()> {
    let (began, mut answer) = (Instant::now(), Ok(false));
    while matches!(answer, Ok(false)) {
        vm.without_lock(&mut || {
            let slice = Instant::now();
            let is_idle = slice - began > IDLE_AFTER;
            answer = is_done();
            while matches!(answer, Ok(false)) && slice.elapsed() < SLICE {
                if is_idle {
                    std::thread::sleep(IDLE_PAUSE)
                } else {
                    std::thread::yield_now()
                }
                answer = is_done();
            }
        })?;
    }
    answer.map(drop)
}

/// An operation, with the memory that it uses. If it is dropped before its end, MPI keeps that memory for ever.
pub(crate) struct Request<'a, T> {
    communicator: &'a Communicator,
    handle: Handle,
    held: ManuallyDrop<Option<T>>,
    is_done: bool,
    status: Status,
}

impl<'a, T> Request<'a, T> {
    /// `begin` is given the place for the handle. What `held` lends to MPI must not move when `held` does.
    #[inline]
    pub fn begin(
        communicator: &'a Communicator,
        held: T,
        begin: impl FnOnce(&T, *mut Handle) -> Result<()>,
    ) -> Result<Self> {
        let mut handle = 0;
        begin(&held, &raw mut handle)?;
        Ok(Self {
            communicator,
            handle,
            held: ManuallyDrop::new(Some(held)),
            is_done: false,
            status: Status::default(),
        })
    }

    /// Gives the memory back.
    #[inline]
    pub fn wait(mut self, vm: &dyn Interpreter) -> Result<T> {
        poll(vm, || self.test())?;
        Ok(self.held.take().expect("only this takes it"))
    }

    /// For a receive: waits only for as long as the interpreter's lock may be kept, and then takes it back from MPI.
    /// Gives the memory and the status if a message came.
    #[inline]
    pub fn wait_briefly(mut self) -> Result<Option<(T, Status)>> {
        let (library, mut is_cancelled) = (self.communicator.library, 0);
        for _ in 0..POLLS_WITH_LOCK {
            if self.test()? {
                break;
            }
        }
        if !self.is_done {
            // SAFETY: the request is active, and MPI ends the wait for a cancelled one with no other rank's help.
            unsafe {
                call!(library, Cancel(&raw mut self.handle))?;
                call!(library, Wait(&raw mut self.handle, &raw mut self.status))?;
                self.is_done = true;
                call!(library, Test_cancelled(&raw const self.status, &raw mut is_cancelled))?;
            }
        }
        Ok(self.held.take().filter(|_| is_cancelled == 0).map(|held| (held, std::mem::take(&mut self.status))))
    }

    #[inline]
    fn test(&mut self) -> Result<bool> {
        let mut flag = 0;
        // SAFETY: the request is active, since nothing asks again after its end.
        unsafe { call!(self.communicator.library, Test(&raw mut self.handle, &raw mut flag, &raw mut self.status)) }?;
        self.is_done = flag != 0;
        Ok(self.is_done)
    }
}

impl<T> Drop for Request<'_, T> {
    #[inline]
    fn drop(&mut self) {
        if self.is_done { drop(self.held.take()) } else { self.communicator.abandon() }
    }
}
