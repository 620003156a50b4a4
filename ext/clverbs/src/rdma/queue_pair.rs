//! `RDMA::QueuePair`, `RDMA::Batch`, `RDMA::SharedReceiveQueue` and `RDMA::AddressHandle`.

use std::cell::RefCell;

use clverbs_rdma::{self as rdma, Capabilities, Features, Opcode, Queues, Sizing, Transport};
use magnus::{Error, Module, RArray, RHash, RModule, Ruby, TypedData, Value, method};

use super::attributes::{attributes, path, to_hash};
use super::completion::Queue;
use super::context::ProtectionDomain;
use super::error::{attempt, check};
use super::request::{each_opcode, request, with_requests};
use super::wrapper::{define_class, unwrap, whole};
use crate::trace::attach;

resource!(QueuePair(QueuePair), "RDMA::QueuePair");
resource!(Shared(SharedReceiveQueue), "RDMA::SharedReceiveQueue");
resource!(AddressHandle(AddressHandle), "RDMA::AddressHandle");

#[magnus::wrap(class = "RDMA::Batch", free_immediately, wb_protected)]
struct Batch(RefCell<rdma::Batch>);

/// In the order of `ibv_qp_cap`.
type Limits = [u32; 5];

fn create_qp(
    ruby: &Ruby,
    pd: &ProtectionDomain,
    transport: usize,
    (send, recv, shared): (Value, Value, Option<Value>),
    (most, least): (Limits, Limits),
    (max_message, has_atomics, has_unsignalled_sends): (u32, bool, bool),
) -> Result<QueuePair, Error> {
    let transport = [Transport::Rc, Transport::Uc, Transport::Ud][transport];
    let (send, recv) = (unwrap::<Queue>(ruby, &send)?.get(ruby)?, unwrap::<Queue>(ruby, &recv)?.get(ruby)?);
    let shared = shared.map(|shared| unwrap::<Shared>(ruby, &shared)?.get(ruby)).transpose()?;
    let queues = || Queues { send: send.clone(), recv: recv.clone(), shared: shared.clone() };
    let [most, least] = [most, least].map(|[max_send_wr, max_recv_wr, max_send_sge, max_recv_sge, max_inline_data]| {
        Capabilities { max_send_wr, max_recv_wr, max_send_sge, max_recv_sge, max_inline_data }
    });
    let (sizing, features) = (Sizing { most, least }, Features { max_message, has_atomics, has_unsignalled_sends });
    attempt(ruby, || pd.0.get()?.create_qp(transport, queues(), sizing, features)).map(QueuePair)
}

fn create_srq(ruby: &Ruby, pd: &ProtectionDomain, max_wr: u32, max_sge: u32) -> Result<Shared, Error> {
    attempt(ruby, || pd.0.get()?.create_srq(max_wr, max_sge)).map(Shared)
}

fn create_ah(
    ruby: &Ruby,
    pd: &ProtectionDomain,
    way: RHash,
    qp_num: Value,
    qkey: Value,
) -> Result<AddressHandle, Error> {
    let (way, qp_num, qkey) = (path(ruby, way)?, whole(ruby, qp_num, "qp_num")?, whole(ruby, qkey, "qkey")?);
    attempt(ruby, || pd.0.get()?.create_ah(way, qp_num, qkey)).map(AddressHandle)
}

fn number(ruby: &Ruby, own: &QueuePair) -> Result<u32, Error> {
    Ok(own.get(ruby)?.number())
}

fn capabilities(ruby: &Ruby, own: &QueuePair) -> Result<Vec<u32>, Error> {
    let given = own.get(ruby)?.capabilities();
    Ok(vec![given.max_send_wr, given.max_recv_wr, given.max_send_sge, given.max_recv_sge, given.max_inline_data])
}

fn modify(ruby: &Ruby, own: &QueuePair, changes: RHash) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.modify(attributes(ruby, changes)?))
}

