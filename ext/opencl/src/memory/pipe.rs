//! Pipes.

use super::{Memory, Shape};
use crate::error::ensure;
use crate::info::query;
use crate::{Context, Error, Interpreter, Result};
use opencl3::device::CL_DEVICE_MAX_PIPE_ARGS;
use std::sync::Arc;

impl Memory {
    pub fn pipe(
        vm: &dyn Interpreter,
        context: &Arc<Context>,
        flags: u64,
        packet_size: u32,
        packets: u32,
    ) -> Result<Arc<Self>> {
        context.require((2, 0), "clCreatePipe")?;
        let has_pipes = |device: &Arc<crate::Device>| {
            let property =
                if context.platform().has((3, 0)) { cl3::ext::CL_DEVICE_PIPE_SUPPORT } else { CL_DEVICE_MAX_PIPE_ARGS };
            device.capability(property) != 0
        };
        if !context.devices().iter().any(has_pipes) {
            return Err(Error::Unsupported("no device of this context has pipes".into()));
        }
        Self::create(vm, context, (flags, packet_size as usize * packets as usize, None), (Shape::Pipe, None), |_| {
            // SAFETY: the context is alive, and a pipe has no properties yet.
            unsafe { create!(clCreatePipe(context.raw(), flags, packet_size, packets, std::ptr::null())) }
                .map_err(|error| error.about(format_args!("{packets} packets of {packet_size} bytes")))
        })
    }

    pub fn query_pipe(&self, property: u32) -> Result<Vec<u8>> {
        ensure!(matches!(self.shape, Shape::Pipe), CL_INVALID_MEM_OBJECT, "the memory object is not a pipe");
        query!(clGetPipeInfo(self.handle.raw(), property))
    }
}
