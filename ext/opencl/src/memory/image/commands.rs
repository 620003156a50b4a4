//! Reading, writing, copying and filling images.

use crate::error::ensure;
use crate::memory::{Direction, HostMemory, Memory, Placement, Triple};
use crate::queue::{Command, enqueue};
use crate::resource::holds;
use crate::{Event, Interpreter, Queue, Result, WaitOptions};
use cl3::ext::*;
use std::sync::Arc;

impl Queue {
    pub fn transfer_image(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        direction: Direction,
        (image, origin): (&Arc<Memory>, Triple),
        (host, pitches): (&HostMemory, [usize; 2]),
        region: Triple,
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        let geometry = image.check_region(self.context(), origin, region)?;
        let host = host.slice(0, geometry.span(Placement { origin: [0; 3], pitches }, region)?)?;
        // Drivers disagree on which pitch parts the layers of a 1D array, so they are given the same for both.
        let [row, slice] = match pitches {
            [row, slice] if geometry.kind == CL_MEM_OBJECT_IMAGE1D_ARRAY => [row.max(slice); 2],
            pitches => pitches,
        };
        let kind = direction.choose(CL_COMMAND_READ_IMAGE, CL_COMMAND_WRITE_IMAGE);
        let command = Command::new(kind, holds![image, host.owner]).moving(geometry.packed_size(region));
        self.run_with_host(vm, command, direction.sides(&host), order, |args| {
            let (raw, start, at, area) =
                (image.handle.raw(), direction.host_side(&host)?, origin.as_ptr(), region.as_ptr());
            // SAFETY: the region was checked on both sides, and the command holds both until it ends.
            unsafe {
                match direction {
                    Direction::Read => enqueue!(args, clEnqueueReadImage(raw, 0, at, area, row, slice, start)),
                    Direction::Write => enqueue!(args, clEnqueueWriteImage(raw, 0, at, area, row, slice, start)),
                }
            }
            .map_err(|error| error.about(format_args!("region {region:?} at {origin:?}, pitches {pitches:?}")))
        })
    }

    pub fn copy_image(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        (source, from): (&Arc<Memory>, Triple),
        (target, to): (&Arc<Memory>, Triple),
        region: Triple,
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        let geometry = source.check_region(self.context(), from, region)?;
        let pixel = target.check_region(self.context(), to, region)?.pixel;
        ensure!(
            geometry.pixel == pixel,
            CL_IMAGE_FORMAT_MISMATCH,
            "pixels of {} bytes cannot be copied to pixels of {pixel}",
            geometry.pixel
        );
        match (self.stand_in(source, from[0]), self.stand_in(target, to[0])) {
            (Some(buffer), _) => {
                return self.copy_image_and_buffer(vm, Direction::Write, (target, to), buffer, region, order);
            }
            (_, Some(buffer)) => {
                return self.copy_image_and_buffer(vm, Direction::Read, (source, from), buffer, region, order);
            }
            (None, None) => {}
        }
        let command = Command::new(CL_COMMAND_COPY_IMAGE, holds![source, target]).moving(geometry.packed_size(region));
        self.run(vm, command, order, |args| {
            // SAFETY: the region was checked on both sides.
            unsafe {
                enqueue!(
                    args,
                    clEnqueueCopyImage(
                        source.handle.raw(),
                        target.handle.raw(),
                        from.as_ptr(),
                        to.as_ptr(),
                        region.as_ptr()
                    )
                )
            }
        })
    }

    /// Copies between an image and a buffer. It is the image that is read or written.
    pub fn copy_image_and_buffer(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        direction: Direction,
        (image, origin): (&Arc<Memory>, Triple),
        (buffer, offset): (&Arc<Memory>, usize),
        region: Triple,
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        let geometry = image.check_region(self.context(), origin, region)?;
        let size = geometry.packed_size(region);
        buffer.check_range(self.context(), offset, size)?;
        if self.traits.copies_one_layer && geometry.kind == CL_MEM_OBJECT_IMAGE1D_ARRAY && region[1] > 1 {
            let reason =
                "this driver cannot copy the layers of a 1D image array to or from a buffer: read or write them";
            return Err(crate::Error::Unsupported(reason.into()));
        }
        if let Some(pixels) = self.stand_in(image, origin[0]) {
            let (source, target) = direction.choose((pixels, (buffer, offset)), ((buffer, offset), pixels));
            return self.copy(vm, source, target, size, order);
        }
        let (buffer, offset) = self.outermost(buffer, offset);
        let kind = direction.choose(CL_COMMAND_COPY_IMAGE_TO_BUFFER, CL_COMMAND_COPY_BUFFER_TO_IMAGE);
        self.run(vm, Command::new(kind, holds![image, buffer]).moving(size), order, |args| {
            let (image, buffer, at, area) = (image.handle.raw(), buffer.handle.raw(), origin.as_ptr(), region.as_ptr());
            // SAFETY: the region was checked on both sides.
            unsafe {
                match direction {
                    Direction::Read => enqueue!(args, clEnqueueCopyImageToBuffer(image, buffer, at, area, offset)),
                    Direction::Write => enqueue!(args, clEnqueueCopyBufferToImage(buffer, image, offset, at, area)),
                }
            }
        })
    }

    /// `color` is four 32-bit numbers, or for a depth image one.
    pub fn fill_image(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        (image, origin): (&Arc<Memory>, Triple),
        region: Triple,
        color: &[u8],
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        /// PoCL loads it as a vector.
        #[repr(align(16))]
        struct Color([u8; 16]);

        self.context().require((1, 2), "clEnqueueFillImage")?;
        let size = image.check_region(self.context(), origin, region)?.packed_size(region);
        let is_depth =
            || image.query_image(CL_IMAGE_FORMAT).is_ok_and(|format| format.starts_with(&CL_DEPTH.to_ne_bytes()));
        ensure!(
            color.len() == 16 || color.len() == 4 && is_depth(),
            CL_INVALID_VALUE,
            "a fill colour has 16 bytes, not {}",
            color.len()
        );
        if let Some(pixels) = self.stand_in(image, origin[0]) {
            return self.fill(vm, pixels, size, &self.pixel_of(vm, image, color)?, order);
        }
        let mut padded = Color([0; 16]);
        padded.0[..color.len()].copy_from_slice(color);
        self.run(vm, Command::new(CL_COMMAND_FILL_IMAGE, holds![image]).moving(size), order, |args| {
            // SAFETY: the region was checked, and the driver copies the colour before it returns.
            unsafe {
                enqueue!(
                    args,
                    clEnqueueFillImage(image.handle.raw(), padded.0.as_ptr().cast(), origin.as_ptr(), region.as_ptr())
                )
            }
        })
    }
}
