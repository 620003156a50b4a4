//! `OpenCL::ArrayFile`: moving elements between an open file and buffers. Paths are Ruby's, in lib/clverbs/ndarray.

use super::named;
use crate::opencl::constant;
use crate::opencl::interpreter::{Vm, with_vm};
use crate::opencl::memory::Memory;
use crate::opencl::wrapper::Wrapper;
use crate::vm::{entries, unlocked};
use clverbs_formats::{self as formats, Format, Header, Reader, Sink, Type, WriteOptions};
use clverbs_opencl::{self as cl, Direction, lock};
use magnus::value::ReprValue;
use magnus::{Error, Exception, Module, Object, RArray, RClass, RModule, Ruby, Symbol, TryConvert, function};
use std::fs::File;
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::sync::{Arc, Mutex};

const FORMATS: [(&str, Format); 4] =
    [("npy", Format::Npy), ("npz", Format::Npz), ("safetensors", Format::Safetensors), ("png", Format::Png)];

/// An array to be written: its name, type and shape, its buffer, and the byte of that at which it starts.
type Entry<'a> = (String, Symbol, Vec<usize>, &'a Memory, usize);

enum Failure {
    Device(cl::Error),
    File(formats::Error),
}

impl From<cl::Error> for Failure {
    fn from(error: cl::Error) -> Self {
        Self::Device(error)
    }
}

impl From<formats::Error> for Failure {
    fn from(error: formats::Error) -> Self {
        Self::File(error)
    }
}

/// Yields the name, type, shape and whether it is in Fortran's order of every array, all at once. The block gives a
/// Buffer for each, which is then filled.
fn read(ruby: &Ruby, descriptor: i32, format: Symbol) -> Result<(), Error> {
    let (file, format) = (borrow(descriptor), format_of(ruby, format)?);
    let mut reader = check(ruby, unlocked(ruby, || format.open(&file))?)?;
    let describe = |header: &Header| {
        (ruby.str_new(&header.name), ruby.sym_new(header.ty.name), header.shape.clone(), header.is_fortran)
    };
    let headers = ruby.ary_new();
    reader.headers().iter().try_for_each(|header| headers.push(describe(header)))?;
    let buffers: RArray = ruby.yield_values((headers,))?;
    while check(ruby, unlocked(ruby, || reader.prepare())?)? {}
    for index in 0..reader.headers().len() {
        let buffer = buffers.entry::<&Memory>(index as isize)?.get(ruby)?;
        with_vm(ruby, |vm| {
            let filled = vm.retry(|| split(upload(vm, &mut *reader, index, &buffer)));
            check(ruby, vm.check(filled)?)
        })?;
    }
    Ok(())
}

fn write(
    ruby: &Ruby,
    descriptor: i32,
    format: Symbol,
    arrays: RArray,
    compress: bool,
    colour_map: bool,
) -> Result<(), Error> {
    let (file, format) = (borrow(descriptor), format_of(ruby, format)?);
    let (mut headers, mut places) = (Vec::new(), Vec::new());
    for entry in entries(arrays) {
        let (name, ty, shape, buffer, offset) = Entry::try_convert(entry)?;
        places.push((buffer.get(ruby)?, offset));
        headers.push(check(ruby, Header::new(name, type_of(ruby, ty)?, shape))?);
    }
    with_vm(ruby, |vm| {
        vm.has_waited.set(true);
        let written = format.write(&file, &headers, WriteOptions { compress, colour_map }, &mut |index, sink| {
            let (buffer, offset) = &places[index];
            download(vm, buffer, (*offset, headers[index].size()), sink)
        });
        check(ruby, vm.check(split(written))?)
    })
}

fn upload(vm: &Vm<'_>, reader: &mut dyn Reader, index: usize, buffer: &Arc<cl::Memory>) -> Result<(), Failure> {
    let size = reader.headers()[index].size();
    let source = unlocked(vm.ruby, || reader.source(index)).map_err(|error| vm.interrupt(error))??;
    buffer.stream(
        vm,
        Direction::Write,
        (0, size),
        source.is_sequential(),
        |start, piece| Ok(source.read(start, piece)?),
    )
}

fn download(vm: &Vm<'_>, buffer: &Arc<cl::Memory>, range: (usize, usize), sink: Sink<'_>) -> Result<(), Failure> {
    let sink = Mutex::new(sink);
    buffer.stream(vm, Direction::Read, range, true, |_, piece| Ok(lock(&sink).write(piece)?))
}

/// The file that Ruby has open.
fn borrow(descriptor: i32) -> ManuallyDrop<File> {
    // SAFETY: Ruby's half shows its File to no script, and closes it only after the call. It is never closed here.
    ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) })
}

fn format_of(ruby: &Ruby, name: Symbol) -> Result<Format, Error> {
    named(ruby, name, &FORMATS, |(name, _)| name).map(|(_, format)| format)
}

fn type_of(ruby: &Ruby, name: Symbol) -> Result<Type, Error> {
    named(ruby, name, &Type::ALL, |ty| ty.name)
}

/// The device's outcome, around the file's.
fn split(result: Result<(), Failure>) -> cl::Result<formats::Result<()>> {
    match result {
        Ok(()) => Ok(Ok(())),
        Err(Failure::File(error)) => Ok(Err(error)),
        Err(Failure::Device(error)) => Err(error),
    }
}

fn check<T>(ruby: &Ruby, result: formats::Result<T>) -> Result<T, Error> {
    let exception: Exception = match result {
        Ok(value) => return Ok(value),
        Err(formats::Error::Format(message)) => constant::<RClass>(ruby, "FormatError")?.funcall("new", (message,))?,
        Err(formats::Error::System(errno)) => ruby.exception_system_call_error().funcall("new", (errno,))?,
    };
    Err(exception.into())
}

/// Tells a recording of a file that did not pass through Ruby's own reads and writes.
fn count(path: String, seconds: f64, bytes_read: u64, bytes_written: u64) {
    clverbs_trace::probe::file(&path, (seconds * 1e9) as u64, bytes_read, bytes_written);
}

pub fn init(_: &Ruby, opencl: RModule) -> Result<(), Error> {
    let module = opencl.define_module("ArrayFile")?;
    module.define_singleton_method("read", function!(read, 2))?;
    module.define_singleton_method("count", function!(count, 4))?;
    module.define_singleton_method("write", function!(write, 5))
}
