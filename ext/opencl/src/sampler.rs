//! Samplers.

use crate::driver::Handle;
use crate::error::ensure;
use crate::info::object;
use crate::{Context, Resource, Result};
use cl3::ext::{
    CL_ADDRESS_MIRRORED_REPEAT, CL_ADDRESS_NONE, CL_FILTER_LINEAR, CL_FILTER_NEAREST, CL_SAMPLER_ADDRESSING_MODE,
    CL_SAMPLER_FILTER_MODE, CL_SAMPLER_NORMALIZED_COORDS,
};
use std::sync::Arc;

pub struct Sampler {
    pub(crate) handle: Handle,
    pub(crate) context: Arc<Context>,
}

object!(Sampler, clGetSamplerInfo);

impl Resource for Sampler {}

impl Sampler {
    /// `more` holds further name and value pairs, which need OpenCL 2.0.
    pub fn new(
        context: &Arc<Context>,
        normalized: bool,
        addressing: u32,
        filter: u32,
        more: &[u64],
    ) -> Result<Arc<Self>> {
        context.require_images()?;
        let is_known = (CL_ADDRESS_NONE..=CL_ADDRESS_MIRRORED_REPEAT).contains(&addressing)
            && matches!(filter, CL_FILTER_NEAREST | CL_FILTER_LINEAR);
        ensure!(is_known, CL_INVALID_VALUE, "{addressing:#x} is no AddressingMode, or {filter:#x} no FilterMode");
        let created = if more.is_empty() {
            // SAFETY: the context is alive.
            unsafe { create!(clCreateSampler(context.raw(), normalized.into(), addressing, filter)) }
        } else {
            context.require((2, 0), "clCreateSamplerWithProperties")?;
            let basic = [
                CL_SAMPLER_NORMALIZED_COORDS,
                normalized.into(),
                CL_SAMPLER_ADDRESSING_MODE,
                addressing,
                CL_SAMPLER_FILTER_MODE,
                filter,
            ];
            let list = [&basic.map(u64::from), more, &[0, 0]].concat();
            // SAFETY: the context is alive, and the list is terminated whether or not its pairs are whole.
            unsafe { create!(clCreateSamplerWithProperties(context.raw(), list.as_ptr())) }
        };
        let raw = created.map_err(|error| {
            error.about(format_args!(
                "addressing mode {addressing:#x}, filter mode {filter:#x}, normalized {normalized}"
            ))
        })?;
        Ok(Arc::new(Self { handle: Handle::owned(raw, cl3::OpenCl::clReleaseSampler), context: context.clone() }))
    }

    pub fn context(&self) -> &Arc<Context> {
        &self.context
    }
}
