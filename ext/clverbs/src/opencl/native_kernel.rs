//! Native kernels, and `OpenCL::NativeKernelCall`, which is one run of one.

use super::event::Event;
use super::interpreter::{HOLDS_UP_DEVICE, with_vm};
use super::memory::Memory;
use super::queue::{Queue, Timing};
use super::wrapper::{Wrapper, wrap_all};
use super::{HostRange, dispatcher};
use crate::vm::{bytes_of, entries};
use clverbs_opencl as cl;
use magnus::{Error, RArray, RModule, RString, Ruby, TryConvert, TypedData, Value};
use std::cell::RefCell;

#[magnus::wrap(class = "OpenCL::NativeKernelCall", free_immediately, wb_protected)]
pub struct NativeKernelCall(RefCell<Option<cl::NativeKernelCall>>);

impl From<cl::NativeKernelCall> for NativeKernelCall {
    fn from(call: cl::NativeKernelCall) -> Self {
        Self(RefCell::new(Some(call)))
    }
}

/// Begins the call on this thread. Gives the arguments, then each buffer.
fn regions(ruby: &Ruby, own: &NativeKernelCall) -> RArray {
    HOLDS_UP_DEVICE.set(true);
    let all = |call: &cl::NativeKernelCall| [std::slice::from_ref(&call.arguments), &call.buffers].concat();
    let memory = own.0.borrow().as_ref().map_or_else(Vec::new, all);
    wrap_all::<_, HostRange>(ruby, memory)
}

/// Lets the driver's thread go on.
fn finish(own: &NativeKernelCall) {
    HOLDS_UP_DEVICE.set(false);
    own.0.take();
}

/// `buffers` are pairs of a buffer and the offset among the arguments where its address goes.
fn run_native(
    ruby: &Ruby,
    own: &Queue,
    arguments: RString,
    buffers: RArray,
    token: u64,
    timing: Timing,
) -> Result<Event, Error> {
    let place = |pair| {
        <(Value, usize)>::try_convert(pair).and_then(|(buffer, offset)| Ok((Memory::unwrap(ruby, buffer)?, offset)))
    };
    let (arguments, buffers) = (bytes_of(arguments), entries(buffers).map(place).collect::<Result<Vec<_>, _>>()?);
    with_vm(ruby, |vm| {
        own.command(vm, timing, |queue, order| {
            queue.run_native(vm, (&arguments, &buffers), dispatcher::hand_over(token), order)
        })
    })
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = super::define_class::<NativeKernelCall>(ruby, opencl, "NativeKernelCall")?;
    methods!(class, regions / 0, finish / 0);
    natives!(Queue::class(ruby), run_native / 4);
    Ok(())
}
