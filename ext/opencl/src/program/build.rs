//! Building and compiling.

use super::{Build, Program, arg_info, c_string, claim};
use crate::driver::{self, Raw};
use crate::error::ensure;
use crate::info::{Answer, query};
use crate::{Context, Device, Error, Interpreter, Result, lock, retire};
use opencl3::error_codes::{
    CL_BUILD_PROGRAM_FAILURE, CL_COMPILE_PROGRAM_FAILURE, CL_INVALID_OPERATION, CL_LINK_PROGRAM_FAILURE,
};
use opencl3::program::{CL_PROGRAM_BUILD_LOG, CL_PROGRAM_BUILD_OPTIONS};
use std::ffi::CString;
use std::ptr;
use std::sync::Arc;

/// Without this option, drivers do not tell a kernel's parameter types.
const ARGUMENT_INFO: &str = "-cl-kernel-arg-info";

/// A program with source, under the name that `#include` uses.
pub type Header = (String, Arc<Program>);

impl Program {
    /// Builds for `devices`, or for all if there are none.
    pub fn build(self: &Arc<Self>, vm: &dyn Interpreter, devices: &[Arc<Device>], options: &str) -> Result<()> {
        match self.build_as_asked(vm, devices, options, true) {
            Err(failure) if arg_info::is_needed(&failure) => {
                self.build_as_asked(vm, devices, options, false).and_then(|()| self.build_arg_info_program(vm))
            }
            outcome => outcome,
        }
    }

    pub(super) fn build_as_asked(
        &self,
        vm: &dyn Interpreter,
        devices: &[Arc<Device>],
        options: &str,
        with_info: bool,
    ) -> Result<()> {
        self.translate(vm, devices, (options, with_info), |ids, options| {
            // SAFETY: the devices are the context's, and with no callback the call returns when it has finished.
            unsafe {
                call!(clBuildProgram(
                    self.handle.raw(),
                    ids.len() as u32,
                    driver::first(ids),
                    options.as_ptr(),
                    None,
                    ptr::null_mut()
                ))
            }
        })
    }

    /// Compiles without linking.
    pub fn compile(
        &self,
        vm: &dyn Interpreter,
        devices: &[Arc<Device>],
        options: &str,
        headers: &[Header],
    ) -> Result<()> {
        match self.compile_as_asked(vm, devices, (options, true), headers) {
            Err(failure) if arg_info::is_needed(&failure) => {
                self.compile_as_asked(vm, devices, (options, false), headers)
            }
            outcome => outcome,
        }?;
        lock(&self.build).headers =
            headers.iter().map(|(name, header)| (name.clone(), header.source.clone().unwrap_or_default())).collect();
        Ok(())
    }

    pub(super) fn compile_as_asked(
        &self,
        vm: &dyn Interpreter,
        devices: &[Arc<Device>],
        (options, with_info): (&str, bool),
        headers: &[Header],
    ) -> Result<()> {
        self.context.require((1, 2), "clCompileProgram")?;
        for (name, header) in headers {
            self.context.check_owns("header", &header.context)?;
            // PoCL copies the name into a path of fixed size.
            ensure!(name.len() <= 255, CL_INVALID_VALUE, "a header's name has at most 255 bytes, not {}", name.len());
            ensure!(header.source.is_some(), CL_INVALID_VALUE, "the header {name} has no source");
        }
        let names =
            headers.iter().map(|(name, _)| c_string("a header's name", name.as_bytes())).collect::<Result<Vec<_>>>()?;
        let (names, handles): (Vec<_>, Vec<_>) =
            names.iter().zip(headers).map(|(name, (_, header))| (name.as_ptr(), header.handle.raw())).unzip();
        self.translate(vm, devices, (options, with_info), |ids, options| {
            let (count, handles, names) = (headers.len() as u32, driver::first(&handles), driver::first(&names));
            let (raw, devices) = (self.handle.raw(), driver::first(ids));
            // SAFETY: each list has the length given for it, and with no callback the call returns when it has finished.
            unsafe {
                call!(clCompileProgram(
                    raw,
                    ids.len() as u32,
                    devices,
                    options.as_ptr(),
                    count,
                    handles,
                    names,
                    None,
                    ptr::null_mut()
                ))
            }
        })
    }

