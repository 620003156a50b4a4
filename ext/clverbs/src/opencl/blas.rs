//! `OpenCL::CLBlast`.

use super::element_type::ElementType;
use super::event::Event;
use super::memory::Memory;
use super::queue::Queue;
use super::wrapper::Wrapper;
use crate::vm::with_vm;
use clverbs_opencl as cl;
use magnus::{Error, Module, Object, RModule, Ruby, Value, function};

/// A buffer, and whether it holds its matrix transposed.
type Operand = (Value, bool);

/// `sizes` are m, n and k.
fn multiply(
    ruby: &Ruby,
    queue: &Queue,
    element: &ElementType,
    sizes: [usize; 3],
    left: Operand,
    right: Operand,
    product: Value,
) -> Result<Event, Error> {
    let matrix = |(buffer, is_transposed): Operand| {
        Memory::unwrap(ruby, buffer).map(|buffer| cl::Matrix { buffer, is_transposed })
    };
    let (queue, matrices) = (queue.get(ruby)?, [matrix(left)?, matrix(right)?, matrix((product, false))?]);
    with_vm(ruby, |vm| vm.attempt(|| queue.multiply(vm, element.get().scalar, sizes, &matrices)).map(Event::from))
}

pub fn init(_: &Ruby, opencl: RModule) -> Result<(), Error> {
    let module = opencl.define_module("CLBlast")?;
    module.define_singleton_method("installed?", function!(cl::has_blas, 0))?;
    module.define_singleton_method("multiply", function!(multiply, 6))
}
