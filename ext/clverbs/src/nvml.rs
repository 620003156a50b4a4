//! `Clverbs::Native.nvml`: what NVML says of a GPU.

use crate::vm::unlocked;
use magnus::{Error, Module, Object, RHash, Ruby, function};

fn read(ruby: &Ruby, uuid: Option<String>, pci_address: Option<String>) -> Result<RHash, Error> {
    let readings = unlocked(ruby, || clverbs_nvml::read(uuid.as_deref(), pci_address.as_deref()))?;
    let hash = ruby.hash_new();
    for (name, number) in readings.numbers {
        hash.aset(ruby.to_symbol(name), number)?;
    }
    for (name, text) in [("vbios", readings.vbios), ("fault", readings.fault), ("obstacle", readings.obstacle)] {
        hash.aset(ruby.to_symbol(name), text)?;
    }
    Ok(hash)
}

pub fn init(ruby: &Ruby) -> Result<(), Error> {
    let native = ruby.define_module("Clverbs")?.define_module("Native")?;
    native.define_singleton_method("nvml", function!(read, 2))
}
