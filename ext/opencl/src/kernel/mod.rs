//! Kernels.

mod argument;
mod grid;
mod launch;
mod parameter;
mod slots;

pub use argument::{Argument, Bytes, Checked};
pub use grid::{Extent, Grid};
pub use parameter::ParameterType;

use crate::driver::{Handle, Raw};
use crate::error::refusal;
use crate::info::{Answer, object, query};
use crate::program::c_string;
use crate::{Context, Device, Interpreter, Object, Program, Resource, Result};
use once_cell::sync::OnceCell;
use opencl3::device::{CL_DEVICE_EXTENSIONS, CL_DEVICE_MAX_NUM_SUB_GROUPS};
use opencl3::kernel::{CL_KERNEL_LOCAL_MEM_SIZE, CL_KERNEL_NUM_ARGS};
use parameter::{Kind, Parameter};
use slots::State;
use std::sync::{Arc, Mutex};

pub struct Kernel {
    handle: Handle,
    program: Arc<Program>,
    /// The kernel that can tell about this one's parameters, if that is another.
    arg_info_kernel: Option<Arc<Kernel>>,
    name: String,
    parameters: Vec<Parameter>,
    /// The local memory that the kernel declares for itself, by device address.
    own_local_memory: Vec<(usize, u64)>,
    /// Held from the first setting of a launch until it is enqueued.
    state: Mutex<State>,
}

object!(Kernel, clGetKernelInfo);

impl Resource for Kernel {}

impl Kernel {
    pub fn new(program: &Arc<Program>, name: &str) -> Result<Arc<Self>> {
        Self::around(Self::create(program, name)?, program, name)
    }

    pub(crate) fn around(handle: Handle, program: &Arc<Program>, name: &str) -> Result<Arc<Self>> {
        let raw = handle.raw();

        // Asked before any argument is set, since local arguments are counted in.
        let local_memory = |device: &Arc<Device>| {
            let answer = query!(clGetKernelWorkGroupInfo(raw, device.handle.raw(), CL_KERNEL_LOCAL_MEM_SIZE));
            (device.address(), answer.map_or(0, |answer| answer.number()))
        };
        let own_local_memory = program.context().devices().iter().map(local_memory).collect();
        let arg_info_kernel =
            program.arg_info_program().map(|arg_info_kernel| Self::new(&arg_info_kernel, name)).transpose()?;
        let parameters = parameters(
            raw,
            arg_info_kernel.as_ref().map_or(raw, |arg_info_kernel| arg_info_kernel.handle.raw()),
            program.context(),
        )?;
        let state = Mutex::new(State::new(parameters.len()));
        Ok(Arc::new(Self {
            handle,
            program: program.clone(),
            arg_info_kernel,
            name: name.to_owned(),
            parameters,
            own_local_memory,
            state,
        }))
    }

