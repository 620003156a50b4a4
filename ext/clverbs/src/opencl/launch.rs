//! A launch, from Ruby's values to the core's. The whole of it is native, since it is the call that loops make.

use super::argument;
use super::constant;
use super::event::Event;
use super::interpreter::{Vm, with_vm};
use super::queue::Queue;
use super::wrapper::Wrapper;
use crate::vm::entries;
use clverbs_opencl::{self as cl, Checked, Extent, Grid};
use magnus::error::ErrorType;
use magnus::value::{Lazy, ReprValue};
use magnus::{Error, Integer, RArray, RClass, RHash, RModule, Ruby, StaticSymbol, Value};
use smallvec::SmallVec;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

static OPTIONS: [Lazy<StaticSymbol>; 3] = [
    Lazy::new(|ruby| ruby.sym_new("local_work_size")),
    Lazy::new(|ruby| ruby.sym_new("global_work_offset")),
    Lazy::new(|ruby| ruby.sym_new("event_wait_list")),
];

/// Launches with `values`: a queue, a global size, the arguments, and perhaps a Hash of options.
pub fn with_arguments(ruby: &Ruby, kernel: &Arc<cl::Kernel>, values: &[Value], keep: bool) -> Result<Event, Error> {
    let (values, options) = match values {
        [rest @ .., last] if RHash::from_value(*last).is_some() => (rest, Some(*last)),
        _ => (values, None),
    };
    let [queue, global, arguments @ ..] = values else { return Err(wrong_count(ruby, kernel, values.len())) };
    if arguments.len() != kernel.arity() {
        return Err(wrong_count(ruby, kernel, values.len()));
    }
    let queue = Queue::unwrap(ruby, *queue)?;
    with_vm(ruby, |vm| {
        let mut checked = SmallVec::<[Checked; 8]>::new();
        let converted = arguments.iter().enumerate().try_for_each(|(index, value)| {
            argument::convert(vm, kernel, index, *value).map(|argument| checked.push(argument))
        });
        let launched = converted.and_then(|()| launch(vm, kernel, &queue, (*global, options), (&checked, keep)));
        // A `throw` that is on its way must meet no more Ruby code.
        if !launched.as_ref().is_err_and(|error| matches!(error.error_type(), ErrorType::Jump(_))) {
            argument::conclude(vm, arguments)?;
        }
        launched
    })
}

/// Launches with the arguments that have been set.
pub fn as_set(
    ruby: &Ruby,
    kernel: &Arc<cl::Kernel>,
    queue: &Arc<cl::Queue>,
    global: Value,
    options: Option<Value>,
) -> Result<Event, Error> {
    if clverbs_array::HAS_ALIASES.load(Relaxed) {
        constant::<RClass>(ruby, "Engine")?.funcall::<_, _, Value>("reconcile", ())?;
    }
    with_vm(ruby, |vm| launch(vm, kernel, queue, (global, options), (&[], false)))
}

#[inline]
fn launch(
    vm: &Vm<'_>,
    kernel: &Arc<cl::Kernel>,
    queue: &Arc<cl::Queue>,
    (global, options): (Value, Option<Value>),
    arguments: (&[Checked], bool),
) -> Result<Event, Error> {
    let ruby = vm.ruby;
    let mut grid = Grid { global: extent(ruby, kernel, "global_work_size", global)?, ..Grid::default() };
    let mut after = Vec::new();
    if let Some(options) = options.filter(|options| !options.is_nil()) {
        let [local, offset, events] = read_options(ruby, options)?;
        let dimensions = grid.global.len();
        grid.local = trim(extent(ruby, kernel, "local_work_size", local)?, dimensions, 1);
        grid.offset = trim(extent(ruby, kernel, "global_work_offset", offset)?, dimensions, 0);
        after = Event::unwrap_all(ruby, events)?;
    }
    vm.attempt(|| kernel.launch(vm, queue, &grid, arguments, &after)).map(Event::from)
}

fn read_options(ruby: &Ruby, options: Value) -> Result<[Value; 3], Error> {
    let options: RHash = magnus::TryConvert::try_convert(options)?;
    let names = OPTIONS.each_ref().map(|name| ruby.get_inner(name));
    let values = names.map(|name| options.get(name));
    if values.iter().flatten().count() != options.len() {
        constant::<RModule>(ruby, "Options")?.funcall::<_, _, Value>("check", (options, ruby.ary_from_iter(names)))?;
    }
    Ok(values.map(|value| value.unwrap_or(ruby.qnil().as_value())))
}

/// Takes nil, a size, or an Array of sizes.
#[inline]
fn extent(ruby: &Ruby, kernel: &cl::Kernel, name: &str, value: Value) -> Result<Extent, Error> {
    let size = |size: Value| match Integer::from_value(size).map(Integer::to_usize) {
        Some(Ok(size)) => Ok(size),
        _ => {
            let subject = format!("kernel {}: {name}", kernel.name());
            constant::<RModule>(ruby, "Options")?.funcall("size", (size, subject))
        }
    };
    match RArray::from_value(value) {
        Some(array) => entries(array).map(size).collect(),
        None if value.is_nil() => Ok(Extent::new()),
        None => Ok(Extent::from_buf_and_len([size(value)?, 0, 0], 1)),
    }
}

/// Drops surplus dimensions that change nothing, as in a local size of `[64, 1, 1]` for one dimension.
fn trim(mut extent: Extent, dimensions: usize, neutral: usize) -> Extent {
    while extent.len() > dimensions && extent.last() == Some(&neutral) {
        extent.pop();
    }
    extent
}

#[cold]
fn wrong_count(ruby: &Ruby, kernel: &cl::Kernel, given: usize) -> Error {
    let (signature, wanted, given) = (kernel.signature(), kernel.arity(), given.saturating_sub(2));
    let message = format!("kernel {signature} takes a queue, a global size and {wanted} arguments (given {given})");
    Error::new(ruby.exception_arg_error(), message)
}
