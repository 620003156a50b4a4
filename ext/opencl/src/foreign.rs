//! Objects around handles that another library has made. All that the core must know of one is asked of the driver.

use crate::driver::{Handle, Raw};
use crate::info::{Answer, query};
use crate::memory::Geometry;
use crate::{Context, Device, Event, Kernel, Memory, Platform, Program, Queue, Result, Sampler, Shape};
use cl3::OpenCl;
use cl3::ext::*;
use std::sync::Arc;

pub trait Foreign {
    /// An object with a reference of its own to `raw`.
    ///
    /// # Safety
    /// `raw` must be a live handle of this kind.
    unsafe fn retain(raw: Raw) -> Result<Arc<Self>>;

    /// Gives up the other library's reference.
    ///
    /// # Safety
    /// As above, and the reference must be the caller's.
    unsafe fn release(raw: Raw);
}

/// Implements [`Foreign`], given the driver's two functions and how to make the object around a handle.
macro_rules! foreign {
    ($type:ty, $retain:ident, $release:ident, |$raw:ident, $handle:ident| $make:block) => {
        impl Foreign for $type {
            unsafe fn retain($raw: Raw) -> Result<Arc<Self>> {
                // SAFETY: the caller vouches for the handle.
                unsafe { call!($retain($raw)) }?;
                let $handle = Handle::owned($raw, OpenCl::$release);
                $make
            }

            unsafe fn release(raw: Raw) {
                drop(Handle::owned(raw, OpenCl::$release));
            }
        }
    };
}

/// The object that an answer names.
fn named<T: Foreign>(answer: Vec<u8>) -> Result<Arc<T>> {
    // SAFETY: a driver answers with a handle of the kind asked for, which the object that was asked keeps alive.
    unsafe { T::retain(answer.number() as Raw) }
}

fn named_if_any<T: Foreign>(answer: Result<Vec<u8>>) -> Result<Option<Arc<T>>> {
    answer.ok().filter(|answer| answer.number() != 0).map(named).transpose()
}

impl Foreign for Platform {
    unsafe fn retain(raw: Raw) -> Result<Arc<Self>> {
        Ok(Self::new(raw))
    }

    unsafe fn release(_: Raw) {}
}

impl Foreign for Device {
    /// Only a sub-device counts its references, and platforms that have none may lack the calls.
    unsafe fn retain(raw: Raw) -> Result<Arc<Self>> {
        let platform = named(query!(clGetDeviceInfo(raw, CL_DEVICE_PLATFORM))?)?;
        let Some(parent) = named_if_any(query!(clGetDeviceInfo(raw, CL_DEVICE_PARENT_DEVICE)))? else {
            return Ok(Self::new(Handle::permanent(raw), platform, None));
        };
        // SAFETY: the caller vouches for the handle.
        unsafe { call!(clRetainDevice(raw)) }?;
        Ok(Self::new(Handle::owned(raw, OpenCl::clReleaseDevice), platform, Some(parent)))
    }

    unsafe fn release(raw: Raw) {
        if query!(clGetDeviceInfo(raw, CL_DEVICE_PARENT_DEVICE)).is_ok_and(|parent| parent.number() != 0) {
            drop(Handle::owned(raw, OpenCl::clReleaseDevice));
        }
    }
}

foreign!(Context, clRetainContext, clReleaseContext, |raw, handle| {
    let devices = query!(clGetContextInfo(raw, CL_CONTEXT_DEVICES))?;
    let devices = devices.chunks(size_of::<Raw>()).map(|device| named(device.into())).collect::<Result<_>>()?;
    Ok(Context::find(raw).unwrap_or_else(|| Context::register(handle, devices)))
});

foreign!(Queue, clRetainCommandQueue, clReleaseCommandQueue, |raw, handle| {
    let ask = |property| query!(clGetCommandQueueInfo(raw, property));
    let (context, device) = (named(ask(CL_QUEUE_CONTEXT)?)?, named(ask(CL_QUEUE_DEVICE)?)?);
    let queue = Queue::around(handle, &context, &device, ask(CL_QUEUE_PROPERTIES)?.number(), &[])?;
    queue.expose().map(|_| queue)
});

foreign!(Event, clRetainEvent, clReleaseEvent, |raw, handle| {
    let ask = |property| query!(clGetEventInfo(raw, property));
    let queue = named_if_any::<Queue>(ask(CL_EVENT_COMMAND_QUEUE))?;
    if let Some(queue) = &queue {
        // SAFETY: the queue is alive. Nothing else would start the command.
        unsafe { call!(clFlush(queue.handle.raw())) }?;
    }
    let kind = ask(CL_EVENT_COMMAND_TYPE)?.number() as u32;
    Ok(Event::foreign(handle, named(ask(CL_EVENT_CONTEXT)?)?, queue, kind))
});

foreign!(Memory, clRetainMemObject, clReleaseMemObject, |raw, handle| {
    let ask = |property| query!(clGetMemObjectInfo(raw, property));
    let shape = match ask(CL_MEM_TYPE)?.number() as u32 {
        CL_MEM_OBJECT_BUFFER => Shape::Buffer,
        CL_MEM_OBJECT_PIPE => Shape::Pipe,
        kind => Shape::Image(geometry(raw, kind)?),
    };
    let parent = named_if_any(ask(CL_MEM_ASSOCIATED_MEMOBJECT))?;
    let origin = ask(CL_MEM_OFFSET).map_or(0, |offset| offset.number() as usize);
    let size = ask(CL_MEM_SIZE)?.number() as usize;
    Ok(Arc::new(Memory::around(handle, &named(ask(CL_MEM_CONTEXT)?)?, (shape, parent), origin, size)))
});

fn geometry(image: Raw, kind: u32) -> Result<Geometry> {
    let ask = |property| query!(clGetImageInfo(image, property));
    let size = |property| ask(property).map_or(0, |size| size.number() as usize);
    let format = ask(CL_IMAGE_FORMAT)?;
    let format = [0, 4].map(|at| format.iter().skip(at).take(4).copied().collect::<Vec<_>>().number() as u32);
    Geometry::new(kind, format, [CL_IMAGE_WIDTH, CL_IMAGE_HEIGHT, CL_IMAGE_DEPTH].map(size), size(CL_IMAGE_ARRAY_SIZE))
}

foreign!(Sampler, clRetainSampler, clReleaseSampler, |raw, handle| {
    Ok(Arc::new(Sampler { handle, context: named(query!(clGetSamplerInfo(raw, CL_SAMPLER_CONTEXT))?)? }))
});

foreign!(Program, clRetainProgram, clReleaseProgram, |raw, handle| {
    let ask = |property| query!(clGetProgramInfo(raw, property));
    let source = ask(CL_PROGRAM_SOURCE).ok().and_then(|text| std::ffi::CString::from_vec_with_nul(text).ok());
    Ok(Program::around(handle, &named(ask(CL_PROGRAM_CONTEXT)?)?, source.filter(|source| !source.is_empty())))
});

foreign!(Kernel, clRetainKernel, clReleaseKernel, |raw, handle| {
    let ask = |property| query!(clGetKernelInfo(raw, property));
    Kernel::around(handle, &named(ask(CL_KERNEL_PROGRAM)?)?, &ask(CL_KERNEL_FUNCTION_NAME)?.text())
        .inspect(|kernel| _ = kernel.expose())
});
