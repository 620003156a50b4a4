//! Connecting by address, through librdmacm.
//!
//! The library is never given a queue pair, only its number. So a connection is an ordinary queue pair on an ordinary
//! context, whose owner asks here for the attributes of each state.

mod sys;

use std::ffi::{CStr, c_int};
use std::time::Duration;
use std::{ptr, slice};

use ibverbs_sys::ibv_device;
use libc::sockaddr_storage;

use crate::descriptor::Descriptor;
use crate::error::{check, refuse};
use crate::handle::{Owned, claim_process};
use crate::{Attributes, Handle, Resource, Result};

/// One end of a connection, or a listener. Each has an event channel of its own.
pub struct CmId {
    raw: Owned<sys::Id>,
    channel: EventChannel,
    library: &'static sys::Manager,
}

struct EventChannel {
    raw: Owned<sys::EventChannel, ()>,
    descriptor: Descriptor,
}

impl Resource for CmId {
    const NOUN: &'static str = "connection or listener";
}

/// How many reads and atomics may be under way towards this end, and from it.
#[derive(Clone, Copy)]
pub struct Depths {
    pub inbound: u8,
    pub outbound: u8,
}

pub struct CmEvent {
    /// An `rdma_cm_event_type`.
    pub kind: u32,
    pub status: c_int,
    pub depths: Depths,
    /// What the peer gave to `connect` or `accept`, which a transport may have padded.
    pub private_data: Vec<u8>,
    /// The new end, of a request to connect.
    pub id: Option<Handle<CmId>>,
}

/// Calls a function of the library with the id as its first argument.
macro_rules! call {
    ($own:ident.$function:ident($($argument:expr),*)) => {
        // SAFETY: the id is alive, and has a device where the function assumes one. Each other pointer is to a value
        // of the caller's.
        check(stringify!($function), unsafe { ($own.library.$function)($own.raw.as_ptr(), $($argument),*) })
    };
}

impl EventChannel {
    fn new(library: &sys::Manager) -> Result<Self> {
        // SAFETY: the channel is alive once it is owned.
        unsafe {
            let channel = (library.rdma_create_event_channel)();
            let raw = Owned::new("rdma_create_event_channel", channel, library.rdma_destroy_event_channel)?;
            Ok(Self { raw, descriptor: Descriptor::new((*channel).fd)? })
        }
    }
}

impl CmId {
    pub fn open() -> Result<Handle<Self>> {
        claim_process()?;
        let library = sys::manager()?;
        let (channel, mut id) = (EventChannel::new(library)?, ptr::null_mut());
        // SAFETY: the channel outlives the id, which stays null after a failure.
        let raw = unsafe {
            (library.rdma_create_id)(channel.raw.as_ptr(), &mut id, ptr::null_mut(), sys::PORT_SPACE_TCP);
            Owned::new("rdma_create_id", id, library.rdma_destroy_id)
        }?;
        Ok(Handle::new(Self { raw, channel, library }))
    }

    /// An address is the bytes of a `sockaddr`.
    pub fn listen(&self, address: &[u8], backlog: c_int) -> Result<()> {
        let address = socket_address(address)?;
        call!(self.rdma_bind_addr(&address))?;
        call!(self.rdma_listen(backlog))
    }

    pub fn resolve_address(&self, address: &[u8], source: Option<&[u8]>, milliseconds: c_int) -> Result<()> {
        let (address, source) = (socket_address(address)?, source.map(socket_address).transpose()?);
        call!(self.rdma_resolve_addr(source.as_ref().map_or(ptr::null(), ptr::from_ref), &address, milliseconds))
    }

    /// The type of service of the route that is yet to be resolved, in both directions.
    pub fn set_tos(&self, mut tos: u8) -> Result<()> {
        call!(self.rdma_set_option(sys::OPTION_ID, sys::OPTION_ID_TOS, ptr::from_mut(&mut tos).cast(), 1))
    }

    pub fn resolve_route(&self, milliseconds: c_int) -> Result<()> {
        self.device()?;
        call!(self.rdma_resolve_route(milliseconds))
    }

    pub fn connect(&self, qp_num: u32, depths: Depths, private_data: &[u8]) -> Result<()> {
        self.device()?;
        let mut parameters = parameters(qp_num, depths, private_data)?;
        call!(self.rdma_connect(&mut parameters))
    }

    pub fn accept(&self, qp_num: u32, depths: Depths, private_data: &[u8]) -> Result<()> {
        self.device()?;
        let mut parameters = parameters(qp_num, depths, private_data)?;
        call!(self.rdma_accept(&mut parameters))
    }

    pub fn establish(&self) -> Result<()> {
        call!(self.rdma_establish())
    }

