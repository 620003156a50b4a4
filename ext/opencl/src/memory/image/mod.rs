//! Making images.

mod commands;
mod geometry;
mod over_buffer;

pub use geometry::{Format, Geometry};

use super::{HostMemory, Memory, Shape, Triple};
use crate::driver::{self, Raw};
use crate::error::{check_range, ensure, refusal};
use crate::info::{Answer, query};
use crate::{Context, Error, Interpreter, Object, Result};
use opencl3::device::CL_DEVICE_IMAGE_SUPPORT;
use opencl3::memory::{
    CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE3D, CL_MEM_READ_WRITE, cl_image_desc,
    cl_image_format,
};
use std::sync::Arc;

/// `cl_image_desc`, without mipmaps and multisampling.
pub struct Description {
    /// A `cl_mem_object_type`.
    pub kind: u32,
    /// Width, height and depth.
    pub size: Triple,
    pub layers: usize,
    pub pitches: [usize; 2],
    /// The memory object whose bytes the image is to show.
    pub parent: Option<Arc<Memory>>,
}

impl Context {
    pub(crate) fn require_images(&self) -> Result<()> {
        let has_images = self.devices().iter().any(|device| device.capability(CL_DEVICE_IMAGE_SUPPORT) != 0);
        if has_images { Ok(()) } else { Err(Error::Unsupported("no device of this context has images".into())) }
    }

    pub fn image_formats(&self, flags: u64, kind: u32) -> Result<Vec<Format>> {
        // SAFETY: `list` passes room for `capacity` formats, each of which is two `cl_uint`s.
        driver::list([0; 2], |capacity, formats, count| unsafe {
            call!(clGetSupportedImageFormats(self.raw(), flags, kind, capacity, formats.cast(), count))
        })
    }
}

impl Memory {
    pub fn image(
        vm: &dyn Interpreter,
        context: &Arc<Context>,
        flags: u64,
        format: Format,
        description: &Description,
        host: Option<&HostMemory>,
    ) -> Result<Arc<Self>> {
        context.require_images()?;
        let geometry = Geometry::new(description.kind, format, description.size, description.layers)?;
        let size = geometry.storage(description.pitches)?;
        if !matches!(description.kind, CL_MEM_OBJECT_IMAGE2D | CL_MEM_OBJECT_IMAGE3D) || description.parent.is_some() {
            context.require((1, 2), "this kind of image")?;
        }
        if let Some(parent) = &description.parent {
            context.check_owns("image's buffer", &parent.context)?;
            let is_buffer = matches!(parent.shape, Shape::Buffer);
            ensure!(
                is_buffer || description.kind == CL_MEM_OBJECT_IMAGE2D,
                CL_INVALID_IMAGE_DESCRIPTOR,
                "only a 2D image can show another image"
            );
            check_range("the image's buffer", 0, size, parent.size)?;
        }
        let fits = |device: &Arc<crate::Device>| {
            geometry
                .limits()
                .into_iter()
                .all(|(size, limit)| device.query(limit).ok().is_none_or(|most| size as u64 <= most.number()))
        };
        ensure!(
            context.devices().iter().any(fits),
            CL_INVALID_IMAGE_SIZE,
            "an image of {:?} is larger than the device allows",
            geometry.extent
        );
        // PoCL ends the process over some formats that it lacks.
        let access = if flags & 7 == 0 { CL_MEM_READ_WRITE } else { flags & 7 };
        let is_listed = context.image_formats(access, description.kind)?.contains(&format);
        ensure!(is_listed, CL_IMAGE_FORMAT_NOT_SUPPORTED, "order {:#x} with data type {:#x}", format[0], format[1]);

        let shape = (Shape::Image(geometry), description.parent.clone());
        Self::create(vm, context, (flags, size, host), shape, |start| {
            // SAFETY: `start` is null or has the image's storage size, and any parent is alive and large enough.
            unsafe { description.create(context, flags, format, start) }.map_err(|error| {
                error.about(format_args!(
                    "size {:?}, pitches {:?}, flags {flags:#x}",
                    geometry.extent, description.pitches
                ))
            })
        })
    }

    pub fn query_image(&self, property: u32) -> Result<Vec<u8>> {
        self.geometry()?;
        query!(clGetImageInfo(self.handle.raw(), property))
    }

    /// The largest region.
    pub fn extent(&self) -> Result<Triple> {
        Ok(self.geometry()?.extent)
    }

    fn geometry(&self) -> Result<Geometry> {
        match self.shape {
            Shape::Image(geometry) => Ok(geometry),
            _ => Err(refusal!(CL_INVALID_MEM_OBJECT, "the memory object is not an image")),
        }
    }

    /// Checks that a queue of `context` may touch this region.
    pub(super) fn check_region(&self, context: &Context, origin: Triple, region: Triple) -> Result<Geometry> {
        context.check_owns("image", &self.context)?;
        let geometry = self.geometry()?;
        geometry.check_region(origin, region).map(|()| geometry)
    }
}

impl Description {
    /// # Safety
    /// `host` must be as `flags` ask.
    unsafe fn create(&self, context: &Context, flags: u64, [order, data_type]: Format, host: Raw) -> Result<Raw> {
        let mut format = cl_image_format { image_channel_order: order, image_channel_data_type: data_type };
        let (format, [width, height, depth], [row, slice]) = (&raw mut format, self.size, self.pitches);
        // Drivers disagree on which pitch parts the layers of a 1D array, so they are given the same for both.
        let row = if self.kind == CL_MEM_OBJECT_IMAGE1D_ARRAY { row.max(slice) } else { row };
        let description = cl_image_desc {
            image_type: self.kind,
            image_width: width,
            image_height: height,
            image_depth: depth,
            image_array_size: self.layers,
            image_row_pitch: row,
            image_slice_pitch: slice,
            num_mip_levels: 0,
            num_samples: 0,
            buffer: self.parent.as_ref().map_or(std::ptr::null_mut(), |parent| parent.handle.raw()),
        };
        // SAFETY: the caller's contract, and both structs outlive the call.
        unsafe {
            match self.kind {
                _ if context.platform().has((1, 2)) => {
                    create!(clCreateImage(context.raw(), flags, format, &raw const description, host))
                }
                CL_MEM_OBJECT_IMAGE2D => {
                    create!(clCreateImage2D(context.raw(), flags, format, width, height, row, host))
                }
                _ => create!(clCreateImage3D(context.raw(), flags, format, width, height, depth, row, slice, host)),
            }
        }
    }
}
