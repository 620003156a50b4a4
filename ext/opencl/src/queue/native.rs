//! Native kernels: a function of the script's, run in its turn on a queue.

use super::{Command, Queue, WaitOptions, enqueue};
use crate::driver::{self, Raw};
use crate::error::check_range;
use crate::info::Answer;
use crate::resource::{Holds, Provenance};
use crate::{Error, Event, HostMemory, Interpreter, Memory, Object, Resource, Result, lock};
use cl3::ext::{CL_COMMAND_NATIVE_KERNEL, CL_DEVICE_EXECUTION_CAPABILITIES, CL_EXEC_NATIVE_KERNEL};
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

/// The driver's copy of the arguments starts with the address of the [`Task`]; the script's follow at this offset.
const HEADER: usize = 16;
const LOOK_FOR_EXIT: Duration = Duration::from_millis(50);

/// One run of a native kernel. The driver's thread waits until this is dropped, after which its memory is out of reach.
pub struct NativeKernelCall {
    pub arguments: HostMemory,
    pub buffers: Vec<HostMemory>,
    state: Arc<CallState>,
}

#[derive(Default)]
struct CallState {
    is_over: Mutex<bool>,
    ended: Condvar,
}

impl Resource for CallState {
    fn check_usable(&self) -> Result<()> {
        if *lock(&self.is_over) { Err(Error::Released("the native kernel has returned".into())) } else { Ok(()) }
    }

    fn provenance(&self) -> Provenance<'_> {
        Provenance::Borrowed
    }
}

impl Drop for NativeKernelCall {
    fn drop(&mut self) {
        *lock(&self.state.is_over) = true;
        self.state.ended.notify_all();
    }
}

/// Held by the command, so it is there whenever the driver runs it and is freed even if that never happens.
struct Task {
    hand_over: Box<dyn Fn(NativeKernelCall) + Send + Sync>,
    size: usize,
    /// Where each buffer's address will be among the arguments, and its range from that address.
    buffers: Vec<(usize, Range<usize>)>,
}

impl Resource for Task {}

impl Queue {
    /// Each of `buffers` has its address put into `arguments` at the offset given with it. `hand_over` is called on a
    /// thread of the driver's, and must pass the call on to one of the script's.
    pub fn run_native(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        (arguments, buffers): (&[u8], &[(Arc<Memory>, usize)]),
        hand_over: Box<dyn Fn(NativeKernelCall) + Send + Sync>,
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        if self.device.query(CL_DEVICE_EXECUTION_CAPABILITIES)?.number() & CL_EXEC_NATIVE_KERNEL == 0 {
            return Err(Error::Unsupported("this device cannot run native kernels".into()));
        }
        let mut next_free = 0;
        for (buffer, offset) in buffers {
            buffer.check_range(&self.context, 0, 0)?;
            check_range("the arguments", *offset, size_of::<Raw>(), arguments.len())?;
            crate::error::ensure!(
                *offset >= next_free,
                CL_INVALID_VALUE,
                "two buffers have their places at offset {offset}"
            );
            next_free = offset + size_of::<Raw>();
        }
        let range = |buffer| self.outermost(buffer, 0).1..self.outermost(buffer, buffer.size()).1;
        let places = buffers.iter().map(|(buffer, offset)| (*offset, range(buffer))).collect();
        let task = Arc::new(Task { hand_over, size: arguments.len(), buffers: places });
        let mut block = [&(Arc::as_ptr(&task).expose_provenance() as u128).to_ne_bytes(), arguments].concat();
        let handles: Vec<Raw> = buffers.iter().map(|(buffer, _)| self.outermost(buffer, 0).0.handle.raw()).collect();
        for (handle, (_, offset)) in handles.iter().zip(buffers) {
            block[HEADER + offset..][..size_of::<Raw>()].copy_from_slice(&handle.addr().to_ne_bytes());
        }
        let (start, size) = (block.as_mut_ptr(), block.len());
        let places: Vec<_> =
            buffers.iter().map(|(_, offset)| start.wrapping_add(HEADER + offset).cast_const().cast()).collect();
        let mut holds: Holds = buffers.iter().map(|(buffer, _)| buffer.clone() as Arc<dyn Resource>).collect();
        holds.push(task);

        self.admit(vm, order.after)?;
        // A driver may run it inside either call, and the script's thread then needs the interpreter's lock.
        let event = vm.unlocked(|| {
            self.submit(Command::new(CL_COMMAND_NATIVE_KERNEL, holds), order.after, |args| {
                let (count, handles, places) = (handles.len() as u32, driver::first(&handles), driver::first(&places));
                // SAFETY: the driver copies the block, and each place is inside it.
                unsafe {
                    enqueue!(args, clEnqueueNativeKernel(Some(call_script), start.cast(), size, count, handles, places))
                }
            })
        })?;
        self.flush(vm).map(|()| event)
    }
}

unsafe extern "C" fn call_script(block: Raw) {
    let state = Arc::new(CallState::default());
    // SAFETY: `block` is the driver's copy of the one made above, with each buffer's address in its place. All of it
    // stays until this function returns, which is only after the call has ended.
    unsafe {
        let task = &*std::ptr::with_exposed_provenance::<Task>(block.cast::<u128>().read_unaligned() as usize);
        let start = block.cast::<u8>().add(HEADER);
        let buffer = |(offset, range): &(usize, Range<usize>)| {
            let place = start.add(*offset).cast::<*mut u8>();
            place.write_unaligned(place.read_unaligned().add(range.start));
            HostMemory::new(place.read_unaligned(), range.len(), true, state.clone())
        };
        let buffers = task.buffers.iter().map(buffer).collect();
        (task.hand_over)(NativeKernelCall {
            arguments: HostMemory::new(start, task.size, true, state.clone()),
            buffers,
            state: state.clone(),
        });
    }
    // At exit no script is left to end the call, and Intel's runtime waits for this thread.
    let mut is_over = lock(&state.is_over);
    while !*is_over && driver::may_call_driver() {
        is_over = state.ended.wait_timeout(is_over, LOOK_FOR_EXIT).unwrap_or_else(PoisonError::into_inner).0;
    }
    *is_over = true;
}
