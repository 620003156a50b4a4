//! Contexts.

use crate::destructor::{DestructorCallback, register};
use crate::driver::{Handle, Raw};
use crate::error::{ensure, refusal};
use crate::info::object;
use crate::memory::{PendingReads, Staging};
use crate::platform::Version;
use crate::{Device, Interpreter, Object, Platform, Queue, Result, device, lock};
use once_cell::sync::OnceCell;
use opencl3::context::context::CL_CONTEXT_PLATFORM;
use std::ffi::{CStr, c_char, c_void};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

/// Hears a driver's error reports, on any thread.
pub type Listener = Box<dyn Fn(String) + Send + Sync>;

/// The contexts by their handles, so that one which comes back from another library is known again.
static LIVE: Mutex<Vec<(usize, Weak<Context>)>> = Mutex::new(Vec::new());

pub struct Context {
    internal_queues: Box<[OnceCell<InternalQueue>]>,
    pub(crate) handle: Arc<Handle>,
    devices: Vec<Arc<Device>>,
    pub(crate) user_events: Arc<UserEvents>,
    pub(crate) pending_reads: PendingReads,
    /// Those on which other code may enqueue commands that the core does not see.
    pub(crate) exposed_queues: Mutex<Vec<Weak<Queue>>>,
}

object!(Context, clGetContextInfo);

/// The state of a context's user events.
#[derive(Default)]
pub(crate) struct UserEvents {
    pub unset: AtomicUsize,
    pub any_failed: AtomicBool,
}

/// What the core needs for work of its own on one device. Nothing on this queue ever waits for a script's command.
pub(crate) struct InternalQueue {
    pub queue: Arc<Queue>,
    pub staging: Staging,
}

impl Context {
    /// `properties` are name and value pairs, without a terminator.
    pub fn new(
        vm: &dyn Interpreter,
        devices: Vec<Arc<Device>>,
        properties: &[isize],
        listener: Option<Listener>,
    ) -> Result<Arc<Self>> {
        let platform = devices
            .first()
            .ok_or_else(|| refusal!(CL_INVALID_VALUE, "a context needs at least one device"))?
            .platform();
        ensure!(
            devices.iter().all(|device| device.platform().address() == platform.address()),
            CL_INVALID_DEVICE,
            "a context's devices must be of one platform"
        );
        let properties = checked_properties(properties, platform)?;
        let ids = device::handles(&devices);
        let notify = listener.is_some().then_some(report as unsafe extern "C" fn(_, _, _, _));
        // Before OpenCL 3.0 nothing tells when a driver has reported for the last time, so the listener is leaked.
        let listener = listener.map_or(std::ptr::null_mut(), |listener| Box::into_raw(Box::new(listener)).cast());
        let handle = vm.unlocked(|| {
            // SAFETY: the properties are terminated and hold no pointer but the platform, and `report` matches `listener`.
            let raw = unsafe {
                create!(clCreateContext(
                    crate::driver::first(&properties),
                    ids.len() as u32,
                    ids.as_ptr(),
                    notify,
                    listener
                ))
            }?;
            Ok(Handle::owned(raw, cl3::OpenCl::clReleaseContext))
        })?;
        Ok(Self::register(handle, devices))
    }

    pub(crate) fn register(handle: Handle, devices: Vec<Arc<Device>>) -> Arc<Self> {
        let context = Self::around(Arc::new(handle), devices, Arc::default());
        let mut live = lock(&LIVE);
        live.retain(|(_, context)| context.strong_count() > 0);
        live.push((context.address(), Arc::downgrade(&context)));
        context
    }

    pub(crate) fn find(raw: Raw) -> Option<Arc<Self>> {
        lock(&LIVE).iter().filter(|(address, _)| *address == raw.addr()).find_map(|(_, context)| context.upgrade())
    }

    fn around(handle: Arc<Handle>, devices: Vec<Arc<Device>>, user_events: Arc<UserEvents>) -> Arc<Self> {
        let internal_queues = devices.iter().map(|_| OnceCell::new()).collect();
        Arc::new(Self {
            internal_queues,
            handle,
            devices,
            user_events,
            pending_reads: PendingReads::default(),
            exposed_queues: Mutex::default(),
        })
    }

    pub fn devices(&self) -> &[Arc<Device>] {
        &self.devices
    }

