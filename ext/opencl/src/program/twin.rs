//! Argument info despite a fault in NVIDIA's compiler.
//!
//! Asked for argument info, it writes invalid PTX for a kernel that has no parameters. Such a program is built without
//! the option, and its other kernels are described by a twin in which those kernels have been given a parameter.

use super::Program;
use crate::info::Answer;
use crate::{Error, Interpreter, Kernel, Object, Result, lock};
use opencl3::program::CL_PROGRAM_KERNEL_NAMES;
use std::sync::Arc;

pub(super) fn is_needed(failure: &Error) -> bool {
    matches!(failure, Error::Build { log, .. } if log.contains("ptxas") && log.contains("Parsing error near '}'"))
}

impl Program {
    /// Failing that, the kernels merely have no argument info.
    pub(super) fn build_twin(self: &Arc<Self>, vm: &dyn Interpreter) -> Result<()> {
        let Some(source) = &self.source else { return Ok(()) };
        let mut text = Vec::new();
        for name in self.query(CL_PROGRAM_KERNEL_NAMES)?.text().split(';') {
            if Kernel::new(self, name)?.arity() == 0 {
                text.extend(format!("#define {name}(none) {name}(int clverbs_unused)\n").bytes());
            }
        }
        let is_patched = !text.is_empty();
        text.extend(source.as_bytes());
        let twin = Program::from_source(&self.context, &text)?;
        let (options, devices) = lock(&self.build).recipe();
        match is_patched.then(|| twin.build_as_asked(vm, &devices, &options, true)) {
            Some(Ok(())) => lock(&self.build).twin = Some(twin),
            Some(Err(Error::Build { .. })) | None => {}
            Some(Err(error)) => return Err(error),
        }
        Ok(())
    }

    /// The program that can tell about this one's parameters, if that is another.
    pub(crate) fn twin(&self) -> Option<Arc<Self>> {
        lock(&self.build).twin.clone()
    }
}
