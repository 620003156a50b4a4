//! Argument info despite a fault in NVIDIA's compiler.
//!
//! Asked for argument info, it writes invalid PTX for a kernel that has no parameters. Such a program is built without
//! the option, and its other kernels are described by a second program in which those kernels have been given a parameter.

use super::Program;
use crate::info::Answer;
use crate::{Context, Error, Interpreter, Kernel, Object, Result, lock};
use opencl3::error_codes::CL_LINK_PROGRAM_FAILURE;
use opencl3::program::CL_PROGRAM_KERNEL_NAMES;
use std::sync::Arc;

pub(super) fn is_needed(failure: &Error) -> bool {
    matches!(failure, Error::Build { log, .. } if log.contains("ptxas") && log.contains("Parsing error near '}'"))
}

/// A failed link has no log there, so any may be this fault.
pub(super) fn may_be_needed_to_link(failure: &Error, context: &Context) -> bool {
    let is_nvidias =
        context.devices().iter().any(|device| device.traits().is_ok_and(|traits| traits.rejects_empty_arg_info));
    is_nvidias && matches!(failure, Error::Driver { code: CL_LINK_PROGRAM_FAILURE, .. } | Error::Build { .. })
}

impl Program {
    /// The same object code, to link a program that then has no argument info.
    pub(super) fn compiled_without_info(self: &Arc<Self>, vm: &dyn Interpreter) -> Result<Arc<Self>> {
        let Some(source) = &self.source else { return Ok(self.clone()) };
        let (options, devices) = lock(&self.build).recipe();
        let sources = lock(&self.build).headers.clone();
        let header =
            |(name, text): (String, std::ffi::CString)| Ok((name, Self::from_source(&self.context, text.as_bytes())?));
        let headers = sources.into_iter().map(header).collect::<Result<Vec<_>>>()?;
        let plain = Self::from_source(&self.context, source.as_bytes())?;
        plain.compile_as_asked(vm, &devices, (&options, false), &headers).map(|()| plain)
    }

    /// Failing that, the kernels merely have no argument info.
    pub(super) fn build_arg_info_program(self: &Arc<Self>, vm: &dyn Interpreter) -> Result<()> {
        let Some(source) = &self.source else { return Ok(()) };
        let mut text = Vec::new();
        for name in self.query(CL_PROGRAM_KERNEL_NAMES)?.text().split(';') {
            if Kernel::new(self, name)?.arity() == 0 {
                text.extend(format!("#define {name}(none) {name}(int clverbs_unused)\n").bytes());
            }
        }
        let is_patched = !text.is_empty();
        text.extend(source.as_bytes());
        let arg_info_program = Program::from_source(&self.context, &text)?;
        let (options, devices) = lock(&self.build).recipe();
        match is_patched.then(|| arg_info_program.build_as_asked(vm, &devices, &options, true)) {
            Some(Ok(())) => lock(&self.build).arg_info_program = Some(arg_info_program),
            Some(Err(Error::Build { .. })) | None => {}
            Some(Err(error)) => return Err(error),
        }
        Ok(())
    }

    /// The program that can tell about this one's parameters, if that is another.
    pub(crate) fn arg_info_program(&self) -> Option<Arc<Self>> {
        lock(&self.build).arg_info_program.clone()
    }
}
