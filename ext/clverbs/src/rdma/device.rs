//! What `RDMA::Device` is made from.

use magnus::{Error, Object, RModule, Ruby, function};

use super::error::to_ruby;

pub fn init(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("devices", function!(devices, 0))
}

/// The name and GUID of each device.
///
/// This keeps the GVL. Listing waits for nothing, and it means that no other thread can fork while
/// libibverbs holds its list lock, so a child can always list again.
fn devices(ruby: &Ruby) -> Result<Vec<(String, u64)>, Error> {
    let devices = clverbs_rdma::devices().map_err(|error| to_ruby(ruby, &error))?;
    Ok(devices.into_iter().map(|device| (device.name, device.guid.into())).collect())
}