fn attribute_names(ruby: &Ruby, _: &QueuePair) -> RArray {
    ruby.ary_from_iter(rdma::Attributes::names().map(|name| ruby.sym_new(name)))
}

fn query(ruby: &Ruby, own: &QueuePair) -> Result<RHash, Error> {
    to_hash(ruby, check(ruby, own.get(ruby)?.query())?)
}

fn address_to(ruby: &Ruby, own: &QueuePair, destination: Option<&AddressHandle>) -> Result<(), Error> {
    own.get(ruby).map(|qp| qp.set_destination(destination.map(|address| address.0.clone())))
}

/// The calls in a hot loop unwrap their receiver themselves, since magnus would set up an exception handler for that.
#[inline]
fn post_one(ruby: &Ruby, own: Value, opcode: Opcode, arguments: &[Value]) -> Result<(), Error> {
    let request = request(ruby, opcode, arguments)?;
    check(ruby, unwrap::<QueuePair>(ruby, &own)?.0.with(|qp| qp.post(&request)))
}

fn post(ruby: &Ruby, own: Value, list: Value) -> Result<(), Error> {
    let QueuePair(handle) = unwrap(ruby, &own)?;
    with_requests(ruby, list, |requests| match requests {
        [request] => handle.with(|qp| qp.post(request)),
        _ => rdma::Batch::new(handle, requests)?.post(),
    })
}

fn prepare(ruby: &Ruby, own: &QueuePair, list: Value) -> Result<Batch, Error> {
    with_requests(ruby, list, |requests| rdma::Batch::new(&own.0, requests)).map(|batch| Batch(batch.into()))
}

fn post_batch(ruby: &Ruby, own: Value) -> Result<(), Error> {
    attach(ruby);
    let posted = unwrap::<Batch>(ruby, &own)?.0.borrow_mut().post();
    check(ruby, posted)
}

mod shared {
    use super::*;

    fn max_wr(ruby: &Ruby, own: &Shared) -> Result<usize, Error> {
        Ok(own.get(ruby)?.max_wr())
    }

    fn arm(ruby: &Ruby, own: &Shared, limit: u32) -> Result<(), Error> {
        check(ruby, own.get(ruby)?.arm(limit))
    }

    fn post(ruby: &Ruby, own: &Shared, batch: Value) -> Result<(), Error> {
        with_requests(ruby, batch, |requests| own.0.get()?.post_all(requests))
    }

    fn post_recv(ruby: &Ruby, own: &Shared, arguments: &[Value]) -> Result<(), Error> {
        let request = request(ruby, Opcode::Recv, arguments)?;
        check(ruby, own.get(ruby)?.post(&request))
    }

    pub fn init(ruby: &Ruby, rdma: RModule) -> Result<(), Error> {
        let class = Shared::define_class(ruby, rdma)?;
        methods!(class, max_wr / 0, post / 1);
        natives!(class, arm / 1);
        class.define_method("post_recv", method!(post_recv, -1))
    }
}

pub fn init(ruby: &Ruby, rdma: RModule) -> Result<(), Error> {
    natives!(ProtectionDomain::class(ruby), create_qp / 4, create_srq / 2, create_ah / 3);

    let class = QueuePair::define_class(ruby, rdma)?;
    methods!(class, post / 1, prepare / 1);
    natives!(class, number / 0, capabilities / 0, modify / 1, attribute_names / 0, query / 0, address_to / 1);
    macro_rules! poster {
        ($name:literal, $opcode:ident) => {
            class.define_method(
                concat!("post_", $name),
                method!(|ruby: &Ruby, own: Value, all: &[Value]| post_one(ruby, own, Opcode::$opcode, all), -1),
            )?
        };
    }
    each_opcode!(poster);

    let class = define_class::<Batch>(ruby, rdma, "Batch")?;
    class.define_method("post", method!(post_batch, 0))?;
    class.define_method("size", method!(|own: &Batch| own.0.borrow().size(), 0))?;

    AddressHandle::define_class(ruby, rdma)?;
    shared::init(ruby, rdma)
}
