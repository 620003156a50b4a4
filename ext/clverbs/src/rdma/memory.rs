//! `RDMA::MemoryRegion`, `RDMA::Slice` and `RDMA::Remote`.

use std::os::fd::{BorrowedFd, RawFd};

use clverbs_rdma::{self as rdma, Storage};
use magnus::rb_sys::{AsRawValue, FromRawValue, protect};
use magnus::typed_data::Obj;
use magnus::value::ReprValue;
use magnus::{Class, Error, Module, Object, RModule, RString, Ruby, TypedData, Value, function, method};

use super::constant;
use super::context::ProtectionDomain;
use super::error::{attempt, check};
use super::wrapper::{define_class, mistyped, unwrap, whole};
use crate::opencl::{self, HostRange};
use crate::trace::attach;
use crate::vm::{downcast_ref, report_external_memory};

/// A `MemoryRegion` is one too.
#[magnus::wrap(class = "RDMA::Slice", free_immediately, wb_protected)]
pub struct Slice(pub rdma::Slice);

/// One that was made in this process keeps its region from the collector.
#[magnus::wrap(class = "RDMA::Remote", free_immediately, wb_protected)]
pub struct Remote {
    range: rdma::Remote,
    region: Option<rdma::Handle<rdma::MemoryRegion>>,
}

impl Remote {
    /// Takes a Remote, or whatever `Remote.from` does.
    #[inline]
    pub fn convert(ruby: &Ruby, value: Value) -> Result<rdma::Remote, Error> {
        match downcast_ref::<Self>(&value) {
            Some(remote) => Ok(remote.range),
            None => Ok(unwrap::<Self>(ruby, &Self::class(ruby).funcall("from", (value,))?)?.range),
        }
    }
}

fn reg_mr(ruby: &Ruby, pd: &ProtectionDomain, size: Value, access: u32, huge: bool) -> Result<Obj<Slice>, Error> {
    attach(ruby);
    let size = whole(ruby, size, "the size")?;
    let all = attempt(ruby, || pd.0.get()?.reg_mr(Storage::zeroed(size, huge)?, access))?;
    // The collector starts its count afresh each time, so it need not be told when the memory goes.
    report_external_memory(ruby, size);
    wrap_region(ruby, all)
}

fn reg_pinned(ruby: &Ruby, pd: &ProtectionDomain, pinned: &HostRange, access: u32) -> Result<Obj<Slice>, Error> {
    attach(ruby);
    let memory = pinned.get(ruby)?;
    let address = memory.make_resident().map_err(|error| opencl::exception(ruby, error))? as usize;
    // SAFETY: resident memory stays readable and writable for as long as it is held.
    let storage = || unsafe { Storage::borrowed(address, memory.size(), memory.clone()) };
    wrap_region(ruby, attempt(ruby, || pd.0.get()?.reg_mr(storage(), access))?)
}

fn reg_gpu(
    ruby: &Ruby,
    pd: &ProtectionDomain,
    size: usize,
    access: u32,
    gpu: u32,
    as_dmabuf: bool,
) -> Result<Obj<Slice>, Error> {
    attach(ruby);
    let all = attempt(ruby, || pd.0.get()?.reg_mr(Storage::on_gpu(gpu, size, as_dmabuf)?, access))?;
    report_external_memory(ruby, size);
    wrap_region(ruby, all)
}

/// `place` has the offset in the dma-buf, and the address that requests are to use.
fn reg_dmabuf(
    ruby: &Ruby,
    pd: &ProtectionDomain,
    descriptor: RawFd,
    size: usize,
    (offset, address): (u64, usize),
    access: u32,
) -> Result<Obj<Slice>, Error> {
    attach(ruby);
    // SAFETY: it is an open IO's, which no other thread can close while this one has the GVL.
    let own = || unsafe { BorrowedFd::borrow_raw(descriptor) }.try_clone_to_owned().map_err(rdma::Error::DmaBuf);
    wrap_region(
        ruby,
        check(ruby, own().and_then(|own| pd.0.get()?.reg_mr(Storage::in_dmabuf(own, offset, size, address)?, access)))?,
    )
}

