//! `OpenCL::NDArray`.

use super::engine::ArrayCore;
use super::host::{Host, with_host};
use super::selectors::selector;
use super::{Confined, element_of, named, type_of, type_symbol, unwrap};
use crate::opencl::memory::{wrap, wrap_lease};
use crate::vm::entries;
use clverbs_array::{self as array, Array, Layout, Reduction, Refusal, Shape};
use magnus::gc::Marker;
use magnus::typed_data::Obj;
use magnus::value::{Opaque, ReprValue};
use magnus::{DataTypeFunctions, Error, RArray, Ruby, StaticSymbol, Symbol, TryConvert, TypedData, Value};
use smallvec::SmallVec;

#[derive(TypedData)]
#[magnus(class = "OpenCL::NDArray", free_immediately, mark, wb_protected)]
pub struct NDArray {
    pub(super) array: Confined<Array>,
    core: Opaque<Obj<ArrayCore>>,
}

impl DataTypeFunctions for NDArray {
    fn mark(&self, marker: &Marker) {
        marker.mark(self.core);
    }
}

pub(super) type Made = Result<Obj<NDArray>, Error>;

impl NDArray {
    #[inline]
    pub(super) fn make(
        ruby: &Ruby,
        core: Obj<ArrayCore>,
        make: impl FnOnce(&Host<'_>) -> array::Result<Array>,
    ) -> Made {
        with_host(ruby, unwrap(&core.as_value()), make)
            .map(|array| ruby.obj_wrap(Self { array: Confined::new(array), core: core.into() }))
    }

    #[inline]
    pub(super) fn derive(&self, ruby: &Ruby, derive: impl FnOnce(&Array, &Host<'_>) -> array::Result<Array>) -> Made {
        Self::make(ruby, ruby.get_inner(self.core), |host| derive(&self.array, host))
    }

    #[inline]
    fn with<T>(&self, ruby: &Ruby, call: impl FnOnce(&Array, &Host<'_>) -> array::Result<T>) -> Result<T, Error> {
        with_host(ruby, unwrap(&ruby.get_inner(self.core).as_value()), |host| call(&self.array, host))
    }
}

fn shape(ruby: &Ruby, own: &NDArray) -> RArray {
    let shape = ruby.ary_from_iter(own.array.shape().iter().copied());
    shape.freeze();
    shape
}

fn ndim(own: &NDArray) -> usize {
    own.array.shape().len()
}

fn size(own: &NDArray) -> usize {
    own.array.size()
}

fn element_type(ruby: &Ruby, own: &NDArray) -> StaticSymbol {
    type_symbol(ruby, own.array.ty)
}

fn engine(ruby: &Ruby, own: &NDArray) -> Value {
    ruby.get_inner(ruby.get_inner(own.core).owner)
}

fn contiguous(own: &NDArray) -> bool {
    own.array.is_contiguous()
}

fn version(own: &NDArray) -> Option<u64> {
    own.array.version()
}

fn may_share(ruby: &Ruby, own: &NDArray, other: &NDArray) -> Result<bool, Error> {
    own.with(ruby, |array, _| array.may_share_with(&other.array))
}

fn plain(own: &NDArray) -> bool {
    own.array.is_plain()
}

/// Plans this array together with the others that are of its context, and likewise those of any other.
fn evaluate_with(ruby: &Ruby, own: Obj<NDArray>, others: RArray) -> Result<(), Error> {
    let all = std::iter::once(Ok(own)).chain(entries(others).map(Obj::<NDArray>::try_convert));
    let mut rest = all.collect::<Result<SmallVec<[_; 8]>, _>>()?;
    while let Some(&first) = rest.first() {
        let is_together = |other: &Obj<NDArray>| other.array.shares_engine_with(&first.array);
        let arrays: SmallVec<[&Array; 8]> =
            rest.iter().filter(|other| is_together(other)).map(|other| &*other.array).collect();
        first.with(ruby, |_, host| Array::evaluate(host, &arrays))?;
        drop(arrays);
        rest.retain(|other| !is_together(other));
    }
    std::hint::black_box(others);
    Ok(())
}

fn evaluate(ruby: &Ruby, own: Obj<NDArray>) -> Made {
    own.with(ruby, |array, host| Array::evaluate(host, &[array])).map(|()| own)
}

fn wait(ruby: &Ruby, own: Obj<NDArray>) -> Made {
    own.with(ruby, |array, host| {
        let (lease, _) = array.buffer(host)?;
        host.vm.has_waited.set(true);
        Ok(lease.memory.context().idle_queue(host.vm, &*lease.memory).map(|_| own)?)
    })
}

/// The Buffer that has the elements, and the byte at which the first is.
fn buffer(ruby: &Ruby, own: &NDArray) -> Result<(Value, usize), Error> {
    let (lease, offset) = own.with(ruby, |array, host| array.buffer(host))?;
    Ok((wrap_lease(ruby, lease, element_of(own.array.ty))?, offset))
}

fn explain(ruby: &Ruby, own: &NDArray, with_source: bool) -> Result<String, Error> {
    own.with(ruby, |array, host| array.explain(host, with_source))
}

fn release(ruby: &Ruby, own: &NDArray) -> Result<(), Error> {
    own.with(ruby, |array, host| array.release(host))
}

fn lend(ruby: &Ruby, own: &NDArray, launch: u64, is_writable: bool) -> Result<Value, Error> {
    wrap(ruby, own.with(ruby, |array, host| array.lend(host, launch, is_writable))?, Some(element_of(own.array.ty)), 0)
}

fn take_back(ruby: &Ruby, own: &NDArray, launch: u64) -> Result<(), Error> {
    own.with(ruby, |array, host| array.take_back(host, launch))
}

fn cast(ruby: &Ruby, own: &NDArray, ty: Symbol) -> Made {
    let ty = type_of(ruby, ty)?;
    own.derive(ruby, |array, host| array.cast(host, ty))
}

fn power(ruby: &Ruby, own: &NDArray, exponent: f64) -> Made {
    own.derive(ruby, |array, host| array.power(host, exponent))
}

fn reduce(ruby: &Ruby, own: &NDArray, name: Symbol, first: usize, count: usize, keeps_axes: bool) -> Made {
    let reduction = named(ruby, name, Reduction::ALL, Reduction::name)?;
    own.derive(ruby, |array, host| array.reduce(host, reduction, first..first + count, keeps_axes))
}

fn product(ruby: &Ruby, own: &NDArray, other: &NDArray, allows_tf32: bool) -> Made {
    own.derive(ruby, |array, host| array.product(host, &other.array, allows_tf32))
}

/// `layouts` are those of the three blocks: each an offset, and then each axis's length and stride.
fn add_product(
    ruby: &Ruby,
    own: &NDArray,
    (left, right): (&NDArray, &NDArray),
    layouts: [[isize; 7]; 3],
    ty: Symbol,
    factor: f64,
    is_lower: bool,
) -> Result<(), Error> {
    let layout = |[offset, axes @ ..]: [isize; 7]| {
        Layout::from_axes(axes.chunks(2).map(|axis| (axis[0].unsigned_abs(), axis[1])), offset)
    };
    let (ty, [target, one, other]) = (type_of(ruby, ty)?, layouts.map(layout));
    own.with(ruby, |array, host| {
        Array::add_product(host, [(array, target), (&left.array, one), (&right.array, other)], ty, factor, is_lower)
    })
}

fn scan(ruby: &Ruby, own: &NDArray, name: Symbol, axis: usize) -> Made {
    let reduction = named(ruby, name, Reduction::ALL, Reduction::name)?;
    own.derive(ruby, |array, host| array.scan(host, reduction, axis))
}

fn gather(ruby: &Ruby, own: &NDArray, positions: &NDArray) -> Made {
    own.derive(ruby, |array, host| array.gather(host, &positions.array))
}

fn assign(ruby: &Ruby, own: &NDArray, value: &NDArray, mask: Option<&NDArray>) -> Result<(), Error> {
    own.with(ruby, |array, host| array.assign(host, &value.array, mask.map(|mask| &*mask.array)))
}

/// None unless each index is a selector.
fn slice(ruby: &Ruby, own: &NDArray, indices: RArray) -> Result<Option<Obj<NDArray>>, Error> {
    let mut selectors = SmallVec::<[_; 4]>::new();
    for index in entries(indices) {
        let Some(selector) = selector(ruby, index)? else { return Ok(None) };
        selectors.push(selector);
    }
    let shape = own.array.shape();
    let message = match own.with(ruby, |array, _| array.slice(&selectors))? {
        Ok(view) => return own.derive(ruby, |_, _| Ok(view)).map(Some),
        Err(Refusal::TooMany) => format!("{} are too many indices for the shape {shape:?}", indices.inspect()),
        Err(Refusal::Outside(number, axis)) => {
            let index = indices.entry::<Value>(number as isize)?.inspect();
            format!("the index {index} is outside axis {axis} of the shape {shape:?}")
        }
    };
    Err(Error::new(ruby.exception_index_error(), message))
}

/// With no axes, reverses them.
fn transpose(ruby: &Ruby, own: &NDArray, axes: Vec<usize>) -> Made {
    let axes = if axes.is_empty() { (0..ndim(own)).rev().collect() } else { Shape::from_vec(axes) };
    own.derive(ruby, |array, _| array.transpose(&axes))
}

/// The vector of all that it is a view of, and its offset and strides there; or nil.
fn storage(ruby: &Ruby, own: &NDArray) -> Result<Option<RArray>, Error> {
    let Some((whole, layout)) = own.with(ruby, |_, _| own.array.storage())? else { return Ok(None) };
    let (whole, strides) = (own.derive(ruby, |_, _| Ok(whole))?, ruby.ary_from_iter(layout.strides.iter().copied()));
    Ok(Some(ruby.ary_new_from_values(&[whole.as_value(), ruby.into_value(layout.offset), strides.as_value()])))
}

fn diagonal(ruby: &Ruby, own: &NDArray) -> Made {
    own.derive(ruby, |array, _| array.diagonal())
}

fn reshape(ruby: &Ruby, own: &NDArray, shape: Vec<usize>) -> Made {
    own.derive(ruby, |array, host| array.reshape(host, shape.into()))
}

pub fn init(ruby: &Ruby) -> Result<(), Error> {
    let class = NDArray::class(ruby);
    super::elementwise::init(class)?;
    methods!(class, shape / 0, ndim / 0, size / 0, element_type / 0, evaluate / 0, wait / 0);
    natives!(class, engine / 0, contiguous / 0, plain / 0, evaluate_with / 1, buffer / 0, explain / 1, release / 0);
    natives!(class, version / 0, lend / 2, take_back / 1, assign / 2, slice / 1, transpose / 1, reshape / 1);
    natives!(class, diagonal / 0, may_share / 1, storage / 0);
    natives!(class, cast / 1, power / 1, reduce / 4, product / 2, add_product / 5, scan / 2, gather / 1);
    Ok(())
}
