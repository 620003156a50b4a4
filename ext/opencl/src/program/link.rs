//! Linking compiled programs.

use super::{Program, arg_info};
use crate::error::ensure;
use crate::info::Answer;
use crate::{Context, Device, Error, Interpreter, Result, driver, lock};
use opencl3::error_codes::CL_LINK_PROGRAM_FAILURE;
use opencl3::program::CL_PROGRAM_BINARY_TYPE;
use std::ptr;
use std::sync::Arc;

impl Program {
    pub fn link(
        vm: &dyn Interpreter,
        context: &Arc<Context>,
        devices: &[Arc<Device>],
        options: &str,
        inputs: &[Arc<Self>],
    ) -> Result<Arc<Self>> {
        Self::link_as_asked(vm, context, devices, options, inputs).or_else(|failure| {
            if !arg_info::may_be_needed_to_link(&failure, context) {
                return Err(failure);
            }
            let plain = inputs.iter().map(|input| input.compiled_without_info(vm)).collect::<Result<Vec<_>>>()?;
            Self::link_as_asked(vm, context, devices, options, &plain)
        })
    }

    fn link_as_asked(
        vm: &dyn Interpreter,
        context: &Arc<Context>,
        devices: &[Arc<Device>],
        options: &str,
        inputs: &[Arc<Self>],
    ) -> Result<Arc<Self>> {
        context.require((1, 2), "clLinkProgram")?;
        ensure!(!inputs.is_empty(), CL_INVALID_VALUE, "there are no programs to link");
        inputs.iter().try_for_each(|input| context.check_owns("program", &input.context))?;
        let _steady = inputs.iter().map(|input| input.steady()).collect::<Result<Vec<_>>>()?;
        // PoCL and Oclgrind crash on any other.
        ensure!(
            inputs.iter().all(|input| input.is_linkable()),
            CL_INVALID_OPERATION,
            "a program that was not compiled, or whose compile failed, cannot be linked"
        );
        let (ids, text) = (context.handles_of(devices)?, context.compiler_options(options, false)?);
        let handles: Vec<_> = inputs.iter().map(|input| input.handle.raw()).collect();
        // PoCL withholds argument info from a program that was linked with any options at all, even empty ones.
        let text = if options.is_empty() { ptr::null() } else { text.as_ptr() };
        let mut code = 0;
        let linked = vm.unlocked(|| {
            let (count, devices, inputs) = (ids.len() as u32, driver::first(&ids), handles.len() as u32);
            // SAFETY: each list has the length given for it, and with no callback the call returns when it has finished.
            let raw = unsafe {
                driver::invoke("clLinkProgram", |cl| {
                    cl.clLinkProgram(
                        context.raw(),
                        count,
                        devices,
                        text,
                        inputs,
                        handles.as_ptr(),
                        None,
                        ptr::null_mut(),
                        &raw mut code,
                    )
                })
            }?;
            // A failed link may still give a program, for the sake of its log.
            Ok((!raw.is_null()).then(|| Self::new(raw, context, None)))
        })?;
        match (driver::check("clLinkProgram", code), linked) {
            (Ok(()), Some(program)) => {
                lock(&program.build).options = options.to_owned();
                Ok(program)
            }
            (Err(error), Some(program)) => Err(program.explain(error, context.devices(), options)),
            (outcome, None) => {
                let error = outcome.err().unwrap_or(Error::Driver {
                    call: "clLinkProgram",
                    code: CL_LINK_PROGRAM_FAILURE,
                    detail: String::new(),
                });
                Err(error.about(format_args!(
                    "options {options:?}; each program must be compiled, and each function defined once"
                )))
            }
        }
    }

    fn is_linkable(&self) -> bool {
        let has_code = |device: &Arc<Device>| {
            self.query_build(device, CL_PROGRAM_BINARY_TYPE).is_ok_and(|kind| kind.number() != 0)
        };
        // Oclgrind gives any binary type at all for a source that it has not compiled.
        let build = lock(&self.build);
        let is_ready = !build.has_failed && (self.source.is_none() || !build.devices.is_empty());
        drop(build);
        is_ready && self.context.devices().iter().any(has_code)
    }
}