    pub fn disconnect(&self) -> Result<()> {
        self.device()?;
        call!(self.rdma_disconnect())
    }

    /// What moves this end's queue pair to `state`.
    pub fn attributes(&self, state: u32) -> Result<Attributes> {
        let (mut attributes, mut mask) = (Attributes::default(), 0);
        attributes.0.qp_state = state;
        call!(self.rdma_init_qp_attr(&mut attributes.0, &mut mask))?;
        attributes.1.0 = mask as u32;
        Ok(attributes)
    }

    /// The device's name and the port's number, once an address has chosen them.
    pub fn port(&self) -> Option<(String, u8)> {
        let device = self.device().ok()?;
        // SAFETY: the id is alive, and so is its device, whose name is a C string.
        let (name, number) = unsafe { (CStr::from_ptr((*device).name.as_ptr()), (*self.raw.as_ptr()).port_num) };
        Some((name.to_string_lossy().into_owned(), number))
    }

    /// Several of the library's functions follow this pointer without a check.
    fn device(&self) -> Result<*const ibv_device> {
        // SAFETY: the id is alive, and keeps the library's own context open once it has one.
        unsafe {
            let context = (*self.raw.as_ptr()).verbs;
            if context.is_null() {
                refuse!(Argument, "no address has chosen a device for this connection yet");
            }
            Ok((*context).device)
        }
    }

    /// The local and the remote one.
    pub fn addresses(&self) -> [[u8; size_of::<sockaddr_storage>()]; 2] {
        let id = self.raw.as_ptr();
        // SAFETY: the id is alive, and the library zeroed it.
        unsafe { [&raw const (*id).local, &raw const (*id).remote].map(|address| ptr::read(address.cast())) }
    }

    pub fn await_event(&self, at_most: Duration) {
        self.channel.descriptor.sleep(at_most);
    }

    pub fn next_event(&self) -> Result<Option<CmEvent>> {
        let (library, mut raw) = (self.library, ptr::null_mut());
        // SAFETY: the channel is alive. The event is copied with its private data, which is null or as long as it
        // says, then acknowledged at once, since destroying or migrating an id would block until then.
        let (sys::Event { id, kind, status, parameters, .. }, private_data) = unsafe {
            if (library.rdma_get_cm_event)(self.channel.raw.as_ptr(), &mut raw) != 0 {
                return Ok(None);
            }
            let event = raw.read();
            let sys::Parameters { private_data: start, private_data_len: length, .. } = event.parameters;
            let data = if start.is_null() { Vec::new() } else { slice::from_raw_parts(start, length.into()).to_vec() };
            (library.rdma_ack_cm_event)(raw);
            (event, data)
        };
        // SAFETY: a request comes with a new id, which is ours to destroy.
        let id = (kind == sys::CONNECT_REQUEST).then(|| unsafe { self.adopt(id) }).transpose()?;
        let depths = Depths { inbound: parameters.responder_resources, outbound: parameters.initiator_depth };
        Ok(Some(CmEvent { kind, status, depths, private_data, id }))
    }

    /// # Safety
    /// The id must be alive, and have no owner.
    unsafe fn adopt(&self, id: *mut sys::Id) -> Result<Handle<Self>> {
        let library = self.library;
        // SAFETY: the caller's promise.
        let raw = unsafe { Owned::new("rdma_get_cm_event", id, library.rdma_destroy_id) }?;
        let adopted = Self { raw, channel: EventChannel::new(library)?, library };
        call!(adopted.rdma_migrate_id(adopted.channel.raw.as_ptr()))?;
        Ok(Handle::new(adopted))
    }
}

/// The result points into `private_data`.
fn parameters(qp_num: u32, depths: Depths, private_data: &[u8]) -> Result<sys::Parameters> {
    let Ok(private_data_len) = private_data.len().try_into() else {
        refuse!(Argument, "a connection's private data has at most 255 bytes")
    };
    Ok(sys::Parameters {
        private_data: private_data.as_ptr(),
        private_data_len,
        responder_resources: depths.inbound,
        initiator_depth: depths.outbound,
        flow_control: 0,
        retry_count: 7,
        rnr_retry_count: 7,
        srq: 0,
        qp_num,
    })
}

fn socket_address(bytes: &[u8]) -> Result<sockaddr_storage> {
    let mut padded = [0; size_of::<sockaddr_storage>()];
    let Some(start) = padded.get_mut(..bytes.len()) else { refuse!(Argument, "a socket address is not that long") };
    start.copy_from_slice(bytes);
    // SAFETY: any bytes are a `sockaddr_storage`.
    Ok(unsafe { ptr::read_unaligned(padded.as_ptr().cast()) })
}
