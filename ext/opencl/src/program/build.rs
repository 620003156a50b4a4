//! Building, compiling and linking.

use super::{Build, Program, c_string, twin};
use crate::driver::{self, Raw};
use crate::error::ensure;
use crate::info::{Answer, query};
use crate::{Context, Device, Error, Interpreter, Result, lock, retire};
use opencl3::error_codes::{
    CL_BUILD_PROGRAM_FAILURE, CL_COMPILE_PROGRAM_FAILURE, CL_INVALID_OPERATION, CL_LINK_PROGRAM_FAILURE,
};
use opencl3::program::{CL_PROGRAM_BINARY_TYPE, CL_PROGRAM_BUILD_LOG, CL_PROGRAM_BUILD_OPTIONS};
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
            Err(failure) if twin::is_needed(&failure) => {
                self.build_as_asked(vm, devices, options, false).and_then(|()| self.build_twin(vm))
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
            Err(failure) if twin::is_needed(&failure) => self.compile_as_asked(vm, devices, (options, false), headers),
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

    pub fn link(
        vm: &dyn Interpreter,
        context: &Arc<Context>,
        devices: &[Arc<Device>],
        options: &str,
        inputs: &[Arc<Self>],
    ) -> Result<Arc<Self>> {
        Self::link_as_asked(vm, context, devices, options, inputs).or_else(|failure| {
            if !twin::may_be_needed_to_link(&failure, context) {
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
        inputs
            .iter()
            .try_for_each(|input| context.check_owns("program", &input.context).and(input.check_not_building()))?;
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
        self.check_not_building()?;
        lock(&self.build).under_way = true;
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
        lock(&self.build).under_way = false;
        outcome.map_err(|error| self.explain(error, &devices, options))
    }

    /// A driver would make the caller wait for the build, with the interpreter's lock held.
    pub(crate) fn check_not_building(&self) -> Result<()> {
        ensure!(!lock(&self.build).under_way, CL_INVALID_OPERATION, "another thread is building this program");
        Ok(())
    }

    fn explain(&self, error: Error, devices: &[Arc<Device>], options: &str) -> Error {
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
        self.check_not_building()?;
        let answer = query!(clGetProgramBuildInfo(self.handle.raw(), device.handle.raw(), property))?;
        if property == CL_PROGRAM_BUILD_OPTIONS && answer.text().contains(ARGUMENT_INFO) {
            return Ok(lock(&self.build).options.clone().into_bytes());
        }
        Ok(answer)
    }
}

impl Context {
    /// Ours goes first, where an unfinished option of the script's cannot swallow it.
    fn compiler_options(&self, options: &str, with_info: bool) -> Result<CString> {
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
