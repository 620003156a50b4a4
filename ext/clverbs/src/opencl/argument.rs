//! The one conversion from a Ruby value to a kernel argument.

use super::element_type::{ElementType, encode};
use super::interpreter::Vm;
use super::memory::Memory;
use super::queue::Queue;
use super::sampler::Sampler;
use super::wrapper::Wrapper;
use super::{Constant, HostRange};
use crate::vm::{bytes_of, downcast_ref, entries};
use clverbs_opencl::{self as cl, Argument, Bytes, Checked, ParameterType};
use magnus::value::{LazyId, ReprValue};
use magnus::{Error, RArray, RClass, RModule, RString, Value};

static VECTOR: Constant<RClass> = Constant::new("Vector");
static LOCAL: Constant<RClass> = Constant::new("LocalMemory");
static ARGUMENTS: Constant<RModule> = Constant::new("Arguments");
static ELEMENT: LazyId = LazyId::new("element");
static TO_BINARY: LazyId = LazyId::new("to_binary");
static ADAPT: LazyId = LazyId::new("adapt");

/// How often one argument may be turned into another before it is taken for a loop.
const MAX_ADAPTATIONS: usize = 4;

/// What is not known here is offered to `Arguments.adapt`, which asks it for `to_kernel_argument`.
#[inline(always)]
pub fn convert<'k>(vm: &Vm<'_>, kernel: &'k cl::Kernel, index: usize, given: Value) -> Result<Checked<'k>, Error> {
    let mut value = given;
    for _ in 0..MAX_ADAPTATIONS {
        if let Some(argument) = recognize(vm, kernel, index, value)? {
            return vm.check(kernel.check(vm, index, argument));
        }
        vm.has_adapted.set(true);
        value = ARGUMENTS.get(vm.ruby)?.funcall(*ADAPT, (value, vm.check(kernel.writes(index))?))?;
    }
    vm.check(kernel.parameter_type(vm, index))?;
    vm.check(Err(kernel.mismatch(index, &given.class().to_string())))
}

#[inline(always)]
fn recognize(vm: &Vm<'_>, kernel: &cl::Kernel, index: usize, value: Value) -> Result<Option<Argument>, Error> {
    let ruby = vm.ruby;
    Ok(Some(if let Some(memory) = downcast_ref::<Memory>(&value) {
        if memory.reference().is_released() {
            return vm
                .check(Err(cl::Error::Released("the memory has been released".into()).about(kernel.describe(index))));
        }
        Argument::Memory(memory.get(ruby)?, memory.element())
    } else if is_plain(vm, value) {
        let Some(ParameterType::BuiltIn(wanted)) = vm.check(kernel.parameter_type(vm, index))? else {
            return vm.check(Err(kernel.mismatch(index, &format!("a plain {}", value.class()))));
        };
        let mut bytes = Bytes::from_elem(0, wanted.size());
        encode(wanted, value, &mut bytes).map_err(|failure| failure.about(ruby, kernel.describe(index)))?;
        Argument::Value(bytes, Some(wanted))
    } else if value.is_nil() {
        Argument::Null
    } else if let Some(packed) = RString::from_value(value) {
        Argument::Value(bytes_of(packed), None)
    } else if value.is_kind_of(VECTOR.get(ruby)?) {
        let element = value.funcall::<_, _, &ElementType>(*ELEMENT, ())?.get();
        Argument::Value(bytes_of(value.funcall(*TO_BINARY, ())?), Some(element))
    } else if value.is_kind_of(LOCAL.get(ruby)?) {
        let size = value.funcall("size", ())?;
        if value.funcall("or_null?", ())? { Argument::Absent(size) } else { Argument::Local(size) }
    } else if let Some(region) = downcast_ref::<HostRange>(&value) {
        Argument::Svm(Box::new(region.get(ruby)?))
    } else if let Some(sampler) = downcast_ref::<Sampler>(&value) {
        Argument::Sampler(sampler.get(ruby)?)
    } else if let Some(queue) = downcast_ref::<Queue>(&value) {
        Argument::Queue(queue.get(ruby)?)
    } else {
        return Ok(None);
    }))
}

/// Tells the arguments that converted themselves that they have been launched with, or set, or refused.
#[inline]
pub fn conclude(vm: &Vm<'_>, arguments: &[Value]) -> Result<(), Error> {
    if vm.has_adapted.take() {
        ARGUMENTS.get(vm.ruby)?.funcall::<_, _, Value>("conclude", arguments)?;
    }
    Ok(())
}

/// A number, or an Array that starts as one of numbers.
#[inline]
fn is_plain(vm: &Vm<'_>, value: Value) -> bool {
    let first = RArray::from_value(value).map_or(Some(value), |array| entries(array).next());
    first.is_none_or(|first| magnus::Float::from_value(first).is_some() || first.is_kind_of(vm.ruby.class_numeric()))
}
