//! Asks the compiler what a type's name stands for.
//!
//! Drivers report a parameter's typedef under its own name. So the source is built again with empty kernels added,
//! whose required work-group sizes are constant expressions about the type. The answers are read back as kernel
//! properties, and nothing is launched.

use super::Program;
use crate::info::Answer;
use crate::{Device, Interpreter, Kernel, ParameterType, Result, Scalar, Type, lock};
use opencl3::kernel::CL_KERNEL_COMPILE_WORK_GROUP_SIZE;
use std::fmt::Write;
use std::sync::Arc;

/// The code after those of the built-in types.
const SAMPLER: usize = 67;
/// A size is told in two digits of this base, to keep each work-group small enough for any compiler.
const BASE: usize = 256;

impl Program {
    /// The layouts of `names`, from one build for all that have not been asked about before.
    pub(crate) fn resolve(&self, vm: &dyn Interpreter, names: &[&str]) -> Result<Vec<ParameterType>> {
        let build = lock(&self.build);
        let mut new: Vec<_> = names.iter().copied().filter(|name| !build.typedefs.contains_key(*name)).collect();
        let (options, devices) = build.recipe();
        drop(build);
        new.sort_unstable();
        new.dedup();

        if !new.is_empty() {
            let layouts = match self.ask(vm, &new, &options, &devices) {
                Err(crate::Error::Build { .. }) => vec![ParameterType::Unknown; new.len()],
                layouts => layouts?,
            };
            lock(&self.build).typedefs.extend(new.iter().map(|name| name.to_string()).zip(layouts));
        }
        let build = lock(&self.build);
        Ok(names.iter().map(|name| build.typedefs.get(*name).copied().unwrap_or(ParameterType::Unknown)).collect())
    }

    fn ask(
        &self,
        vm: &dyn Interpreter,
        names: &[&str],
        options: &str,
        devices: &[Arc<Device>],
    ) -> Result<Vec<ParameterType>> {
        let Some(source) = &self.source else { return Ok(vec![ParameterType::Unknown; names.len()]) };
        let probe = Program::from_source(&self.context, &[source.as_bytes(), questions(names).as_bytes()].concat())?;
        probe.build(vm, devices, options)?;
        (0..names.len())
            .map(|index| {
                let mut layouts =
                    devices.iter().map(|device| answer(&probe, device, index)).collect::<Result<Vec<_>>>()?;
                layouts.dedup();
                Ok(if let [agreed] = layouts[..] { agreed } else { ParameterType::Unknown })
            })
            .collect()
    }
}

fn questions(names: &[&str]) -> String {
    // The names are those that the compiler saw, after any macros had done their work.
    let mut text = String::from("\n\n");
    let words = names.iter().flat_map(|name| name.split_whitespace().map(str::to_owned));
    for word in words.chain(Type::all().map(|known| known.to_string())) {
        let _ = writeln!(text, "#undef {word}");
    }
    for (macro_name, extension, scalar) in
        [("HALF", "cl_khr_fp16", Scalar::Half), ("DOUBLE", "cl_khr_fp64", Scalar::Double)]
    {
        let code = code(|known| known.scalar == scalar);
        let _ = writeln!(
            text,
            "#ifdef {extension}\n#pragma OPENCL EXTENSION {extension} : enable\n#define CLVERBS_{macro_name}(T) {code}\n\
             #else\n#define CLVERBS_{macro_name}(T) 0\n#endif"
        );
    }
    let others = code(|known| !matches!(known.scalar, Scalar::Half | Scalar::Double));
    let _ = writeln!(
        text,
        "#define CLVERBS_CODE(T) {others} + CLVERBS_HALF(T) + CLVERBS_DOUBLE(T) + {SAMPLER} * __builtin_types_compatible_p(T, sampler_t)"
    );
    for (index, name) in names.iter().enumerate() {
        let size = format!("sizeof({name})");
        for (question, value) in [
            ("code", format!("CLVERBS_CODE({name})")),
            ("low", format!("{size} % {BASE}")),
            ("high", format!("{size} / {BASE}")),
        ] {
            let _ = writeln!(
                text,
                "__kernel __attribute__((reqd_work_group_size(1 + {value}, 1, 1))) void clverbs_{question}_{index}(int clverbs_unused) {{ (void)clverbs_unused; }}"
            );
        }
    }
    text
}

/// A C expression for the place of `T` among the chosen built-in types, counted from 1, or 0.
fn code(chosen: impl Fn(&Type) -> bool) -> String {
    let terms = (1..).zip(Type::all()).filter(|(_, known)| chosen(known));
    terms
        .map(|(code, known)| format!("{code} * __builtin_types_compatible_p(T, {known})"))
        .collect::<Vec<_>>()
        .join(" + ")
}

fn answer(probe: &Arc<Program>, device: &Device, index: usize) -> Result<ParameterType> {
    let read = |question: &str| -> Result<Option<usize>> {
        let kernel = Kernel::new(probe, &format!("clverbs_{question}_{index}"))?;
        let sizes = kernel.query_work_group(device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE)?.sizes();
        Ok(sizes.first().and_then(|size| size.checked_sub(1)))
    };
    Ok(match (read("code")?, read("high")?, read("low")?) {
        (Some(0), Some(high), Some(low)) => ParameterType::Opaque(high * BASE + low),
        (Some(SAMPLER), ..) => ParameterType::Sampler,
        (Some(code @ 1..), ..) => Type::all().nth(code - 1).map_or(ParameterType::Unknown, ParameterType::BuiltIn),
        _ => ParameterType::Unknown,
    })
}
