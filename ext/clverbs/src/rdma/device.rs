//! What `RDMA::Device` is made from.
//!
//! These keep the GVL. They wait for nothing, and it means that no other thread can fork while libibverbs holds its
//! list lock, so a child can always list again.

use clverbs_rdma as rdma;
use magnus::{Error, Object, RArray, RModule, RString, Ruby, function};

use super::error::{attempt, check};

/// The name and GUID of each device.
fn devices(ruby: &Ruby) -> Result<Vec<(String, u64)>, Error> {
    Ok(check(ruby, rdma::devices())?.into_iter().map(|device| (device.name, device.guid.into())).collect())
}

fn describe(ruby: &Ruby, name: String) -> Result<(i32, RString, RArray, i32), Error> {
    let rdma::Description { transport, comp_vectors, device, ports } = attempt(ruby, || rdma::describe(&name))?;
    let ports = ruby.ary_from_iter(ports.iter().map(|port| ruby.str_from_slice(port)));
    Ok((transport, ruby.str_from_slice(&device), ports, comp_vectors))
}

pub fn init(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("devices", function!(devices, 0))?;
    native.define_singleton_method("describe", function!(describe, 1))
}
