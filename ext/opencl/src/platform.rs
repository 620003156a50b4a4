//! Platforms, and which calls each one has.

use crate::driver::{self, Handle, Raw};
use crate::info::{Answer, object, query};
use crate::{Device, Error, Interpreter, Object, Result};
use clverbs_system::signals;
use opencl3::context::context::{CL_CONTEXT_DEVICES, CL_CONTEXT_PLATFORM};
use opencl3::device::{CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_CUSTOM};
use opencl3::error_codes::{CL_DEVICE_NOT_FOUND, CL_INVALID_DEVICE_TYPE, CL_PLATFORM_NOT_FOUND_KHR};
use opencl3::platform::platform::{CL_PLATFORM_HOST_TIMER_RESOLUTION, CL_PLATFORM_VERSION};
use std::mem::ManuallyDrop;
use std::ptr;
use std::sync::Arc;

/// Major and minor.
pub(crate) type Version = (u32, u32);

const CL_CONTEXT_OFFLINE_DEVICES_AMD: isize = 0x403F;

pub struct Platform {
    pub(crate) handle: Handle,
    version: Version,
}

object!(Platform, clGetPlatformInfo);

impl Platform {
    /// Every platform that the loader knows, which may be none.
    pub fn all() -> Result<Vec<Arc<Self>>> {
        // SAFETY: `list` passes room for `capacity` handles.
        let found = driver::list(ptr::null_mut(), |capacity, ids, count| unsafe {
            signals::preserving(|| call!(clGetPlatformIDs(capacity, ids, count)))
        });
        match found {
            Err(Error::Driver { code: CL_PLATFORM_NOT_FOUND_KHR, .. }) => Ok(Vec::new()),
            found => Ok(found?.into_iter().map(Self::new).collect()),
        }
    }

    /// The NULL platform, which a loader takes for its default one or refuses.
    pub fn null() -> Arc<Self> {
        Self::new(ptr::null_mut())
    }

    /// A platform that will not tell its version is given the oldest, so that it can still be listed.
    pub(crate) fn new(raw: Raw) -> Arc<Self> {
        let version =
            query!(clGetPlatformInfo(raw, CL_PLATFORM_VERSION)).ok().and_then(|answer| parse_version(&answer.text()));
        Arc::new(Self { handle: Handle::permanent(raw), version: version.unwrap_or((1, 0)) })
    }

    pub fn devices(self: &Arc<Self>, kinds: u64) -> Result<Vec<Arc<Device>>> {
        // SAFETY: `list` passes room for `capacity` handles.
        let ids = driver::list(ptr::null_mut(), |capacity, ids, count| unsafe {
            signals::preserving(|| call!(clGetDeviceIDs(self.handle.raw(), kinds, capacity, ids, count)))
        });
        let ids = ids.map_err(|error| match error {
            // NVIDIA's driver does not know the type of custom devices.
            Error::Driver { call, code: CL_INVALID_DEVICE_TYPE, detail } if kinds == CL_DEVICE_TYPE_CUSTOM => {
                Error::Driver { call, code: CL_DEVICE_NOT_FOUND, detail }
            }
            error => error,
        });
        let ids = ids.map_err(|error| error.about(format_args!("device type {kinds:#x}")))?;
        Ok(self.adopt(ids))
    }

    /// The devices that `clCreateContextFromType` picks.
    pub fn context_devices(self: &Arc<Self>, vm: &dyn Interpreter, kinds: u64) -> Result<Vec<Arc<Device>>> {
        let named = [CL_CONTEXT_PLATFORM, self.address() as isize, 0];
        let properties: &[isize] = if self.handle.raw().is_null() { &[] } else { &named };
        self.devices_in(&vm.unlocked(|| context_from_type(properties, kinds))?)
    }

    /// The devices that AMD's driver can compile for, installed or not.
    pub fn offline_devices(self: &Arc<Self>, vm: &dyn Interpreter) -> Result<Vec<Arc<Device>>> {
        let properties = [CL_CONTEXT_PLATFORM, self.address() as isize, CL_CONTEXT_OFFLINE_DEVICES_AMD, 1, 0];
        let context = vm.unlocked(|| context_from_type(&properties, CL_DEVICE_TYPE_ALL))?;
        // The devices may last only as long as their context, so it is never released.
        self.devices_in(&ManuallyDrop::new(context))
    }

    fn devices_in(self: &Arc<Self>, context: &Handle) -> Result<Vec<Arc<Device>>> {
        let ids = query!(clGetContextInfo(context.raw(), CL_CONTEXT_DEVICES))?.sizes();
        Ok(self.adopt(ids.into_iter().map(|id| id as Raw)))
    }

    fn adopt(self: &Arc<Self>, ids: impl IntoIterator<Item = Raw>) -> Vec<Arc<Device>> {
        ids.into_iter().map(|raw| Device::new(Handle::permanent(raw), self.clone(), None)).collect()
    }

    /// A hint to free the compiler's memory.
    pub fn unload_compiler(&self) -> Result<()> {
        self.require((1, 2), "clUnloadPlatformCompiler")?;
        // SAFETY: the platform is permanent.
        unsafe { call!(clUnloadPlatformCompiler(self.handle.raw())) }
    }

    pub(crate) fn require_timers(&self, call: &str) -> Result<()> {
        self.require((2, 1), call)?;
        match self.query(CL_PLATFORM_HOST_TIMER_RESOLUTION)?.number() {
            0 => Err(Error::Unsupported(format!("{call} needs a platform that has a host timer"))),
            _ => Ok(()),
        }
    }

    pub(crate) fn has(&self, version: Version) -> bool {
        self.version >= version
    }

    /// The loader jumps through a driver's table unchecked, so a call that is too new for it must never be made.
    pub(crate) fn require(&self, needed: Version, call: &str) -> Result<()> {
        if self.has(needed) {
            return Ok(());
        }
        let ((major, minor), (has_major, has_minor)) = (needed, self.version);
        Err(Error::Unsupported(format!(
            "{call} needs OpenCL {major}.{minor}, but this platform has {has_major}.{has_minor}"
        )))
    }
}

fn context_from_type(properties: &[isize], kinds: u64) -> Result<Handle> {
    let create = || {
        // SAFETY: the properties are absent or terminated, and hold no pointer but a platform.
        unsafe { create!(clCreateContextFromType(driver::first(properties), kinds, None, ptr::null_mut())) }
    };
    Ok(Handle::owned(signals::preserving(create)?, cl3::OpenCl::clReleaseContext))
}

fn parse_version(text: &str) -> Option<Version> {
    let (major, minor) = text.split_whitespace().nth(1)?.split_once('.')?;
    Some((major.parse().ok()?, minor.chars().next()?.to_digit(10)?))
}

#[cfg(test)]
mod tests {
    use super::parse_version;

    #[test]
    fn reads_the_version_before_the_vendors_text() {
        assert_eq!(parse_version("OpenCL 3.0 CUDA 13.0.100"), Some((3, 0)));
        assert_eq!(parse_version("OpenCL 1.2"), Some((1, 2)));
        assert_eq!(parse_version("broken"), None);
    }
}
