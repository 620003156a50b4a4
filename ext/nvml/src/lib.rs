//! An NVIDIA GPU's health, in NVML's own units. What the figures mean is decided in lib/clverbs/health.

#![forbid(unsafe_code)]

use nvml_wrapper::enum_wrappers::device::{EccCounter, MemoryError, TemperatureSensor, TemperatureThreshold};
use nvml_wrapper::enums::device::SampleValue;
use nvml_wrapper::error::NvmlError;
use nvml_wrapper::structs::device::FieldId;
use nvml_wrapper::sys_exports::field_id;
use nvml_wrapper::{Device, Nvml};

type Query = fn(&Device) -> Result<u64, NvmlError>;

const QUERIES: [(&str, Query); 21] = [
    ("pcie_width", |gpu| gpu.current_pcie_link_width().map(u64::from)),
    ("pcie_max_width", |gpu| gpu.max_pcie_link_width().map(u64::from)),
    ("pcie_generation", |gpu| gpu.current_pcie_link_gen().map(u64::from)),
    ("pcie_max_generation", |gpu| gpu.max_pcie_link_gen().map(u64::from)),
    ("pcie_replays", |gpu| gpu.pcie_replay_counter().map(u64::from)),
    ("temperature", |gpu| gpu.temperature(TemperatureSensor::Gpu).map(u64::from)),
    ("slowdown_temperature", |gpu| gpu.temperature_threshold(TemperatureThreshold::Slowdown).map(u64::from)),
    ("power", |gpu| gpu.power_usage().map(u64::from)),
    ("power_limit", |gpu| gpu.enforced_power_limit().map(u64::from)),
    ("default_power_limit", |gpu| gpu.power_management_limit_default().map(u64::from)),
    ("throttle_reasons", |gpu| gpu.current_throttle_reasons().map(|reasons| reasons.bits())),
    ("ecc_enabled", |gpu| gpu.is_ecc_enabled().map(|mode| mode.currently_enabled.into())),
    ("corrected_errors", |gpu| gpu.total_ecc_errors(MemoryError::Corrected, EccCounter::Volatile)),
    ("uncorrected_errors", |gpu| gpu.total_ecc_errors(MemoryError::Uncorrected, EccCounter::Volatile)),
    ("lifetime_corrected_errors", |gpu| gpu.total_ecc_errors(MemoryError::Corrected, EccCounter::Aggregate)),
    ("lifetime_uncorrected_errors", |gpu| gpu.total_ecc_errors(MemoryError::Uncorrected, EccCounter::Aggregate)),
    ("corrected_rows", |gpu| field(gpu, field_id::NVML_FI_DEV_REMAPPED_COR)),
    ("uncorrected_rows", |gpu| field(gpu, field_id::NVML_FI_DEV_REMAPPED_UNC)),
    ("remapping_pending", |gpu| field(gpu, field_id::NVML_FI_DEV_REMAPPED_PENDING)),
    ("remapping_failed", |gpu| field(gpu, field_id::NVML_FI_DEV_REMAPPED_FAILURE)),
    ("retirement_pending", |gpu| gpu.are_pages_pending_retired().map(u64::from)),
];

/// What NVML said of one GPU.
#[derive(Default)]
pub struct Readings {
    /// Only those that it answered.
    pub numbers: Vec<(&'static str, u64)>,
    pub vbios: Option<String>,
    /// A refusal which means that the GPU is broken.
    pub fault: Option<String>,
    /// Why NVML could not be asked at all.
    pub obstacle: Option<String>,
}

/// NVML is shut down again afterwards, so nothing of it is left to a forked child or keeps the GPU from a reset.
pub fn read(uuid: Option<&str>, pci_address: Option<&str>) -> Readings {
    let read = || Ok(read_all(&find(&Nvml::init()?, uuid, pci_address)?));
    read().unwrap_or_else(|error| Readings {
        fault: fault(&error),
        obstacle: Some(error.to_string()),
        ..Readings::default()
    })
}

/// A MIG instance has a UUID of its own, but its GPU's address.
fn find<'a>(nvml: &'a Nvml, uuid: Option<&str>, pci_address: Option<&str>) -> Result<Device<'a>, NvmlError> {
    let by_uuid = uuid.map_or(Err(NvmlError::NotFound), |uuid| nvml.device_by_uuid(format!("GPU-{uuid}")));
    match (by_uuid, pci_address) {
        (Err(error), Some(address)) if fault(&error).is_none() => nvml.device_by_pci_bus_id(address),
        (found, _) => found,
    }
}

fn read_all(gpu: &Device) -> Readings {
    let mut readings = Readings { vbios: gpu.vbios_version().ok(), ..Readings::default() };
    for (name, query) in QUERIES {
        match query(gpu) {
            Ok(number) => readings.numbers.push((name, number)),
            Err(error) => readings.fault = readings.fault.or_else(|| fault(&error)),
        }
    }
    readings
}

fn field(gpu: &Device, id: u32) -> Result<u64, NvmlError> {
    match gpu.field_values_for(&[FieldId(id)])?.remove(0)?.value? {
        SampleValue::U32(number) => Ok(number.into()),
        SampleValue::U64(number) => Ok(number),
        SampleValue::F64(_) | SampleValue::I64(_) => Err(NvmlError::NotSupported),
    }
}

fn fault(error: &NvmlError) -> Option<String> {
    use NvmlError::{CorruptedInfoROM, GpuLost, InsufficientPower, IrqIssue, ResetRequired};
    matches!(error, GpuLost | ResetRequired | InsufficientPower | IrqIssue | CorruptedInfoROM)
        .then(|| error.to_string())
}
