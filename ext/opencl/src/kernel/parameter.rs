//! What a kernel's parameters are, as far as the driver tells.

use crate::driver::Raw;
use crate::info::{Answer, query};
use crate::{Result, Shape, Type};
use once_cell::sync::OnceCell;
use opencl3::kernel::{
    CL_KERNEL_ARG_ACCESS_NONE, CL_KERNEL_ARG_ACCESS_QUALIFIER, CL_KERNEL_ARG_ACCESS_READ_ONLY,
    CL_KERNEL_ARG_ADDRESS_CONSTANT, CL_KERNEL_ARG_ADDRESS_LOCAL, CL_KERNEL_ARG_ADDRESS_PRIVATE,
    CL_KERNEL_ARG_ADDRESS_QUALIFIER, CL_KERNEL_ARG_NAME, CL_KERNEL_ARG_TYPE_CONST, CL_KERNEL_ARG_TYPE_NAME,
    CL_KERNEL_ARG_TYPE_PIPE, CL_KERNEL_ARG_TYPE_QUALIFIER,
};

/// What a parameter that is passed by value holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParameterType {
    BuiltIn(Type),
    /// A struct or union of this size.
    Opaque(usize),
    Sampler,
    /// Neither the driver nor the compiler would say.
    Unknown,
}

pub(super) enum Kind {
    /// Empty until the compiler has been asked about a typedef.
    Value(OnceCell<ParameterType>),
    /// To global or constant memory. Empty likewise.
    Pointer(OnceCell<ParameterType>),
    Local,
    Image,
    Pipe,
    Queue,
}

pub(super) struct Parameter {
    pub kind: Kind,
    pub writable: bool,
    /// The type's name and its own.
    pub declaration: Option<(String, String)>,
}

impl Parameter {
    pub fn declared(kernel: Raw, index: u32) -> Result<Self> {
        let ask = |property| query!(clGetKernelArgInfo(kernel, index, property));
        let (type_name, name) = (ask(CL_KERNEL_ARG_TYPE_NAME)?.text(), ask(CL_KERNEL_ARG_NAME)?.text());
        let space = ask(CL_KERNEL_ARG_ADDRESS_QUALIFIER)?.number() as u32;
        let access = ask(CL_KERNEL_ARG_ACCESS_QUALIFIER)?.number() as u32;
        let qualifiers = ask(CL_KERNEL_ARG_TYPE_QUALIFIER)?.number() as u32;

        let kind = match (space, type_name.as_str()) {
            _ if qualifiers & CL_KERNEL_ARG_TYPE_PIPE != 0 => Kind::Pipe,
            (CL_KERNEL_ARG_ADDRESS_LOCAL, _) => Kind::Local,
            (_, "sampler_t") => Kind::Value(ParameterType::Sampler.into()),
            (_, "queue_t") => Kind::Queue,
            (_, name) if access != CL_KERNEL_ARG_ACCESS_NONE && !name.ends_with('*') => Kind::Image,
            (CL_KERNEL_ARG_ADDRESS_PRIVATE, name) => Kind::Value(type_of(name)),
            (_, name) => Kind::Pointer(match name.strip_suffix('*') {
                // The compiler could not be asked for the size of these.
                Some(pointee) if pointee != "void" && !pointee.starts_with("struct ") => type_of(pointee),
                _ => ParameterType::Unknown.into(),
            }),
        };
        let read_only = space == CL_KERNEL_ARG_ADDRESS_CONSTANT
            || access == CL_KERNEL_ARG_ACCESS_READ_ONLY
            || qualifiers & CL_KERNEL_ARG_TYPE_CONST != 0;
        Ok(Self { kind, writable: !read_only, declaration: Some((type_name, name)) })
    }

    /// Whether it is declared as an image of that kind, or as a pipe.
    pub fn takes(&self, shape: Shape) -> bool {
        match (&self.kind, shape, &self.declaration) {
            (Kind::Image, Shape::Image(geometry), Some((name, _))) => {
                // A typedef hides the kind.
                !name.contains("image")
                    || !name.ends_with("_t")
                    || name.replace("_depth", "").ends_with(geometry.type_name())
            }
            (Kind::Pipe, Shape::Pipe, _) => true,
            _ => false,
        }
    }

    /// Without argument info, a null value still tells pointers from the rest, and of those only a global one also
    /// takes a null handle. That keeps a number from being followed as a handle.
    pub fn probed(kernel: Raw, index: u32) -> Self {
        let takes = |value: *const Raw| {
            // SAFETY: the value is null or as large as a handle, and the kernel is not shared yet.
            unsafe { call!(clSetKernelArg(kernel, index, size_of::<Raw>(), value.cast())) }.is_ok()
        };
        let kind = if !takes(std::ptr::null()) {
            Kind::Value(ParameterType::Unknown.into())
        } else if takes(&std::ptr::null_mut()) {
            Kind::Pointer(ParameterType::Unknown.into())
        } else {
            Kind::Local
        };
        Self { kind, writable: true, declaration: None }
    }
}

fn type_of(type_name: &str) -> OnceCell<ParameterType> {
    Type::parse(type_name).map_or_else(OnceCell::new, |known| ParameterType::BuiltIn(known).into())
}
