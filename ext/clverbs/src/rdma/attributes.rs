//! A queue pair's attributes as a Hash of Integers, with a Hash for each path and 16 bytes for a GID.

use clverbs_rdma::{Attributes, Path};
use magnus::r_hash::ForEach;
use magnus::{Error, RHash, RString, Ruby, Symbol, Value};

use super::error::check;
use super::wrapper::whole;
use crate::vm::bytes_of;

pub fn attributes(ruby: &Ruby, hash: RHash) -> Result<Attributes, Error> {
    let mut attributes = Attributes::default();
    each(hash, |name, value| match RHash::from_value(value) {
        Some(fields) => check(ruby, attributes.set_path(name, path(ruby, fields)?)),
        None => check(ruby, attributes.set(name, whole(ruby, value, name)?)),
    })?;
    Ok(attributes)
}

pub fn path(ruby: &Ruby, hash: RHash) -> Result<Path, Error> {
    let mut path = Path::default();
    each(hash, |name, value| match gid(value).filter(|_| name == "dgid") {
        Some(gid) => {
            path.set_dgid(gid);
            Ok(())
        }
        None => check(ruby, path.set(name, whole(ruby, value, name)?)),
    })?;
    Ok(path)
}

pub fn to_hash(ruby: &Ruby, attributes: Attributes) -> Result<RHash, Error> {
    let hash = numbers(ruby, attributes.numbers());
    for (name, path) in attributes.paths() {
        let fields = numbers(ruby, path.numbers());
        fields.aset(ruby.sym_new("dgid"), ruby.str_from_slice(&path.dgid()))?;
        hash.aset(ruby.sym_new(name), fields)?;
    }
    Ok(hash)
}

fn numbers(ruby: &Ruby, entries: impl Iterator<Item = (&'static str, u64)>) -> RHash {
    ruby.hash_from_iter(entries.map(|(name, number)| (ruby.sym_new(name), number)))
}

fn gid(value: Value) -> Option<[u8; 16]> {
    bytes_of(RString::from_value(value)?)[..].try_into().ok()
}

fn each(hash: RHash, mut visit: impl FnMut(&str, Value) -> Result<(), Error>) -> Result<(), Error> {
    hash.foreach(|name: Symbol, value: Value| visit(&name.name()?, value).map(|()| ForEach::Continue))
}