    /// Runs the compiler outside the interpreter's lock, and adds the log to a failure.
    fn translate(
        &self,
        vm: &dyn Interpreter,
        devices: &[Arc<Device>],
        (options, with_info): (&str, bool),
        compiler: impl FnOnce(&[Raw], &CString) -> Result<()>,
    ) -> Result<()> {
        let ids = self.context.handles_of(devices)?;
        let devices = if devices.is_empty() { self.devices()? } else { devices.to_vec() };
        let all_options = self.context.compiler_options(options, with_info)?;
        // Ended commands still hold their kernels, and a program with kernels cannot be built.
        retire();
        let alone = claim(self.claims.try_write(), "building or reading")?;
        let outcome = vm.unlocked(|| {
            let outcome = compiler(&ids, &all_options);
            if !matches!(outcome, Err(Error::Driver { code: CL_INVALID_OPERATION, .. })) {
                *lock(&self.build) = Build {
                    options: options.to_owned(),
                    devices: devices.clone(),
                    has_failed: outcome.is_err(),
                    ..Build::default()
                };
            }
            outcome
        });
        drop(alone);
        outcome.map_err(|error| self.explain(error, &devices, options))
    }

    pub(super) fn explain(&self, error: Error, devices: &[Arc<Device>], options: &str) -> Error {
        match error {
            Error::Driver {
                call,
                code: code @ (CL_BUILD_PROGRAM_FAILURE | CL_COMPILE_PROGRAM_FAILURE | CL_LINK_PROGRAM_FAILURE),
                ..
            } => {
                let logs = devices.iter().filter_map(|device| self.query_build(device, CL_PROGRAM_BUILD_LOG).ok());
                let mut logs: Vec<_> = logs.map(|log| log.text().trim().to_owned()).collect();
                logs.dedup();
                // Oclgrind has one code for both.
                let code = if call == "clCompileProgram" { CL_COMPILE_PROGRAM_FAILURE } else { code };
                Error::Build { call, code, log: logs.join("\n") }
            }
            Error::Driver { code: CL_INVALID_OPERATION, .. } => {
                error.about("a program cannot be built again while it has kernels, nor compiled without source")
            }
            error => error.about(format_args!("options {options:?}")),
        }
    }

    /// The options that it reports are the script's own.
    pub fn query_build(&self, device: &Device, property: u32) -> Result<Vec<u8>> {
        self.context.position(device)?;
        let _steady = self.steady()?;
        let answer = query!(clGetProgramBuildInfo(self.handle.raw(), device.handle.raw(), property))?;
        if property == CL_PROGRAM_BUILD_OPTIONS && answer.text().contains(ARGUMENT_INFO) {
            return Ok(lock(&self.build).options.clone().into_bytes());
        }
        Ok(answer)
    }
}

impl Context {
    /// Ours goes first, where an unfinished option of the script's cannot swallow it.
    pub(super) fn compiler_options(&self, options: &str, with_info: bool) -> Result<CString> {
        // PoCL reads past the end of the options for the missing word.
        let last = options.split_whitespace().next_back().unwrap_or("");
        ensure!(
            !matches!(last, "-D" | "-I"),
            CL_INVALID_BUILD_OPTIONS,
            "the options end in {last}, which needs a value"
        );
        let ours = if with_info && self.platform().has((1, 2)) && !options.contains(ARGUMENT_INFO) {
            ARGUMENT_INFO
        } else {
            ""
        };
        c_string("the options", format!("{ours} {options}").trim().as_bytes())
    }
}
