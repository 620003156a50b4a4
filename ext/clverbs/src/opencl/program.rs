//! `OpenCL::Program`.

use super::context::Context;
use super::device::Device;
use super::interpreter::with_vm;
use super::kernel::Kernel;
use super::wrapper::{Wrapper, answer, check, wrap_all};
use super::{dispatcher, launch};
use crate::vm::{bytes_of, entries};
use clverbs_opencl as cl;
use magnus::rb_sys::FromRawId;
use magnus::typed_data::Obj;
use magnus::value::{Id, OpaqueId, ReprValue};
use magnus::{Error, Module, Object, RArray, RModule, RString, Ruby, Symbol, TryConvert, Value, method};
use std::cell::RefCell;
use std::sync::Arc;

// The kernels are those launched by name. No script sees them, so their arguments are nobody else's.
wrapper!(Program, "OpenCL::Program", "program", kernels: RefCell<Vec<(OpaqueId, Arc<cl::Kernel>)>>);

impl Program {
    #[inline]
    fn launchable(&self, ruby: &Ruby, name: Id) -> Result<Option<Arc<cl::Kernel>>, Error> {
        let id = OpaqueId::from(name);
        let known = self.kernels.borrow().iter().find(|(known, _)| *known == id).map(|(_, kernel)| kernel.clone());
        if let Some(kernel) = known {
            return if cl::forked() { check(ruby, Err(cl::Error::Forked)) } else { Ok(Some(kernel)) };
        }
        with_vm(ruby, |vm| match new_kernel(vm, &self.get(ruby)?, name.name()?) {
            Err(cl::Error::Driver { code: INVALID_KERNEL_NAME | INVALID_PROGRAM_EXECUTABLE, .. }) => Ok(None),
            made => {
                let kernel = vm.check(made)?;
                // The program may have been released meanwhile.
                self.get(ruby)?;
                self.kernels.borrow_mut().push((id, kernel.clone()));
                Ok(Some(kernel))
            }
        })
    }
}

const INVALID_PROGRAM_EXECUTABLE: i32 = -45;
const INVALID_KERNEL_NAME: i32 = -46;
const INVALID_OPERATION: i32 = -59;

/// The driver makes this wait while another thread has it compiling the program.
fn new_kernel(vm: &dyn cl::Interpreter, program: &Arc<cl::Program>, name: &str) -> cl::Result<Arc<cl::Kernel>> {
    vm.unlocked(|| cl::Kernel::new(program, name))
}

fn context(ruby: &Ruby, own: &Program) -> Result<Context, Error> {
    Ok(own.get(ruby)?.context().clone().into())
}

fn devices(ruby: &Ruby, own: &Program) -> Result<RArray, Error> {
    Ok(wrap_all::<_, Device>(ruby, check(ruby, own.get(ruby)?.devices())?))
}

fn forget_kernels(own: &Program) {
    own.kernels.take();
}

fn build(ruby: &Ruby, own: &Program, devices: Value, options: String) -> Result<(), Error> {
    let (program, devices) = (own.get(ruby)?, Device::unwrap_all(ruby, devices)?);
    with_vm(ruby, |vm| {
        vm.check(program.build(vm, &devices, &options).or_else(|error| match error {
            // The kernels that stand in the way may be garbage.
            cl::Error::Driver { code: INVALID_OPERATION, .. } => {
                ruby.gc_start();
                program.build(vm, &devices, &options)
            }
            error => Err(error),
        }))
    })
}

/// `headers` are pairs of a name and a program.
fn compile(ruby: &Ruby, own: &Program, devices: Value, options: String, headers: RArray) -> Result<(), Error> {
    let header = |pair| {
        <(String, Value)>::try_convert(pair).and_then(|(name, program)| Ok((name, Program::unwrap(ruby, program)?)))
    };
    let headers = entries(headers).map(header).collect::<Result<Vec<_>, _>>()?;
    let (program, devices) = (own.get(ruby)?, Device::unwrap_all(ruby, devices)?);
    with_vm(ruby, |vm| vm.check(program.compile(vm, &devices, &options, &headers)))
}

fn specialize(ruby: &Ruby, own: &Program, id: u32, value: RString) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.specialize(id, &bytes_of(value)))
}

fn on_destroy(ruby: &Ruby, own: &Program, token: u64) -> Result<(), Error> {
    check(ruby, own.get(ruby)?.on_destroy(dispatcher::destructor_callback(token)))
}

fn query_build(ruby: &Ruby, own: &Program, device: Value, property: u32) -> Result<RString, Error> {
    answer(ruby, own.get(ruby)?.query_build(&*Device::unwrap(ruby, device)?, property))
}

fn binaries(ruby: &Ruby, own: &Program) -> Result<RArray, Error> {
    let binaries = with_vm(ruby, |vm| vm.check(own.get(ruby)?.binaries(vm)))?;
    Ok(ruby.ary_from_iter(binaries.iter().map(|binary| ruby.str_from_slice(binary))))
}

fn create_kernel(ruby: &Ruby, own: &Program, name: String) -> Result<Kernel, Error> {
    with_vm(ruby, |vm| vm.check(new_kernel(vm, &own.get(ruby)?, &name)).map(Kernel::from))
}

/// `program.name(queue, global_work_size, *arguments, options = {})`. The kernel then becomes a method of this
/// program, which is quicker to call, unless that would hide a private one.
fn method_missing(ruby: &Ruby, own: Obj<Program>, values: &[Value]) -> Result<Value, Error> {
    ruby.check_arity(values.len(), 1..)?;
    let name = Id::from(Symbol::try_convert(values[0])?);
    let is_taken = |class: magnus::RClass| {
        Ok::<_, Error>(class.funcall("method_defined?", (name,))? || class.funcall("private_method_defined?", (name,))?)
    };
    if own.launchable(ruby, name)?.is_some() && !own.is_frozen() && !is_taken(own.singleton_class()?)? {
        own.define_singleton_method(name.name()?, method!(launch_own_name, -1))?;
    }
    launch_named(ruby, own, name, &values[1..])
}

fn launch_own_name(ruby: &Ruby, own: Obj<Program>, values: &[Value]) -> Result<Value, Error> {
    // SAFETY: inside a method, this is the name that it was defined under.
    launch_named(ruby, own, unsafe { Id::from_raw(rb_sys::rb_frame_this_func()) }, values)
}

#[inline]
fn launch_named(ruby: &Ruby, own: Obj<Program>, name: Id, values: &[Value]) -> Result<Value, Error> {
    match own.launchable(ruby, name)? {
        Some(kernel) => launch::with_arguments(ruby, &kernel, values, false).map(|event| ruby.into_value(event)),
        None => own.funcall("no_such_kernel", (name,)),
    }
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = Program::define_class(ruby, opencl)?;
    methods!(class, context / 0, devices / 0);
    class.define_method("method_missing", method!(method_missing, -1))?;
    natives!(class, forget_kernels / 0, build / 2, query_build / 2, binaries / 0, create_kernel / 1);
    natives!(class, compile / 3, specialize / 2, on_destroy / 1);
    Ok(())
}
