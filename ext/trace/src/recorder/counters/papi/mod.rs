//! The presets and native events of libpapi.

mod library;

use std::ffi::{CStr, CString, c_int};
use std::marker::PhantomData;
use std::ptr;

use clverbs_system::fork::Owner;

use self::library::{EventInfo, Papi};
use super::Attempt;

const NULL: c_int = -1;
const DATATYPE_FP64: c_int = 2;
const VALUETYPE_ABSOLUTE: c_int = 1;
const TIMESCOPE_POINT: c_int = 3;

/// It is kept by name, since its code holds only until a forked child initializes the library again.
pub(super) struct Event {
    name: CString,
    /// The part of the library that counts it, such as perf_event or rapl.
    pub component: c_int,
    pub unit: Option<String>,
    /// False for a level, such as a temperature, and for a real number. A profile has sums of whole differences.
    is_running_count: bool,
}

impl Event {
    pub fn named(name: &str) -> Attempt<Self> {
        let (papi, name) = (Papi::get()?, CString::new(name).map_err(|_| "its name has a NUL in it")?);
        // SAFETY: all zeroes is an `EventInfo`, which is larger than the library's, and each pointer outlives its call.
        let info = unsafe {
            let (mut code, mut info) = (0, Box::new(std::mem::zeroed::<EventInfo>()));
            papi.check((papi.event_name_to_code)(name.as_ptr(), &mut code))?;
            papi.check((papi.get_event_info)(code, &mut *info))?;
            info
        };
        let unit = CStr::from_bytes_until_nul(&info.units).ok().filter(|unit| !unit.is_empty());
        Ok(Self {
            name,
            component: info.component_index,
            unit: unit.map(|unit| unit.to_string_lossy().into()),
            is_running_count: info.data_type != DATATYPE_FP64
                && info.value_type != VALUETYPE_ABSOLUTE
                && info.timescope != TIMESCOPE_POINT,
        })
    }
}

/// Events of one component that are being counted, for the thread that started them. It can run only one such set.
pub(super) struct EventSet {
    papi: &'static Papi,
    handle: c_int,
    values: Vec<i64>,
    owner: Owner,
    _stays_on_its_thread: PhantomData<*const ()>,
}

impl EventSet {
    pub fn start<'a>(events: impl Iterator<Item = &'a Event>) -> Attempt<Self> {
        let (papi, mut handle) = (Papi::get()?, NULL);
        // SAFETY: `handle` is a valid place.
        papi.check(unsafe { (papi.create_eventset)(&mut handle) })?;
        let mut set = Self { papi, handle, values: Vec::new(), owner: Owner::new(), _stays_on_its_thread: PhantomData };
        set.owner.claim();
        for event in events {
            if !event.is_running_count {
                return Err("it is a level or a real number, and not a running count".into());
            }
            // SAFETY: the set is this thread's, and the name is a C string.
            papi.check(unsafe { (papi.add_named_event)(handle, event.name.as_ptr()) })?;
            set.values.push(0);
        }
        // SAFETY: the set is this thread's.
        papi.check(unsafe { (papi.start)(handle) }).map(|()| set)
    }

    /// In the order of its events. A preset that is the difference of two events may dip below 0.
    pub fn read(&mut self) -> Attempt<impl Iterator<Item = u64>> {
        // SAFETY: the set is this thread's, and there is a value for each of its events.
        self.papi.check(unsafe { (self.papi.read)(self.handle, self.values.as_mut_ptr()) })?;
        Ok(self.values.iter().map(|value| u64::try_from(*value).unwrap_or(0)))
    }
}

impl Drop for EventSet {
    fn drop(&mut self) {
        // A forked child shares the kernel's counters with its parent, so stopping them would stop the parent's.
        if self.owner.has_forked() {
            return;
        }
        // SAFETY: the set is this thread's, and is not used again. Stopping one that has not started only fails.
        unsafe {
            (self.papi.stop)(self.handle, ptr::null_mut());
            (self.papi.cleanup_eventset)(self.handle);
            (self.papi.destroy_eventset)(&mut self.handle);
        }
    }
}

/// Frees what the library keeps for the calling thread, which is ending and has no event set left.
pub(super) fn unregister_thread() {
    if let Ok(papi) = Papi::get() {
        // SAFETY: the library is initialized, and only fails for a thread that it does not know.
        unsafe { (papi.unregister_thread)() };
    }
}