    /// Calls `callback` on some thread of the driver's once it has destroyed the context.
    pub fn on_destroy(&self, callback: DestructorCallback) -> Result<()> {
        self.require((3, 0), "clSetContextDestructorCallback")?;
        // SAFETY: `register` passes a matching function and argument.
        register(callback, |function, data| unsafe {
            call!(clSetContextDestructorCallback(self.raw(), Some(function), data))
        })
    }

    pub fn set_default_queue(&self, device: &Device, queue: &Queue) -> Result<()> {
        self.require((2, 1), "clSetDefaultDeviceCommandQueue")?;
        self.position(device).and(self.check_owns("queue", queue.context()))?;
        if !queue.is_on_device {
            return Err(crate::Error::Unsupported(
                "clSetDefaultDeviceCommandQueue takes a queue made with ON_DEVICE, where the device has those".into(),
            ));
        }
        // SAFETY: all three are alive, and of one context.
        unsafe { call!(clSetDefaultDeviceCommandQueue(self.raw(), device.handle.raw(), queue.handle.raw())) }
    }

    pub(crate) fn check_allocation(&self, size: usize) -> Result<()> {
        let largest = self
            .devices
            .iter()
            .try_fold(0, |most, device| device.traits().map(|traits| traits.largest_allocation.max(most)))?;
        ensure!(
            (1..=largest).contains(&(size as u64)),
            CL_INVALID_BUFFER_SIZE,
            "an allocation here has 1 to {largest} bytes, not {size}"
        );
        Ok(())
    }

    pub(crate) fn raw(&self) -> Raw {
        self.handle.raw()
    }

    pub(crate) fn platform(&self) -> &Platform {
        self.devices[0].platform()
    }

    pub(crate) fn require(&self, version: Version, call: &str) -> Result<()> {
        self.platform().require(version, call)
    }

    /// Not every driver notices an object from another context, or from another driver.
    pub(crate) fn check_owns(&self, what: &str, owner: &Context) -> Result<()> {
        ensure!(self.raw() == owner.raw(), CL_INVALID_CONTEXT, "the {what} belongs to another context");
        Ok(())
    }

    pub(crate) fn position(&self, device: &Device) -> Result<usize> {
        let position = self.devices.iter().position(|own| own.address() == device.address());
        position.ok_or_else(|| refusal!(CL_INVALID_DEVICE, "the device is not one of the context's"))
    }

    /// Whether a command here might be waiting for something that only the script can do.
    pub(crate) fn has_pending_user_event(&self) -> bool {
        self.user_events.unset.load(Relaxed) > 0
    }

    pub(crate) fn internal_queue(&self, device: &Arc<Device>) -> Result<&InternalQueue> {
        self.internal_queues[self.position(device)?].get_or_try_init(|| {
            // The queue holds a second Context around the handle: holding this one would keep both alive for ever.
            let detached_context = Self::around(self.handle.clone(), self.devices.clone(), self.user_events.clone());
            Ok(InternalQueue {
                queue: Queue::new(&detached_context, device, 0, &[])?,
                staging: Staging::new(device.traits()?)?,
            })
        })
    }
}

/// Refuses properties whose values the driver would follow as pointers, and terminates the list.
fn checked_properties(properties: &[isize], platform: &Platform) -> Result<Vec<isize>> {
    const PLAIN: [isize; 4] = [0x1085, 0x200E, 0x2030, 0x2032]; // user sync, memory initialisation (twice), termination

    ensure!(properties.len() % 2 == 0, CL_INVALID_PROPERTY, "context properties come in name and value pairs");
    for pair in properties.chunks(2) {
        match pair[0] {
            CL_CONTEXT_PLATFORM => ensure!(
                pair[1] as usize == platform.address(),
                CL_INVALID_PLATFORM,
                "the platform property is not the devices' platform"
            ),
            name => ensure!(PLAIN.contains(&name), CL_INVALID_PROPERTY, "context property {name:#x} is not supported"),
        }
    }
    Ok(if properties.is_empty() { Vec::new() } else { [properties, &[0]].concat() })
}

unsafe extern "C" fn report(message: *const c_char, _: *const c_void, _: usize, listener: *mut c_void) {
    // SAFETY: the driver passes a C string, and the listener that `Context::new` leaked.
    let (message, listener) = unsafe { (CStr::from_ptr(message), &*listener.cast::<Listener>()) };
    listener(message.to_string_lossy().into_owned());
}
