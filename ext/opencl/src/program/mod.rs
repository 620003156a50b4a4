//! Programs: making them, building them, and what they were built from.

mod arg_info;
mod build;
mod link;
mod typedef;

use crate::destructor::{DestructorCallback, register};
use crate::driver::{Handle, Raw};
use crate::error::{ensure, refusal};
use crate::info::{Answer, query};
use crate::queue::ReleasedWhenIdle;
use crate::{Context, Device, Error, Interpreter, Object, ParameterType, Result, device};
use opencl3::device::{CL_DEVICE_BUILT_IN_KERNELS, CL_DEVICE_IL_VERSION};
use opencl3::program::{CL_PROGRAM_BINARIES, CL_PROGRAM_BINARY_SIZES, CL_PROGRAM_DEVICES};
use std::collections::HashMap;
use std::ffi::CString;
use std::ptr;
use std::sync::{Arc, Mutex, RwLock, RwLockReadGuard, TryLockError, TryLockResult};

pub struct Program {
    pub(crate) handle: ReleasedWhenIdle,
    context: Arc<Context>,
    source: Option<CString>,
    build: Mutex<Build>,
    /// Written while the compiler works on the program, and read by calls that need it to stay as it is. Never waited for.
    claims: RwLock<()>,
}

/// What is known of the latest build.
#[derive(Default)]
struct Build {
    /// As the script gave them.
    options: String,
    devices: Vec<Arc<Device>>,
    typedefs: HashMap<String, ParameterType>,
    arg_info_program: Option<Arc<Program>>,
    /// The name and source of each that it was compiled with.
    headers: Vec<(String, CString)>,
    has_failed: bool,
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
        let _steady = self.steady()?;
        query!(clGetProgramInfo(self.handle.raw(), property))
    }
}

impl Program {
    fn new(raw: Raw, context: &Arc<Context>, source: Option<CString>) -> Arc<Self> {
        Self::around(Handle::owned(raw, cl3::OpenCl::clReleaseProgram), context, source)
    }

    pub(crate) fn around(handle: Handle, context: &Arc<Context>, source: Option<CString>) -> Arc<Self> {
        let handle = ReleasedWhenIdle::new(handle);
        Arc::new(Self { handle, context: context.clone(), source, build: Mutex::default(), claims: RwLock::default() })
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

    pub fn from_il(context: &Arc<Context>, il: &[u8]) -> Result<Arc<Self>> {
        context.require_il("clCreateProgramWithIL", (2, 1))?;
        // SAFETY: the driver copies that many bytes.
        let raw = unsafe { create!(clCreateProgramWithIL(context.raw(), il.as_ptr().cast(), il.len())) }?;
        Ok(Self::new(raw, context, None))
    }

    pub fn from_built_in_kernels(
        context: &Arc<Context>,
        devices: &[Arc<Device>],
        names: &[String],
    ) -> Result<Arc<Self>> {
        context.require((1, 2), "clCreateProgramWithBuiltInKernels")?;
        ensure!(
            !devices.is_empty() && !names.is_empty(),
            CL_INVALID_VALUE,
            "built-in kernels need a device and a name"
        );
        let offered = devices
            .iter()
            .map(|device| Ok(device.query(CL_DEVICE_BUILT_IN_KERNELS)?.text()))
            .collect::<Result<Vec<_>>>()?
            .join(";");
        for name in names {
            ensure!(
                offered.split(';').any(|known| known.trim() == name),
                CL_INVALID_VALUE,
                "{name:?} is not among the built-in kernels, which are {offered:?}"
            );
        }
        let (ids, names) = (context.handles_of(devices)?, c_string("the kernels' names", names.join(";").as_bytes())?);
        // SAFETY: the devices are the context's, and the names are a C string.
        let raw = unsafe {
            create!(clCreateProgramWithBuiltInKernels(context.raw(), ids.len() as u32, ids.as_ptr(), names.as_ptr()))
        }?;
        Ok(Self::new(raw, context, None))
    }

    pub fn specialize(&self, id: u32, value: &[u8]) -> Result<()> {
        self.context.require_il("clSetProgramSpecializationConstant", (2, 2))?;
        let _steady = self.steady()?;
        // SAFETY: the driver copies that many bytes.
        unsafe { call!(clSetProgramSpecializationConstant(self.handle.raw(), id, value.len(), value.as_ptr().cast())) }
            .map_err(|error| error.about(format_args!("constant {id}, {} bytes", value.len())))
    }

    /// Calls `callback` on some thread of the driver's once it has destroyed the program.
    pub fn on_destroy(&self, callback: DestructorCallback) -> Result<()> {
        self.context.require((2, 2), "clSetProgramReleaseCallback")?;
        // SAFETY: `register` passes a matching function and argument.
        register(callback, |function, data| unsafe {
            call!(clSetProgramReleaseCallback(self.handle.raw(), Some(function), data))
        })
        .map_err(|error| error.or_unsupported("this platform has no program release callbacks"))
    }

    /// Keeps builds away for as long as the answer is held. Fails during one: a driver would make the caller wait for
    /// it, perhaps with the interpreter's lock held.
    pub(crate) fn steady(&self) -> Result<RwLockReadGuard<'_, ()>> {
        claim(self.claims.try_read(), "building")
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

    /// One for each device; empty where nothing is built.
    pub fn binaries(&self, vm: &dyn Interpreter) -> Result<Vec<Vec<u8>>> {
        let _steady = self.steady()?;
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
                // SAFETY: each pointer is null, which is skipped, or has room for the size that the driver gave, and
                // there has been no build since.
                unsafe {
                    call!(clGetProgramInfo(self.handle.raw(), CL_PROGRAM_BINARIES, size, list, ptr::null_mut()))
                }?;
            }
            Ok(binaries)
        })
    }
}

impl Context {
    fn require_il(&self, call: &str, version: crate::platform::Version) -> Result<()> {
        self.require(version, call)?;
        let takes_il = |device: &Arc<Device>| {
            device.query(CL_DEVICE_IL_VERSION).is_ok_and(|answer| !answer.text().trim().is_empty())
        };
        if self.devices().iter().any(takes_il) {
            Ok(())
        } else {
            Err(Error::Unsupported(format!("{call} needs a device that takes an intermediate language")))
        }
    }

    /// The handles of `devices`, which must be this context's.
    fn handles_of(&self, devices: &[Arc<Device>]) -> Result<Vec<Raw>> {
        devices.iter().try_for_each(|device| self.position(device).map(drop))?;
        Ok(device::handles(devices))
    }
}

fn claim<G>(attempt: TryLockResult<G>, rival: &str) -> Result<G> {
    attempt.or_else(|failure| match failure {
        TryLockError::Poisoned(guard) => Ok(guard.into_inner()),
        TryLockError::WouldBlock => Err(refusal!(CL_INVALID_OPERATION, "another thread is {rival} this program")),
    })
}

pub(crate) fn c_string(what: &str, text: &[u8]) -> Result<CString> {
    CString::new(text).map_err(|error| {
        refusal!(CL_INVALID_VALUE, "there is a NUL byte in {what}, at offset {}", error.nul_position())
    })
}
