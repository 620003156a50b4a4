//! Where a datagram goes.

use std::sync::Arc;

use ibverbs_sys::ibv_ah;

use crate::handle::Owned;
use crate::{Handle, Path, ProtectionDomain, Resource, Result};

/// A path, with the queue pair at its end.
pub struct AddressHandle {
    pub(crate) raw: Owned<ibv_ah>,
    pub(crate) qp_num: u32,
    pub(crate) qkey: u32,
    pub(crate) pd: Arc<ProtectionDomain>,
}

impl Resource for AddressHandle {
    const NOUN: &'static str = "address handle";
}

impl ProtectionDomain {
    pub fn create_ah(self: Arc<Self>, mut path: Path, qp_num: u32, qkey: u32) -> Result<Handle<AddressHandle>> {
        let verbs = self.context.verbs;
        // SAFETY: the domain is alive, and a path holds no pointers.
        let raw = unsafe {
            Owned::new("ibv_create_ah", (verbs.ibv_create_ah)(self.raw.as_ptr(), &mut path.0), verbs.ibv_destroy_ah)
        }?;
        Ok(self.context.children.register(AddressHandle { raw, qp_num, qkey, pd: self.clone() }))
    }
}
