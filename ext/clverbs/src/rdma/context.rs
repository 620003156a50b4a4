//! `RDMA::Context` and `RDMA::ProtectionDomain`.

use clverbs_rdma as rdma;
use magnus::{Error, Module, RModule, Ruby, function};

use super::completion::Channel;
use super::error::attempt;
use super::wrapper::stretch;
use crate::vm::unlocked;

resource!(Context(Context), "RDMA::Context");
resource!(ProtectionDomain(ProtectionDomain), "RDMA::ProtectionDomain");

fn open(ruby: &Ruby, name: String) -> Result<Context, Error> {
    attempt(ruby, || rdma::Context::open(&name)).map(Context)
}

fn close_children(own: &Context) {
    own.0.get().iter().for_each(|context| context.close_children());
}

fn alloc_pd(ruby: &Ruby, own: &Context) -> Result<ProtectionDomain, Error> {
    attempt(ruby, || own.0.get()?.alloc_pd()).map(ProtectionDomain)
}

fn create_channel(ruby: &Ruby, own: &Context) -> Result<Channel, Error> {
    attempt(ruby, || own.0.get()?.create_channel()).map(Channel)
}

/// The type, the port and the queue pair's number.
type Event = (u32, Option<i32>, Option<u32>);

fn next_event(ruby: &Ruby, own: &Context, seconds: f64) -> Result<Option<Event>, Error> {
    let context = own.get(ruby)?;
    let event = context.next_event();
    if event.is_none() && seconds > 0.0 {
        unlocked(ruby, || context.await_event(stretch(seconds)))?;
    }
    Ok(event.map(|event| (event.kind, event.port, event.qp_num)))
}

pub fn init(ruby: &Ruby, rdma: RModule) -> Result<(), Error> {
    let class = Context::define_class(ruby, rdma)?;
    magnus::Object::singleton_class(class)?.define_private_method("native_open", function!(open, 1))?;
    natives!(class, close_children / 0, alloc_pd / 0, create_channel / 0, next_event / 1);
    ProtectionDomain::define_class(ruby, rdma).map(drop)
}
