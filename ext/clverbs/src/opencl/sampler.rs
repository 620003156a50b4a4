//! `OpenCL::Sampler`.

use super::context::Context;
use super::wrapper::{Wrapper, check};
use clverbs_opencl as cl;
use magnus::{Error, RModule, Ruby, TypedData};

wrapper!(Sampler, "OpenCL::Sampler", "sampler");

fn create_sampler(
    ruby: &Ruby,
    own: &Context,
    normalized: bool,
    addressing: u32,
    filter: u32,
    more: Vec<u64>,
) -> Result<Sampler, Error> {
    check(ruby, cl::Sampler::new(&own.get(ruby)?, normalized, addressing, filter, &more)).map(Sampler::from)
}

fn context(ruby: &Ruby, own: &Sampler) -> Result<Context, Error> {
    Ok(own.get(ruby)?.context().clone().into())
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    methods!(Sampler::define_class(ruby, opencl)?, context / 0);
    natives!(Context::class(ruby), create_sampler / 4);
    Ok(())
}
