//! `OpenCL::ElementType`: packing Ruby's numbers as one of OpenCL C's types.

use super::wrapper::{check, wrap_all};
use crate::vm::{bytes_of, entries};
use clverbs_opencl::{self as cl, Number, Scalar};
use magnus::value::ReprValue;
use magnus::{
    Class, Error, Fixnum, Float, Integer, Module, Object, RArray, RModule, RRational, RString, Ruby, Symbol, Value,
    function,
};

#[magnus::wrap(class = "OpenCL::ElementType", free_immediately, wb_protected)]
pub struct ElementType(cl::Type);

impl ElementType {
    pub fn get(&self) -> cl::Type {
        self.0
    }
}

impl From<cl::Type> for ElementType {
    fn from(element: cl::Type) -> Self {
        Self(element)
    }
}

#[inline]
fn number(value: Value) -> cl::Result<Number> {
    let approximate = || value.funcall("to_f", ()).ok();
    let number = if let Some(real) = Float::from_value(value) {
        Some(Number::Real(real.to_f64()))
    } else if let Some(small) = Fixnum::from_value(value) {
        Some(Number::Integer(small.to_i64().into()))
    } else if let Some(large) = Integer::from_value(value) {
        large.to_i128().ok().map(Number::Integer).or_else(|| approximate().map(Number::Huge))
    } else {
        RRational::from_value(value).and_then(|_| approximate()).map(Number::Real)
    };
    number.ok_or_else(|| cl::Error::Kind(format!("takes a number, not {}", value.class())))
}

/// Writes a number, or for a vector an Array of them, into `out`, which has the type's size.
#[inline]
pub fn encode(element: cl::Type, value: Value, out: &mut [u8]) -> cl::Result<()> {
    let cl::Type { scalar, lanes } = element;
    match RArray::from_value(value) {
        _ if lanes == 1 => scalar.encode(number(value)?, out),
        Some(array) if array.len() == lanes => entries(array)
            .zip(out.chunks_mut(scalar.size()))
            .try_for_each(|(lane, out)| scalar.encode(number(lane)?, out)),
        Some(array) => Err(cl::Error::Count(format!("{element} takes {lanes} numbers, not {}", array.len()))),
        None => Err(cl::Error::Kind(format!("{element} takes an Array of {lanes} numbers, not {}", value.class()))),
    }
}

#[inline]
fn decode(ruby: &Ruby, scalar: Scalar, bytes: &[u8]) -> Value {
    match scalar.decode(bytes) {
        Number::Integer(value) => {
            i64::try_from(value).map_or_else(|_| ruby.into_value(value as u64), |value| ruby.into_value(value))
        }
        Number::Real(value) | Number::Huge(value) => ruby.into_value(value),
    }
}

fn name(ruby: &Ruby, own: &ElementType) -> Symbol {
    ruby.to_symbol(own.0.to_string())
}

fn scalar(ruby: &Ruby, own: &ElementType) -> Symbol {
    ruby.to_symbol(own.0.scalar.name())
}

fn lanes(own: &ElementType) -> usize {
    own.0.lanes
}

fn size(own: &ElementType) -> usize {
    own.0.size()
}

/// One element's bytes.
fn pack_one(ruby: &Ruby, own: &ElementType, value: Value) -> Result<RString, Error> {
    let mut bytes = cl::Bytes::from_elem(0, own.0.size());
    check(ruby, encode(own.0, value, &mut bytes))?;
    Ok(ruby.str_from_slice(&bytes))
}

fn pack(ruby: &Ruby, own: &ElementType, values: RArray) -> Result<RString, Error> {
    let size = own.0.size();
    let mut bytes = vec![0; values.len() * size];
    for (index, (value, out)) in entries(values).zip(bytes.chunks_mut(size)).enumerate() {
        check(ruby, encode(own.0, value, out).map_err(|error| error.about(format_args!("element {index}"))))?;
    }
    Ok(ruby.str_from_slice(&bytes))
}

/// Bytes after the last whole element are left out.
fn unpack(ruby: &Ruby, own: &ElementType, bytes: RString) -> RArray {
    let cl::Type { scalar, lanes } = own.0;
    let bytes = bytes_of(bytes);
    ruby.ary_from_iter(bytes.chunks_exact(own.0.size()).map(|element| {
        match lanes {
            1 => decode(ruby, scalar, element),
            _ => ruby
                .ary_from_iter(element.chunks(scalar.size()).take(lanes).map(|lane| decode(ruby, scalar, lane)))
                .as_value(),
        }
    }))
}

fn all(ruby: &Ruby) -> RArray {
    wrap_all::<_, ElementType>(ruby, cl::Type::all())
}

pub fn init(ruby: &Ruby, opencl: RModule) -> Result<(), Error> {
    let class = opencl.define_class("ElementType", ruby.class_object())?;
    class.undef_default_alloc_func();
    class.define_singleton_method("all", function!(all, 0))?;
    methods!(class, name / 0, scalar / 0, lanes / 0, size / 0, pack_one / 1, unpack / 1);
    natives!(class, pack / 1);
    Ok(())
}
