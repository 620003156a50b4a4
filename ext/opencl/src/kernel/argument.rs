//! What can be passed to a kernel, and to which parameters.

use super::parameter::{Kind, Parameter};
use super::{Kernel, ParameterType};
use crate::error::ensure;
use crate::{Context, Error, HostMemory, Interpreter, Memory, Object, Queue, Resource, Result, Sampler, Shape, Type};
use smallvec::SmallVec;
use std::sync::Arc;

const HANDLE: usize = size_of::<usize>();

pub type Bytes = SmallVec<[u8; 16]>;

pub enum Argument {
    /// Passed by value, with its type unless it was packed by hand.
    Value(Bytes, Option<Type>),
    /// This many bytes of local memory.
    Local(usize),
    Null,
    /// No value, but a size: local memory, or for a pointer null.
    Absent(usize),
    /// With the type of its elements, if it has one.
    Memory(Arc<Memory>, Option<Type>),
    Svm(Box<HostMemory>),
    Sampler(Arc<Sampler>),
    Queue(Arc<Queue>),
}

/// An argument that fits its parameter, as the driver takes it.
pub struct Checked<'k> {
    pub(super) parameter: &'k Parameter,
    pub(super) setting: Setting,
    pub(super) resource: Option<Arc<dyn Resource>>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Setting {
    Bytes(Bytes),
    Local(usize),
    Handle(usize),
    Svm(usize),
}

impl Kernel {
    /// Checks `argument` against parameter `index`. Drivers do not, and follow whatever they are given as a handle.
    #[inline(always)]
    pub fn check(&self, vm: &dyn Interpreter, index: usize, argument: Argument) -> Result<Checked<'_>> {
        let parameter = self.parameter(index)?;
        let plain = |setting| Ok(Checked { parameter, setting, resource: None });
        let doubt = |text: String| vm.warn_or_raise(Error::Kind(text).about(self.describe(index)));
        let fail = |error: Error| error.about(self.describe(index));