    fn create(program: &Program, name: &str) -> Result<Handle> {
        let c_name = c_string("the kernel's name", name.as_bytes())?;
        let _steady = program.steady()?;
        // SAFETY: the program is alive and the name is a C string.
        let raw = unsafe { create!(clCreateKernel(program.handle.raw(), c_name.as_ptr())) };
        Ok(Handle::owned(
            raw.map_err(|error| error.about(format_args!("kernel {name}")))?,
            cl3::OpenCl::clReleaseKernel,
        ))
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn context(&self) -> &Arc<Context> {
        self.program.context()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn arity(&self) -> usize {
        self.parameters.len()
    }

    pub fn query_work_group(&self, device: &Device, property: u32) -> Result<Vec<u8>> {
        self.context().position(device)?;
        query!(clGetKernelWorkGroupInfo(self.handle.raw(), device.handle.raw(), property))
    }

    /// `input` is a local size, a count of sub-groups or nothing, as the property needs. The answer has `count` sizes.
    pub fn query_sub_group(&self, device: &Device, property: u32, input: &[usize], count: usize) -> Result<Vec<usize>> {
        self.context().position(device)?;
        let is_core = self.context().platform().has((2, 1));
        let has_sub_groups = match is_core {
            true => device.capability(CL_DEVICE_MAX_NUM_SUB_GROUPS) > 0,
            false => device.query(CL_DEVICE_EXTENSIONS)?.text().contains("cl_khr_subgroups"),
        };
        if !has_sub_groups {
            self.context().require((2, 1), "clGetKernelSubGroupInfo")?;
            return Err(crate::Error::Unsupported("this device has no sub-groups".into()));
        }
        let mut sizes = vec![0; count.min(3)];
        let (kernel, device, given, room) =
            (self.handle.raw(), device.handle.raw(), size_of_val(input), size_of_val(&sizes[..]));
        let (input, out, unused) =
            (crate::driver::first(input).cast(), sizes.as_mut_ptr().cast(), std::ptr::null_mut());
        // SAFETY: both lists have the sizes given for them.
        unsafe {
            match is_core {
                true => call!(clGetKernelSubGroupInfo(kernel, device, property, given, input, room, out, unused)),
                false => call!(clGetKernelSubGroupInfoKHR(kernel, device, property, given, input, room, out, unused)),
            }
        }
        .map(|()| sizes)
    }

    pub fn query_parameter(&self, index: usize, property: u32) -> Result<Vec<u8>> {
        self.context().require((1, 2), "clGetKernelArgInfo")?;
        self.parameter(index)?;
        let describer = self.arg_info_kernel.as_deref().unwrap_or(self);
        query!(clGetKernelArgInfo(describer.handle.raw(), index as u32, property))
    }

    #[inline]
    fn parameter(&self, index: usize) -> Result<&Parameter> {
        let missing = || refusal!(CL_INVALID_ARG_INDEX, "{} has no parameter {index}", self.signature());
        self.parameters.get(index).ok_or_else(missing)
    }

    /// Whether the kernel may write through parameter `index`.
    pub fn writes(&self, index: usize) -> Result<bool> {
        Ok(self.parameter(index)?.writable)
    }

    /// What parameter `index` holds, if it is passed by value. The first typedef met has all of them resolved.
    #[inline]
    pub fn parameter_type(&self, vm: &dyn Interpreter, index: usize) -> Result<Option<ParameterType>> {
        match &self.parameter(index)?.kind {
            Kind::Value(cell) => self.resolved(vm, cell, false).map(Some),
            _ => Ok(None),
        }
    }

    #[inline]
    fn resolved(
        &self,
        vm: &dyn Interpreter,
        cell: &OnceCell<ParameterType>,
        is_pointee: bool,
    ) -> Result<ParameterType> {
        if cell.get().is_none() {
            self.resolve_typedefs(vm, is_pointee)?;
        }
        Ok(cell.get().copied().unwrap_or(ParameterType::Unknown))
    }

    /// Pointees are asked about apart, since one of an incomplete type spoils the question for all.
    #[cold]
    fn resolve_typedefs(&self, vm: &dyn Interpreter, pointees: bool) -> Result<()> {
        let unresolved =
            self.parameters.iter().filter_map(|parameter| match (&parameter.kind, &parameter.declaration, pointees) {
                (Kind::Value(cell), Some((type_name, _)), false)
                | (Kind::Pointer(cell), Some((type_name, _)), true)
                    if cell.get().is_none() =>
                {
                    Some((cell, type_name.trim_end_matches('*')))
                }
                _ => None,
            });
        let (cells, names): (Vec<_>, Vec<_>) = unresolved.unzip();
        for (cell, layout) in cells.into_iter().zip(self.program.resolve(vm, &names)?) {
            cell.get_or_init(|| layout);
        }
        Ok(())
    }

    /// Names the kernel and parameter `index`, for an error.
    pub fn describe(&self, index: usize) -> String {
        match self.parameters.get(index).and_then(|parameter| parameter.declaration.as_ref()) {
            Some((type_name, name)) => format!("kernel {}, parameter {index} ({type_name} {name})", self.name),
            None => format!("kernel {}, parameter {index} (its type is not known)", self.name),
        }
    }

    /// Such as `saxpy(float a, float* x, float* y)`.
    pub fn signature(&self) -> String {
        let declare = |parameter: &Parameter| {
            parameter.declaration.as_ref().map_or("?".into(), |(type_name, name)| format!("{type_name} {name}"))
        };
        format!("{}({})", self.name, self.parameters.iter().map(declare).collect::<Vec<_>>().join(", "))
    }
}

fn parameters(kernel: Raw, describer: Raw, context: &Context) -> Result<Vec<Parameter>> {
    let count = query!(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS))?.number() as u32;
    let declared = |index| context.platform().has((1, 2)).then(|| Parameter::declared(describer, index).ok()).flatten();
    Ok((0..count).map(|index| declared(index).unwrap_or_else(|| Parameter::probed(kernel, index))).collect())
}
