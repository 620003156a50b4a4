//! Sub-devices.

use super::Device;
use crate::driver::{self, Handle};
use crate::error::ensure;
use crate::info::Answer;
use crate::{Error, Object, Result};
use cl3::OpenCl;
use opencl3::device::{
    CL_DEVICE_EXTENSIONS, CL_DEVICE_MAX_COMPUTE_UNITS, CL_DEVICE_PARTITION_BY_COUNTS, CL_DEVICE_PARTITION_EQUALLY,
    CL_DEVICE_PARTITION_MAX_SUB_DEVICES,
};
use std::ptr;
use std::sync::Arc;

impl Device {
    /// `properties` are a scheme and its numbers.
    pub fn partition(self: &Arc<Self>, properties: &[isize]) -> Result<Vec<Arc<Self>>> {
        self.platform.require((1, 2), "clCreateSubDevices")?;
        if self.query(CL_DEVICE_PARTITION_MAX_SUB_DEVICES)?.number() < 2 {
            return Err(Error::Unsupported("this device cannot be partitioned".into()));
        }
        if let [CL_DEVICE_PARTITION_EQUALLY | CL_DEVICE_PARTITION_BY_COUNTS, counts @ ..] = properties {
            // PoCL takes a negative count for a huge one.
            let units = self.query(CL_DEVICE_MAX_COMPUTE_UNITS)?.number() as isize;
            ensure!(
                counts.iter().all(|count| (0..=units).contains(count)),
                CL_INVALID_DEVICE_PARTITION_COUNT,
                "{counts:?} cannot be had of {units} compute units"
            );
        }
        let list = terminated(properties);
        // SAFETY: the list is terminated, and `list` passes room for `capacity` handles.
        let ids = driver::list(ptr::null_mut(), |capacity, ids, count| unsafe {
            call!(clCreateSubDevices(self.handle.raw(), list.as_ptr(), capacity, ids, count))
        });
        Ok(self.adopt(
            ids.map_err(|error| error.about(format_args!("properties {properties:?}")))?,
            OpenCl::clReleaseDevice,
        ))
    }

    /// The same through `cl_ext_device_fission`, whose schemes have other numbers.
    pub fn partition_ext(self: &Arc<Self>, properties: &[isize]) -> Result<Vec<Arc<Self>>> {
        if !self.query(CL_DEVICE_EXTENSIONS)?.text().contains("cl_ext_device_fission") {
            return Err(Error::Unsupported("clCreateSubDevicesEXT needs the extension cl_ext_device_fission".into()));
        }
        let list: Vec<_> = terminated(properties).into_iter().map(|word| word as u64).collect();
        // SAFETY: as above.
        let ids = driver::list(ptr::null_mut(), |capacity, ids, count| unsafe {
            call!(clCreateSubDevicesEXT(self.handle.raw(), list.as_ptr(), capacity, ids, count))
        });
        Ok(self.adopt(
            ids.map_err(|error| error.about(format_args!("properties {properties:?}")))?,
            OpenCl::clReleaseDeviceEXT,
        ))
    }

    fn adopt(
        self: &Arc<Self>,
        ids: Vec<driver::Raw>,
        release: fn(&OpenCl, driver::Raw) -> Option<i32>,
    ) -> Vec<Arc<Self>> {
        ids.into_iter()
            .map(|raw| Self::new(Handle::owned(raw, release), self.platform.clone(), Some(self.clone())))
            .collect()
    }
}

/// Ends the list whatever it lacks: a list of counts ends in 0, one of names in -1, and the whole in 0.
fn terminated(properties: &[isize]) -> Vec<isize> {
    [properties, &[0, 0, -1, 0]].concat()
}
