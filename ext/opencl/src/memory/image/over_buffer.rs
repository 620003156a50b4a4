//! Commands on a 1D image that shows a buffer, made as commands on that buffer. PoCL crashes in the real ones.

use super::Description;
use crate::info::Answer;
use crate::memory::{Direction, Memory, Shape};
use crate::{Interpreter, Queue, Result, WaitOptions};
use cl3::ext::{CL_IMAGE_FORMAT, CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_BUFFER};
use std::sync::Arc;

impl Queue {
    /// The buffer that is to stand in for `image` here, and the offset of pixel `x` in it.
    pub(super) fn stand_in<'a>(&self, image: &'a Memory, x: usize) -> Option<(&'a Arc<Memory>, usize)> {
        match (image.shape, image.parent()) {
            (Shape::Image(geometry), Some(buffer))
                if geometry.kind == CL_MEM_OBJECT_IMAGE1D_BUFFER && self.traits.is_cpu =>
            {
                Some((buffer, x * geometry.pixel))
            }
            _ => None,
        }
    }

    /// The bytes that `color` becomes in `image`'s format, as the driver fills an ordinary image with them.
    pub(super) fn pixel_of(&self, vm: &dyn Interpreter, image: &Memory, color: &[u8]) -> Result<Vec<u8>> {
        let (context, size) = (self.context(), image.geometry()?.pixel);
        let format = image.query_image(CL_IMAGE_FORMAT)?;
        let format = [0, 4].map(|at| format.get(at..at + 4).unwrap_or_default().to_vec().number() as u32);
        let description =
            Description { kind: CL_MEM_OBJECT_IMAGE1D, size: [1, 0, 0], layers: 0, pitches: [0; 2], parent: None };
        let sample = Memory::image(vm, context, 0, format, &description, None)?;
        let (queue, pixel) = (&context.internal_queue(self.device())?.queue, context.pinned_memory(vm, size)?);
        queue.fill_image(vm, (&sample, [0; 3]), [1; 3], color, WaitOptions::default())?;
        queue.transfer_image(
            vm,
            Direction::Read,
            (&sample, [0; 3]),
            (&pixel, [0; 2]),
            [1; 3],
            WaitOptions::BLOCKING,
        )?;
        // SAFETY: the pinned memory has `size` bytes, and the read into it has ended.
        Ok(unsafe { std::slice::from_raw_parts(pixel.source()?, size) }.to_vec())
    }
}
