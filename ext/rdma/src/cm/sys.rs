//! What is needed of rdma_cma.h, which `ibverbs-sys` does not cover.

use std::ffi::{c_int, c_void};

use ibverbs_sys::{ibv_context, ibv_qp_attr};
use libc::sockaddr_storage;

pub const PORT_SPACE_TCP: c_int = 0x106;
pub const OPTION_ID: c_int = 0;
pub const OPTION_ID_TOS: c_int = 0;
pub const CONNECT_REQUEST: u32 = 4;

#[repr(C)]
pub struct EventChannel {
    pub fd: c_int,
}

/// The start of `rdma_cm_id`.
#[repr(C)]
pub struct Id {
    pub verbs: *mut ibv_context,
    channel_context_and_qp: [*mut c_void; 3],
    pub local: sockaddr_storage,
    pub remote: sockaddr_storage,
    gids_and_pkey: [u64; 5],
    paths: *mut c_void,
    path_count: usize,
    port_space: c_int,
    pub port_num: u8,
}

#[repr(C)]
pub struct Parameters {
    pub private_data: *const u8,
    pub private_data_len: u8,
    pub responder_resources: u8,
    pub initiator_depth: u8,
    pub flow_control: u8,
    pub retry_count: u8,
    pub rnr_retry_count: u8,
    pub srq: u8,
    pub qp_num: u32,
}

/// The start of `rdma_cm_event`.
#[repr(C)]
pub struct Event {
    pub id: *mut Id,
    listen_id: *mut Id,
    pub kind: u32,
    pub status: c_int,
    pub parameters: Parameters,
}

library!(Manager manager "librdmacm" {
    fn rdma_create_event_channel() -> *mut EventChannel;
    fn rdma_destroy_event_channel(*mut EventChannel);
    fn rdma_create_id(*mut EventChannel, *mut *mut Id, *mut c_void, c_int) -> c_int;
    fn rdma_destroy_id(*mut Id) -> c_int;
    fn rdma_migrate_id(*mut Id, *mut EventChannel) -> c_int;
    fn rdma_bind_addr(*mut Id, *const sockaddr_storage) -> c_int;
    fn rdma_set_option(*mut Id, c_int, c_int, *mut c_void, usize) -> c_int;
    fn rdma_listen(*mut Id, c_int) -> c_int;
    fn rdma_resolve_addr(*mut Id, *const sockaddr_storage, *const sockaddr_storage, c_int) -> c_int;
    fn rdma_resolve_route(*mut Id, c_int) -> c_int;
    fn rdma_init_qp_attr(*mut Id, *mut ibv_qp_attr, *mut c_int) -> c_int;
    fn rdma_connect(*mut Id, *mut Parameters) -> c_int;
    fn rdma_accept(*mut Id, *mut Parameters) -> c_int;
    fn rdma_establish(*mut Id) -> c_int;
    fn rdma_disconnect(*mut Id) -> c_int;
    fn rdma_get_cm_event(*mut EventChannel, *mut *mut Event) -> c_int;
    fn rdma_ack_cm_event(*mut Event) -> c_int;
});
