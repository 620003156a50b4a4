//! `RDMA::CmId`, which is private: librdmacm's end of a connection, or a listener.

use clverbs_rdma::{self as rdma, Depths};
use magnus::{Error, Object, RHash, RModule, RString, Ruby, function};

use super::attributes::to_hash;
use super::error::{attempt, check};
use super::queue_pair::QueuePair;
use super::wrapper::stretch;
use crate::vm::{bytes_of, unlocked};

resource!(CmId(CmId), "RDMA::CmId");

fn open(ruby: &Ruby) -> Result<CmId, Error> {
    attempt(ruby, rdma::CmId::open).map(CmId)
}

fn listen(ruby: &Ruby, own: &CmId, address: RString, backlog: i32) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.listen(&bytes_of(address), backlog))
}

fn resolve_address(
    ruby: &Ruby,
    own: &CmId,
    address: RString,
    source: Option<RString>,
    milliseconds: i32,
) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.resolve_address(&bytes_of(address), source.map(bytes_of).as_deref(), milliseconds))
}

fn set_tos(ruby: &Ruby, own: &CmId, tos: u8) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.set_tos(tos))
}

fn resolve_route(ruby: &Ruby, own: &CmId, milliseconds: i32) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.resolve_route(milliseconds))
}

/// Soft-iWARP makes its TCP connection within this call.
fn connect(ruby: &Ruby, own: &CmId, qp_num: u32, inbound: u8, outbound: u8, data: RString) -> Result<(), Error> {
    let (id, data) = (own.get(ruby)?, bytes_of(data));
    check(ruby, unlocked(ruby, || id.connect(qp_num, Depths { inbound, outbound }, &data))?)
}

fn accept(ruby: &Ruby, own: &CmId, qp_num: u32, inbound: u8, outbound: u8, data: RString) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.accept(qp_num, Depths { inbound, outbound }, &bytes_of(data)))
}

fn establish(ruby: &Ruby, own: &CmId) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.establish())
}

/// Tells an iWARP queue pair that its driver has connected it.
fn note_connected(ruby: &Ruby, qp: &QueuePair) -> Result<(), Error> {
    qp.get(ruby).map(|qp| qp.note_connected())
}

/// Whether there was a connection to end.
fn disconnect(own: &CmId) -> bool {
    own.0.get().and_then(|id| id.disconnect()).is_ok()
}

fn attributes(ruby: &Ruby, own: &CmId, state: u32) -> Result<RHash, Error> {
    to_hash(ruby, check(ruby, own.get(ruby)?.attributes(state))?)
}

fn port(ruby: &Ruby, own: &CmId) -> Result<Option<(String, u8)>, Error> {
    Ok(own.get(ruby)?.port())
}

fn addresses(ruby: &Ruby, own: &CmId) -> Result<(RString, RString), Error> {
    let [local, remote] = own.get(ruby)?.addresses();
    Ok((ruby.str_from_slice(&local), ruby.str_from_slice(&remote)))
}

/// The type, the status, the inbound and outbound depths, the private data, and a request's new id.
type Event = (u32, i32, u8, u8, RString, Option<CmId>);

/// One stretch of a wait. An event is read under the GVL, so a request's id has moved to its own channel before
/// another thread can look.
fn next_event(ruby: &Ruby, own: &CmId, seconds: f64) -> Result<Option<Event>, Error> {
    if seconds > 0.0 {
        let id = own.get(ruby)?;
        unlocked(ruby, || id.await_event(stretch(seconds)))?;
    }
    let event = check(ruby, own.get(ruby)?.next_event())?;
    Ok(event.map(|rdma::CmEvent { kind, status, depths, private_data, id }| {
        (kind, status, depths.inbound, depths.outbound, ruby.str_from_slice(&private_data), id.map(CmId))
    }))
}

pub fn init(ruby: &Ruby, rdma: RModule) -> Result<(), Error> {
    let class = CmId::define_class(ruby, rdma)?;
    class.define_singleton_method("open", function!(open, 0))?;
    class.define_singleton_method("note_connected", function!(note_connected, 1))?;
    methods!(class, listen / 2, resolve_address / 3, resolve_route / 1, accept / 4, establish / 0);
    methods!(class, disconnect / 0, port / 0, set_tos / 1);
    natives!(class, connect / 4, attributes / 1, addresses / 0, next_event / 1);
    Ok(())
}
