//! The `clGet*Info` calls. Answers stay bytes here; the tables that give them names and types are the script's.

use crate::Result;
use crate::driver::Raw;
use std::ptr;

/// A driver's object that can be asked about itself.
pub trait Object: Send + Sync {
    /// The driver's handle.
    fn address(&self) -> usize;

    fn query(&self, property: u32) -> Result<Vec<u8>>;
}

/// Asks a `clGet*Info` function for the size of an answer, then for the answer.
macro_rules! query {
    ($name:ident($($argument:expr),*)) => {
        $crate::info::fetch(|size, value, needed| {
            // SAFETY: the handles are borrowed from live objects, and `fetch` passes room for `size` bytes.
            unsafe { call!($name($($argument,)* size, value, needed)) }
        })
    };
}

/// Implements [`Object`] for a type with a `handle`.
macro_rules! object {
    ($type:ty, $name:ident) => {
        impl $crate::Object for $type {
            fn address(&self) -> usize {
                self.handle.raw() as usize
            }

            fn query(&self, property: u32) -> $crate::Result<Vec<u8>> {
                $crate::info::query!($name(self.handle.raw(), property))
            }
        }
    };
}

pub(crate) use {object, query};

pub(crate) fn fetch(get: impl Fn(usize, Raw, *mut usize) -> Result<()>) -> Result<Vec<u8>> {
    let mut size = 0;
    get(0, ptr::null_mut(), &raw mut size)?;
    let mut bytes = vec![0; size];
    if size > 0 {
        get(size, bytes.as_mut_ptr().cast(), ptr::null_mut())?;
    }
    Ok(bytes)
}

/// Decodes the few answers that the core itself acts on.
pub(crate) trait Answer {
    fn bytes(&self) -> &[u8];

    /// An unsigned integer of 32 or 64 bits.
    fn number(&self) -> u64 {
        match *self.bytes() {
            [a, b, c, d] => u32::from_ne_bytes([a, b, c, d]).into(),
            _ => self.bytes().first_chunk().map_or(0, |bytes| u64::from_ne_bytes(*bytes)),
        }
    }

    /// A list of `size_t`s or handles.
    fn sizes(&self) -> Vec<usize> {
        let words = self.bytes().chunks_exact(size_of::<usize>());
        words.filter_map(|word| word.try_into().ok().map(usize::from_ne_bytes)).collect()
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(self.bytes()).trim_end_matches('\0').to_owned()
    }
}

impl Answer for Vec<u8> {
    fn bytes(&self) -> &[u8] {
        self
    }
}