        match (&parameter.kind, argument) {
            (Kind::Value(_), Argument::Value(bytes, given)) => {
                let size = bytes.len();
                match (self.parameter_type(vm, index)?, given) {
                    (Some(ParameterType::BuiltIn(wanted)), Some(given)) if wanted == given => {}
                    (Some(ParameterType::BuiltIn(wanted)), Some(given)) if wanted.size() == size => {
                        doubt(format!("takes {wanted}, not {given}"))?
                    }
                    (Some(ParameterType::BuiltIn(wanted)), Some(given)) => {
                        return Err(fail(Error::Kind(format!("takes {wanted}, not {given}"))));
                    }
                    (Some(ParameterType::BuiltIn(wanted)), None) => check_size(wanted.size(), size).map_err(fail)?,
                    (Some(ParameterType::Opaque(wanted)), _) => check_size(wanted, size).map_err(fail)?,
                    (Some(ParameterType::Sampler), _) => return Err(self.mismatch(index, "a value")),
                    (Some(ParameterType::Unknown) | None, _) if size == 0 => {
                        return Err(self.mismatch(index, "an empty String"));
                    }
                    (Some(ParameterType::Unknown) | None, _) => {}
                }
                plain(Setting::Bytes(bytes))
            }
            (Kind::Local, Argument::Local(0) | Argument::Absent(0)) => {
                Err(fail(Error::Range("local memory cannot be empty".into())))
            }
            (Kind::Local, Argument::Local(size) | Argument::Absent(size)) => plain(Setting::Local(size)),
            (Kind::Pointer(_), Argument::Null | Argument::Absent(HANDLE)) => plain(Setting::Handle(0)),
            (Kind::Pointer(pointee), Argument::Memory(memory, element)) if matches!(memory.shape, Shape::Buffer) => {
                self.context().check_owns("buffer", memory.context()).map_err(fail)?;
                if element.is_some_and(|element| element.size() > 1) || memory.alignment.is_some() {
                    if let ParameterType::BuiltIn(wanted) = self.resolved(vm, pointee, true)? {
                        check_alignment(wanted, memory.alignment).map_err(fail)?;
                        if let Some(given) = element.filter(|given| !wanted.scalar.may_alias(given.scalar)) {
                            let text = format!(
                                "points to {wanted}, but the buffer holds {given}; buffer.as(:{wanted}) reinterprets it"
                            );
                            // Pooled buffers are arrays', which no older script can have relied on passing.
                            if crate::Resource::pool_usage(&*memory).is_some() {
                                Err(fail(Error::Kind(text)))
                            } else {
                                doubt(text)
                            }?;
                        }
                    }
                }
                Ok(Checked { parameter, setting: Setting::Handle(memory.address()), resource: Some(memory) })
            }
            (_, argument) => self.check_object(vm, index, argument),
        }
    }

    /// The rarer arguments. Without argument info, it is left to the driver whether an object is of the right kind.
    #[inline(never)]
    fn check_object(&self, vm: &dyn Interpreter, index: usize, argument: Argument) -> Result<Checked<'_>> {
        let (parameter, layout) = (self.parameter(index)?, self.parameter_type(vm, index)?);
        let is_untold = parameter.declaration.is_none();
        let fail = |error: Error| error.about(self.describe(index));
        let handle = |address, owner: &Context, resource: Arc<dyn Resource>| {
            self.context().check_owns("argument", owner).map_err(fail)?;
            Ok(Checked { parameter, setting: Setting::Handle(address), resource: Some(resource) })
        };
        match (&parameter.kind, &argument) {
            (Kind::Pointer(pointee), Argument::Svm(range)) => {
                range.svm(self.context()).map_err(fail)?;
                let is_safe = range.address() % 128 == 0;
                if let ParameterType::BuiltIn(wanted) =
                    if is_safe { ParameterType::Unknown } else { self.resolved(vm, pointee, true)? }
                {
                    check_alignment(wanted, Some(1 << range.address().trailing_zeros().min(16))).map_err(fail)?;
                }
                Ok(Checked { parameter, setting: Setting::Svm(range.address()), resource: Some(range.owner.clone()) })
            }
            (kind, Argument::Memory(memory, _))
                if parameter.takes(memory.shape)
                    || is_untold && !matches!((kind, memory.shape), (Kind::Local, _) | (_, Shape::Buffer)) =>
            {
                handle(memory.address(), memory.context(), memory.clone())
            }
            (Kind::Value(_), Argument::Sampler(sampler))
                if matches!(layout, Some(ParameterType::Sampler)) || is_untold =>
            {
                handle(sampler.address(), sampler.context(), sampler.clone())
            }
            (Kind::Queue, Argument::Queue(queue)) if queue.is_on_device => {
                handle(queue.address(), queue.context(), queue.clone())
            }
            _ => Err(self.mismatch(index, argument.noun())),
        }
    }

    /// The error for giving parameter `index` something that it cannot take.
    #[cold]
    pub fn mismatch(&self, index: usize, given: &str) -> Error {
        let wanted = match &self.parameters[index].kind {
            Kind::Value(layout) => match layout.get() {
                Some(ParameterType::BuiltIn(Type { lanes: 1, .. })) => "a number".into(),
                Some(ParameterType::BuiltIn(Type { lanes, .. })) => format!("an Array of {lanes} numbers"),
                Some(ParameterType::Opaque(size)) => format!("a packed String of {size} bytes"),
                Some(ParameterType::Sampler) => "a sampler".into(),
                Some(ParameterType::Unknown) | None => {
                    "a typed value, such as OpenCL::Float1.new(x) or OpenCL::Int1.new(n), or a packed String".into()
                }
            },
            Kind::Pointer(_) => "a buffer".into(),
            Kind::Local => "local memory, OpenCL.local(bytes)".into(),
            Kind::Image => "an image of that type".into(),
            Kind::Pipe => "a pipe".into(),
            Kind::Queue => String::from("a device queue"),
        };
        Error::Kind(format!("takes {wanted}, not {given}")).about(self.describe(index))
    }
}

impl Argument {
    fn noun(&self) -> &'static str {
        match self {
            Self::Value(..) => "a value",
            Self::Local(_) | Self::Absent(_) => "local memory",
            Self::Null => "nil",
            Self::Memory(memory, _) => match memory.shape {
                Shape::Buffer => "a buffer",
                Shape::Image(geometry) => geometry.type_name(),
                Shape::Pipe => "a pipe",
            },
            Self::Svm(_) => "host memory",
            Self::Sampler(_) => "a sampler",
            Self::Queue(_) => "that queue",
        }
    }
}

/// A CPU faults on a vector that is not aligned to its size.
fn check_alignment(wanted: Type, alignment: Option<usize>) -> Result<()> {
    let needed = wanted.size();
    ensure!(
        alignment.is_none_or(|alignment| alignment >= needed),
        CL_INVALID_HOST_PTR,
        "{wanted} needs memory aligned to {needed} bytes, which this is not; for USE_HOST_PTR, pinned memory is"
    );
    Ok(())
}

fn check_size(wanted: usize, given: usize) -> Result<()> {
    if wanted == given { Ok(()) } else { Err(Error::Kind(format!("takes {wanted} bytes, not {given}"))) }
}
