//! What the ICD loader says about itself.

use crate::driver::{Raw, check, library, symbol};
use crate::info::fetch;
use crate::{Error, Result};
use std::ffi::c_char;

type Find = unsafe extern "C" fn(*const c_char) -> Raw;
type GetInfo = unsafe extern "C" fn(u32, usize, Raw, *mut usize) -> i32;

/// One of the `CL_ICDL_*` properties.
pub fn query(property: u32) -> Result<Vec<u8>> {
    // `cl3` declares this function without its result.
    // SAFETY: the function has this signature, and null becomes `None`.
    let find = unsafe { std::mem::transmute::<Raw, Option<Find>>(symbol(c"clGetExtensionFunctionAddress")?) };
    // SAFETY: the name is a C string.
    let address = find.map_or(std::ptr::null_mut(), |find| unsafe { find(c"clGetICDLoaderInfoOCLICD".as_ptr()) });
    // SAFETY: a function of that name has this signature, and null becomes `None`.
    let get = unsafe { std::mem::transmute::<Raw, Option<GetInfo>>(address) }
        .ok_or_else(|| Error::Unsupported("this OpenCL loader does not describe itself".into()))?;
    // SAFETY: `fetch` passes room for `size` bytes.
    fetch(|size, value, needed| check("clGetICDLoaderInfoOCLICD", unsafe { get(property, size, value, needed) }))
}

/// The newest OpenCL version up to which the loader has a call of each.
pub fn detected_version() -> Result<&'static str> {
    let cl = library()?;
    let versions = [
        ("1.1", cl.has_clCreateSubBuffer()),
        ("1.2", cl.has_clCreateImage()),
        ("2.0", cl.has_clSVMAlloc()),
        ("2.1", cl.has_clGetHostTimer()),
        ("2.2", cl.has_clSetProgramSpecializationConstant()),
        ("3.0", cl.has_clSetContextDestructorCallback()),
    ];
    Ok(versions.into_iter().take_while(|&(_, present)| present).last().map_or("1.0", |(version, _)| version))
}