fn withdraw_offers(own: &ProtectionDomain) {
    own.0.get().iter().for_each(|pd| pd.withdraw_offers());
}

fn wrap_region(ruby: &Ruby, all: rdma::Slice) -> Result<Obj<Slice>, Error> {
    Ok(ruby.obj_wrap_as(Slice(all), constant(ruby, "MemoryRegion")?))
}

fn slice(ruby: &Ruby, own: &Slice, offset: Value, size: Value) -> Result<Slice, Error> {
    let (offset, size) = (whole(ruby, offset, "the offset")?, whole(ruby, size, "the size")?);
    check(ruby, own.0.region().get().and_then(|_| own.0.slice(offset, size))).map(Slice)
}

fn read(ruby: &Ruby, own: &Slice) -> Result<Value, Error> {
    // SAFETY: the String is new, and has as many bytes as the slice.
    unsafe {
        let string = Value::from_raw(protect(|| rb_sys::rb_str_new(std::ptr::null(), own.0.size() as _))?);
        check(ruby, own.0.read(rb_sys::RSTRING_PTR(string.as_raw()).cast_mut().cast())).map(|()| string)
    }
}

fn write(ruby: &Ruby, own: &Slice, data: Value, offset: Value) -> Result<(), Error> {
    let string = RString::from_value(data).ok_or_else(|| mistyped(ruby, "a String", data))?;
    let offset = whole(ruby, offset, "the offset")?;
    // SAFETY: no Ruby code runs while the bytes are borrowed.
    check(ruby, own.0.write(offset, unsafe { string.as_slice() }))
}

fn lkey(ruby: &Ruby, own: &Slice) -> Result<u32, Error> {
    check(ruby, own.0.lkey())
}

fn rkey(ruby: &Ruby, own: &Slice) -> Result<u32, Error> {
    check(ruby, own.0.rkey())
}

fn remote(ruby: &Ruby, own: &Slice) -> Result<Remote, Error> {
    Ok(Remote { range: check(ruby, own.0.remote())?, region: Some(own.0.region().clone()) })
}

fn new_remote(ruby: &Ruby, address: Value, size: Value, rkey: Value) -> Result<Remote, Error> {
    let (address, size) = (whole(ruby, address, "the address")?, whole(ruby, size, "the size")?);
    Ok(Remote { range: rdma::Remote { address, size, rkey: whole(ruby, rkey, "the rkey")? }, region: None })
}

fn slice_remote(ruby: &Ruby, own: &Remote, offset: Value, size: Value) -> Result<Remote, Error> {
    let range = own.range.slice(whole(ruby, offset, "the offset")?, whole(ruby, size, "the size")?);
    Ok(Remote { range: check(ruby, range)?, region: own.region.clone() })
}

pub fn init(ruby: &Ruby, rdma: RModule) -> Result<(), Error> {
    natives!(
        ProtectionDomain::class(ruby),
        reg_mr / 3,
        reg_pinned / 2,
        reg_gpu / 4,
        reg_dmabuf / 4,
        withdraw_offers / 0
    );

    let class = define_class::<Slice>(ruby, rdma, "Slice")?;
    methods!(class, slice / 2, lkey / 0, remote / 0);
    natives!(class, read / 0, write / 2, rkey / 0);
    class.define_method("size", method!(|own: &Slice| own.0.size(), 0))?;
    class.define_method("address", method!(|own: &Slice| own.0.address(), 0))?;
    class.define_method("closed?", method!(|own: &Slice| own.0.region().is_closed(), 0))?;
    let region = rdma.define_class("MemoryRegion", class)?;
    region.undef_default_alloc_func();
    region.define_private_method("native_close", method!(|own: &Slice| own.0.region().close(), 0))?;

    let class = define_class::<Remote>(ruby, rdma, "Remote")?;
    class.singleton_class()?.define_private_method("native_new", function!(new_remote, 3))?;
    class.define_method("slice", method!(slice_remote, 2))?;
    class.define_method("address", method!(|own: &Remote| own.range.address, 0))?;
    class.define_method("size", method!(|own: &Remote| own.range.size, 0))?;
    class.define_method("rkey", method!(|own: &Remote| own.range.rkey, 0))
}
