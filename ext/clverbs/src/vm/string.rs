//! Pins a String's bytes, which may be inside its object, its own, another String's, or a constant of Ruby's.

use super::memory::{Access, Pinned};
use super::pins::{self, Lock, Pin};
use magnus::rb_sys::{AsRawValue, FromRawValue, protect};
use magnus::value::ReprValue;
use magnus::{Error, RString, Ruby, Value};
use rb_sys::VALUE;

/// `copy` is what to commit afterwards, if the String stands in for other data.
pub fn pin(ruby: &Ruby, mut string: RString, access: Access, copy: Option<Value>) -> Result<Pinned, Error> {
    let (written, mut lock) = (access != Access::Read, Lock::String);
    if written {
        string.check_frozen()?;
        unshare(ruby, string)?;
    } else if string.is_frozen() {
        // Newer Rubies refuse to lock it, and interning it can take its bytes away. Ruby leaves them to any String
        // that shares them, so one that no script has is pinned in its place.
        (string, lock) = (RString::new_shared(string), Lock::None);
    }
    let guard = pins::add(ruby, Pin { lock, written, copy, ..Pin::new(string.as_value(), access) })?;
    // Locking a literal can warn, and so run Ruby code. The bytes are therefore found only now.
    guard.hold_owner(ruby, owner(string));
    // SAFETY: it is a String. Until the guard is dropped, it and the owner of its bytes stay alive and in place, and
    // it is locked or out of reach. Bytes that are to be written are its own.
    let start = unsafe { rb_sys::RSTRING_PTR(string.as_raw()) }.cast_mut().cast();
    Ok(Pinned { start, len: string.len(), writable: written, guard })
}

/// Gives `string` memory of its own, so that no copy of it changes along with it.
fn unshare(ruby: &Ruby, string: RString) -> Result<(), Error> {
    let (object, raw) = (string.as_value(), string.as_raw());
    // SAFETY: it is a String.
    let modify = || protect(|| unsafe { (rb_sys::rb_str_modify(raw), raw).1 }).map(drop);
    if !pins::is_locked(ruby, object) {
        return modify();
    }
    if pins::is_written(ruby, object) {
        return Ok(());
    }
    // Earlier commands still read the memory that the String may now leave.
    pins::hold_owner_for_all(ruby, object, owner(string));
    // SAFETY: it is a String, locked by us, and no other Ruby code runs before it is locked again.
    unsafe {
        protect(|| rb_sys::rb_str_unlocktmp(raw))?;
        let modified = modify();
        protect(|| rb_sys::rb_str_locktmp(raw)).and(modified)
    }
}

/// The String whose bytes this one shares. They may be inside that object, which Ruby 3.2 then still moves.
fn owner(string: RString) -> Option<Value> {
    /// `struct RString`, which rb-sys keeps opaque, for bytes that are not inside the object.
    #[repr(C)]
    struct HeapString {
        header: rb_sys::RBasic,
        len_and_start: [usize; 2],
        owner: VALUE,
    }

    let shared = rb_sys::ruby_rstring_flags::RSTRING_NOEMBED as VALUE | rb_sys::ruby_fl_type::RUBY_ELTS_SHARED as VALUE;
    let object = string.as_raw() as *const HeapString;
    // SAFETY: every object starts with its flags, and a String with these two has that layout and a live owner.
    unsafe { ((*object).header.flags & shared == shared).then(|| Value::from_raw((*object).owner)) }
}
