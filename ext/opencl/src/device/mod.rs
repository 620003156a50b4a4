//! Devices, and their traits that checks and tuning depend on.

mod partition;

use crate::driver::Handle;
use crate::info::{Answer, object};
use crate::{Error, Object, Platform, Result};
use once_cell::sync::OnceCell;
use opencl3::device::{
    CL_DEVICE_HOST_UNIFIED_MEMORY, CL_DEVICE_LOCAL_MEM_SIZE, CL_DEVICE_MAX_MEM_ALLOC_SIZE, CL_DEVICE_TYPE,
    CL_DEVICE_TYPE_CPU, CL_DEVICE_VENDOR_ID,
};
use std::sync::{Arc, Mutex};

const NVIDIA: u64 = 0x10DE;
const CL_DEVICE_NUM_P2P_DEVICES_AMD: u32 = 0x4088;
const CL_DEVICE_P2P_DEVICES_AMD: u32 = 0x4089;

pub struct Device {
    pub(crate) handle: Handle,
    /// From its profiling clock to the host's, as far as a recording has learnt it.
    pub(crate) clock_offset: Mutex<Option<i64>>,
    platform: Arc<Platform>,
    parent: Option<Arc<Device>>,
    traits: OnceCell<DeviceTraits>,
}

object!(Device, clGetDeviceInfo);

#[derive(Clone, Copy)]
pub(crate) struct DeviceTraits {
    /// Its kernels run on the cores that the script runs on.
    pub is_cpu: bool,
    /// Its memory is reached over a bus.
    pub is_discrete: bool,
    /// Its driver waits for earlier commands inside enqueue calls, where nothing can interrupt it.
    pub blocks_in_enqueue: bool,
    /// Its driver copies the data of a small write inside the enqueue call.
    pub copies_writes_early: bool,
    /// Its driver copies only the first layer of a 1D image array to or from a buffer.
    pub copies_one_layer: bool,
    /// Once its driver says that a command is complete, the data is there. A wait would only add 3% to a short launch.
    pub has_final_status: bool,
    /// An event is a large part of a launch's cost.
    pub has_costly_events: bool,
    /// Its compiler cannot give argument info for a kernel without parameters.
    pub rejects_empty_arg_info: bool,
    pub local_memory: u64,
    pub largest_allocation: u64,
}

impl Device {
    pub(crate) fn new(handle: Handle, platform: Arc<Platform>, parent: Option<Arc<Self>>) -> Arc<Self> {
        Arc::new(Self { handle, clock_offset: Mutex::default(), platform, parent, traits: OnceCell::new() })
    }

    pub fn platform(&self) -> &Arc<Platform> {
        &self.platform
    }

    pub fn parent(&self) -> Option<&Arc<Self>> {
        self.parent.as_ref()
    }

    /// The device's clock and the host's, at one moment, in nanoseconds.
    pub fn timers(&self) -> Result<[u64; 2]> {
        self.platform.require_timers("clGetDeviceAndHostTimer")?;
        let (mut device, mut host) = (0, 0);
        // SAFETY: both point to a `cl_ulong`.
        unsafe { call!(clGetDeviceAndHostTimer(self.handle.raw(), &raw mut device, &raw mut host)) }
            .map(|()| [device, host])
    }

    pub fn host_timer(&self) -> Result<u64> {
        self.platform.require_timers("clGetHostTimer")?;
        let mut host = 0;
        // SAFETY: it points to a `cl_ulong`.
        unsafe { call!(clGetHostTimer(self.handle.raw(), &raw mut host)) }.map(|()| host)
    }

    /// The handles of the devices that this one copies to directly. AMD's driver does not tell this answer's size.
    pub fn peers(&self) -> Result<Vec<u8>> {
        let count = self.query(CL_DEVICE_NUM_P2P_DEVICES_AMD)?.number() as u16;
        let mut bytes = vec![0; usize::from(count) * size_of::<usize>()];
        if count > 0 {
            let (size, value) = (bytes.len(), bytes.as_mut_ptr().cast());
            // SAFETY: there is room for `size` bytes.
            unsafe {
                call!(clGetDeviceInfo(self.handle.raw(), CL_DEVICE_P2P_DEVICES_AMD, size, value, std::ptr::null_mut()))
            }?;
        }
        Ok(bytes)
    }

    /// A flag, a count or a set of bits. Zero if the driver does not know the property.
    pub(crate) fn capability(&self, property: u32) -> u64 {
        self.query(property).map_or(0, |answer| answer.number())
    }

    pub(crate) fn traits(&self) -> Result<DeviceTraits> {
        let traits = self.traits.get_or_try_init(|| -> Result<_> {
            let is_cpu = self.query(CL_DEVICE_TYPE)?.number() & CL_DEVICE_TYPE_CPU != 0;
            let is_unified = self.capability(CL_DEVICE_HOST_UNIFIED_MEMORY) != 0;
            let is_nvidia = self.query(CL_DEVICE_VENDOR_ID)?.number() == NVIDIA;
            Ok(DeviceTraits {
                is_cpu,
                is_discrete: !is_cpu && !is_unified,
                blocks_in_enqueue: is_nvidia,
                copies_writes_early: is_nvidia,
                copies_one_layer: is_nvidia,
                has_final_status: is_nvidia,
                has_costly_events: is_nvidia,
                rejects_empty_arg_info: is_nvidia,
                local_memory: self.query(CL_DEVICE_LOCAL_MEM_SIZE)?.number(),
                largest_allocation: self.query(CL_DEVICE_MAX_MEM_ALLOC_SIZE)?.number(),
            })
        });
        traits.copied()
    }
}

/// The handles of `devices`, for a call that takes a list.
pub(crate) fn handles(devices: &[Arc<Device>]) -> Vec<crate::driver::Raw> {
    devices.iter().map(|device| device.handle.raw()).collect()
}

/// A variable that overrules a choice made from a device's traits, with `always` or `never`.
pub(crate) fn tuning(variable: &str) -> Result<Option<bool>> {
    let value = std::env::var_os(variable).unwrap_or_default();
    match value.to_string_lossy().trim().to_lowercase().as_str() {
        "" => Ok(None),
        "always" => Ok(Some(true)),
        "never" => Ok(Some(false)),
        _ => Err(Error::Setting(format!("{variable} is {value:?}. Set it to always or never, or unset it."))),
    }
}
