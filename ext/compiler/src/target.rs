//! What the compiler knows of a device.

#[derive(Clone, Debug)]
pub struct Target {
    /// Whether kernels are shaped for many small work-items, rather than for a few with long loops over vectors.
    pub is_gpu: bool,
    pub compute_units: usize,
    /// The work-items in a group on a GPU: a power of two.
    pub group_size: usize,
    pub local_memory: usize,
    /// How many arguments of eight bytes a kernel can take.
    pub most_arguments: usize,
    pub tensor_cores: TensorCores,
}

/// NVIDIA's units for matrix products, which take halves and TF32.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TensorCores {
    None,
    Narrow,
    /// They also multiply doubles, at least as fast as the plain units do floats.
    WithDoubles,
}

impl Target {
    /// For a device that has turned out not to run such large groups, which tensor cores may well need.
    pub fn with_smaller_groups(self) -> Self {
        let group_size = self.group_size / 2;
        Self { group_size, tensor_cores: if group_size < 128 { TensorCores::None } else { self.tensor_cores }, ..self }
    }

    /// Enough work-items to hide a GPU's latency.
    pub(crate) fn items_wanted(&self) -> usize {
        self.compute_units * 1024
    }

    /// How many additions take as long as one more launch.
    pub(crate) fn launch_cost(&self) -> f64 {
        self.compute_units as f64 * 150_000.0
    }

    /// How many additions take as long as moving a byte.
    pub(crate) fn byte_cost(&self) -> f64 {
        if self.is_gpu { 8.0 } else { 4.0 }
    }
}
