//! An image's kind, format and extent, and the bytes that its regions take.

use crate::Result;
use crate::error::{ensure, refusal};
use crate::memory::{Placement, Triple};
use cl3::ext::*;

/// A channel order and a channel data type.
pub type Format = [u32; 2];

#[derive(Clone, Copy)]
pub struct Geometry {
    /// A `cl_mem_object_type`.
    pub(crate) kind: u32,
    /// The bytes of one pixel.
    pub(crate) pixel: usize,
    /// As regions are given: an array's layers follow its other axes, and an unused axis is 1.
    pub(crate) extent: Triple,
}

impl Geometry {
    pub(crate) fn new(kind: u32, format: Format, [width, height, depth]: Triple, layers: usize) -> Result<Self> {
        let extent = match kind {
            CL_MEM_OBJECT_IMAGE1D | CL_MEM_OBJECT_IMAGE1D_BUFFER => [width, 1, 1],
            CL_MEM_OBJECT_IMAGE1D_ARRAY => [width, layers, 1],
            CL_MEM_OBJECT_IMAGE2D => [width, height, 1],
            CL_MEM_OBJECT_IMAGE2D_ARRAY => [width, height, layers],
            CL_MEM_OBJECT_IMAGE3D => [width, height, depth],
            _ => return Err(refusal!(CL_INVALID_IMAGE_DESCRIPTOR, "{kind:#x} is not a type of image")),
        };
        ensure!(!extent.contains(&0), CL_INVALID_IMAGE_SIZE, "an image cannot have the size {extent:?}");
        let pixel = pixel_size(format)
            .ok_or_else(|| refusal!(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "{format:x?} is not an image format"))?;
        let geometry = Self { kind, pixel, extent };
        geometry.storage([0; 2]).map(|_| geometry)
    }

    /// The type that a kernel declares for it, less any `_depth`.
    pub(crate) fn type_name(self) -> &'static str {
        match self.kind {
            CL_MEM_OBJECT_IMAGE1D => "image1d_t",
            CL_MEM_OBJECT_IMAGE1D_BUFFER => "image1d_buffer_t",
            CL_MEM_OBJECT_IMAGE1D_ARRAY => "image1d_array_t",
            CL_MEM_OBJECT_IMAGE2D => "image2d_t",
            CL_MEM_OBJECT_IMAGE2D_ARRAY => "image2d_array_t",
            _ => "image3d_t",
        }
    }

    /// Each size, with the device's property that limits it.
    pub(super) fn limits(self) -> Vec<(usize, u32)> {
        let limits: &[u32] = match self.kind {
            CL_MEM_OBJECT_IMAGE1D => &[CL_DEVICE_IMAGE2D_MAX_WIDTH],
            CL_MEM_OBJECT_IMAGE1D_BUFFER => &[CL_DEVICE_IMAGE_MAX_BUFFER_SIZE],
            CL_MEM_OBJECT_IMAGE1D_ARRAY => &[CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE],
            CL_MEM_OBJECT_IMAGE2D => &[CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT],
            CL_MEM_OBJECT_IMAGE2D_ARRAY => {
                &[CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE]
            }
            _ => &[CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_DEPTH],
        };
        self.extent.into_iter().zip(limits.iter().copied()).collect()
    }

    pub(super) fn check_region(self, origin: Triple, region: Triple) -> Result<()> {
        let fits = |axis: usize| {
            region[axis] > 0 && origin[axis].checked_add(region[axis]).is_some_and(|end| end <= self.extent[axis])
        };
        ensure!(
            (0..3).all(fits),
            CL_INVALID_VALUE,
            "the region {region:?} at {origin:?} is not within an image of {:?}",
            self.extent
        );
        Ok(())
    }

    /// `region` in bytes. The layers of a 1D array lie a slice pitch apart.
    fn in_bytes(self, [width, height, depth]: Triple) -> Result<Triple> {
        let width = width
            .checked_mul(self.pixel)
            .ok_or_else(|| refusal!(CL_INVALID_VALUE, "a row of {width} pixels overflows"))?;
        Ok(if self.kind == CL_MEM_OBJECT_IMAGE1D_ARRAY { [width, 1, height] } else { [width, height, depth] })
    }

    /// How much host memory `region` reaches into when it is laid out as `place` says.
    pub(in crate::memory) fn span(self, place: Placement, region: Triple) -> Result<usize> {
        let is_flat = region[2] == 1 && self.kind != CL_MEM_OBJECT_IMAGE1D_ARRAY;
        let pitches = [place.pitches[0], if is_flat { 0 } else { place.pitches[1] }];
        Placement { pitches, ..place }.end(self.in_bytes(region)?)
    }

    /// How much memory a driver takes for the whole image's, with its last row and slice padded too.
    pub(super) fn storage(self, pitches: [usize; 2]) -> Result<usize> {
        let region = self.in_bytes(self.extent)?;
        let [_, slice] = Placement { origin: [0; 3], pitches }.pitches_for(region)?;
        slice
            .checked_mul(region[2])
            .ok_or_else(|| refusal!(CL_INVALID_IMAGE_SIZE, "an image of {:?} overflows", self.extent))
    }

    /// The bytes of a checked region whose rows lie close.
    pub(super) fn packed_size(self, region: Triple) -> usize {
        self.pixel * region.iter().product::<usize>()
    }
}

fn pixel_size([order, data_type]: Format) -> Option<usize> {
    const DEPTH_STENCIL: u32 = 0x10BE;
    const UNORM_INT24: u32 = 0x10DF;

    let channels = match order {
        CL_R | CL_A | CL_INTENSITY | CL_LUMINANCE | CL_DEPTH => 1,
        CL_RG | CL_RA | DEPTH_STENCIL => 2,
        CL_RGB => 3,
        CL_RGBA | CL_BGRA | CL_ARGB | CL_ABGR => 4,
        _ if order == CL_Rx => 2,
        _ if order == CL_RGx || order == CL_sRGB => 3,
        _ if [CL_RGBx, CL_sRGBx, CL_sRGBA, CL_sBGRA].contains(&order) => 4,
        _ => return None,
    };
    Some(match data_type {
        CL_SNORM_INT8 | CL_UNORM_INT8 | CL_SIGNED_INT8 | CL_UNSIGNED_INT8 => channels,
        CL_SNORM_INT16 | CL_UNORM_INT16 | CL_SIGNED_INT16 | CL_UNSIGNED_INT16 | CL_HALF_FLOAT => 2 * channels,
        CL_SIGNED_INT32 | CL_UNSIGNED_INT32 | CL_FLOAT => 4 * channels,
        CL_UNORM_SHORT_565 | CL_UNORM_SHORT_555 => 2,
        CL_UNORM_INT_101010 | CL_UNORM_INT_101010_2 | UNORM_INT24 => 4,
        _ => return None,
    })
}
