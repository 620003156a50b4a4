//! Programs: making them, building them, and what they were built from.

mod twin;
mod typedef;

use crate::driver::{self, Handle, Raw};
use crate::error::{ensure, refusal};
use crate::info::{Answer, query};
use crate::queue::ReleasedWhenIdle;
use crate::{Context, Device, Error, Interpreter, Layout, Object, Result, device, lock, retire};
use opencl3::error_codes::{CL_BUILD_PROGRAM_FAILURE, CL_COMPILE_PROGRAM_FAILURE, CL_LINK_PROGRAM_FAILURE};
use opencl3::program::{
    CL_PROGRAM_BINARIES, CL_PROGRAM_BINARY_SIZES, CL_PROGRAM_BUILD_LOG, CL_PROGRAM_BUILD_OPTIONS, CL_PROGRAM_DEVICES,
};
use std::collections::HashMap;
use std::ffi::CString;
use std::ptr;
use std::sync::{Arc, Mutex};

/// Without this option, drivers do not tell a kernel's parameter types.
const ARGUMENT_INFO: &str = "-cl-kernel-arg-info";

pub struct Program {
    pub(crate) handle: ReleasedWhenIdle,
    context: Arc<Context>,
    source: Option<CString>,
    build: Mutex<Build>,
}

/// What is known of the latest build.
#[derive(Default)]
struct Build {
    /// As the script gave them.
    options: String,
    devices: Vec<Arc<Device>>,
    typedefs: HashMap<String, Layout>,
    twin: Option<Arc<Program>>,
    under_way: bool,
}

impl Build {
    fn recipe(&self) -> (String, Vec<Arc<Device>>) {
        (self.options.clone(), self.devices.clone())
    }
}

impl Object for Program {
    fn address(&self) -> usize {
        self.handle.raw() as usize
    }

    fn query(&self, property: u32) -> Result<Vec<u8>> {
        ensure!(
            property != CL_PROGRAM_BINARIES,
            CL_INVALID_VALUE,
            "binaries are written through pointers, so they have a call of their own"
        );
        self.check_not_building()?;
        query!(clGetProgramInfo(self.handle.raw(), property))
    }
}

impl Program {
    fn new(raw: Raw, context: &Arc<Context>, source: Option<CString>) -> Arc<Self> {
        let handle = ReleasedWhenIdle::new(Handle::owned(raw, cl3::OpenCl::clReleaseProgram));
        Arc::new(Self { handle, context: context.clone(), source, build: Mutex::default() })
    }

    pub fn from_source(context: &Arc<Context>, source: &[u8]) -> Result<Arc<Self>> {
        let source = c_string("the source", source)?;
        let text = source.as_ptr();
        // SAFETY: with no lengths given, the driver takes one C string.
        let raw = unsafe { create!(clCreateProgramWithSource(context.raw(), 1, &raw const text, ptr::null())) }?;
        Ok(Self::new(raw, context, Some(source)))
    }

    /// Also gives the status of each binary.
    pub fn from_binaries(
        context: &Arc<Context>,
        devices: &[Arc<Device>],
        binaries: &[Vec<u8>],
    ) -> Result<(Arc<Self>, Vec<i32>)> {
        let count = devices.len();
        ensure!(
            count > 0 && count == binaries.len(),
            CL_INVALID_VALUE,
            "{count} devices, but {} binaries",
            binaries.len()
        );
        let ids = context.handles_of(devices)?;
        let (sizes, starts): (Vec<_>, Vec<_>) = binaries.iter().map(|binary| (binary.len(), binary.as_ptr())).unzip();
        let mut statuses = vec![0; count];
        // SAFETY: all four lists have `count` items.
        let raw = unsafe {
            create!(clCreateProgramWithBinary(
                context.raw(),
                count as u32,
                ids.as_ptr(),
                sizes.as_ptr(),
                starts.as_ptr(),
                statuses.as_mut_ptr()
            ))
        }?;
        Ok((Self::new(raw, context, None), statuses))
    }

    pub fn context(&self) -> &Arc<Context> {
        &self.context
    }

    pub fn devices(&self) -> Result<Vec<Arc<Device>>> {
        let addresses = self.query(CL_PROGRAM_DEVICES)?.sizes();
        let known = |address| self.context.devices().iter().find(|device| device.address() == address).cloned();
        // PoCL answers with the parents of sub-devices.
        Ok(addresses.into_iter().map(known).collect::<Option<_>>().unwrap_or_else(|| self.context.devices().to_vec()))
    }

    /// Builds for `devices`, or for all if there are none.
    pub fn build(self: &Arc<Self>, vm: &dyn Interpreter, devices: &[Arc<Device>], options: &str) -> Result<()> {
        match self.build_as_asked(vm, devices, options, true) {
            Err(failure) if twin::is_needed(&failure) => {
                self.build_as_asked(vm, devices, options, false).and_then(|()| self.build_twin(vm))
            }
            outcome => outcome,
        }
    }

    fn build_as_asked(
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
            if !matches!(outcome, Err(Error::Driver { code: cl3::ext::CL_INVALID_OPERATION, .. })) {
                *lock(&self.build) =
                    Build { options: options.to_owned(), devices: devices.clone(), ..Build::default() };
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
                Error::Build { call, code, log: logs.join("\n") }
            }
            Error::Driver { code: cl3::ext::CL_INVALID_OPERATION, .. } => {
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

    /// One for each device; empty where nothing is built.
    pub fn binaries(&self, vm: &dyn Interpreter) -> Result<Vec<Vec<u8>>> {
        // PoCL compiles every kernel to answer.
        vm.unlocked(|| {
            let mut binaries: Vec<_> = self
                .query(CL_PROGRAM_BINARY_SIZES)
                .map_err(|error| error.about("the program has no binaries until it is built"))?
                .sizes()
                .into_iter()
                .map(|size| vec![0u8; size])
                .collect();
            if binaries.iter().any(|binary| !binary.is_empty()) {
                let start =
                    |binary: &mut Vec<u8>| if binary.is_empty() { ptr::null_mut() } else { binary.as_mut_ptr() };
                let mut starts: Vec<_> = binaries.iter_mut().map(start).collect();
                let (size, list) = (size_of_val(&starts[..]), starts.as_mut_ptr().cast());
                // SAFETY: each pointer is null, which is skipped, or has room for the size that the driver gave.
                unsafe {
                    call!(clGetProgramInfo(self.handle.raw(), CL_PROGRAM_BINARIES, size, list, ptr::null_mut()))
                }?;
            }
            Ok(binaries)
        })
    }
}

impl Context {
    /// The handles of `devices`, which must be this context's.
    fn handles_of(&self, devices: &[Arc<Device>]) -> Result<Vec<Raw>> {
        devices.iter().try_for_each(|device| self.position(device).map(drop))?;
        Ok(device::handles(devices))
    }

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

pub(crate) fn c_string(what: &str, text: &[u8]) -> Result<CString> {
    CString::new(text).map_err(|error| {
        refusal!(CL_INVALID_VALUE, "there is a NUL byte in {what}, at offset {}", error.nul_position())
    })
}
