//! The one registry of Ruby objects whose memory a driver may be using.
//!
//! A pin keeps its object from being collected or moved, and locks it against resizing. A core ends a pin by
//! dropping its [`PinGuard`], on whatever thread; [`release_finished`] then unpins the object on a Ruby thread.

use super::event_queue::EventQueue;
use super::memory_view::View;
use super::{Access, GvlCell};
use magnus::rb_sys::{AsRawValue, protect};
use magnus::value::ReprValue;
use magnus::{DataTypeFunctions, Error, Ruby, TypedData, Value, gc};
use rb_sys::VALUE;
use std::collections::BTreeMap;

/// How an object is kept from freeing or moving its memory.
pub enum Lock {
    /// Being alive is enough.
    None,
    String,
    IoBuffer,
    View(View),
}

pub struct Pin {
    pub object: Value,
    /// The String that the bytes belong to, if `object` only shares them, or did when it was pinned.
    pub owner: Option<Value>,
    pub lock: Lock,
    /// For a String that the driver writes to: what Ruby has cached about its encoding goes stale.
    pub written: bool,
    /// Lasts as long as a buffer, not as long as a command.
    pub resident: bool,
    /// If the object stands in for other data: what to call `commit` on once the pin has ended.
    pub copy: Option<Value>,
}

struct Registry {
    next: u64,
    pins: BTreeMap<u64, Pin>,
    /// Ruby's locks do not nest, so they are counted here.
    locks: BTreeMap<VALUE, usize>,
    resident: Vec<u64>,
    uncommitted: Vec<Value>,
    /// Until a commit has failed, waits need not ask Ruby about them.
    has_failed_to_commit: bool,
}

static REGISTRY: GvlCell<Registry> = GvlCell::new(Registry {
    next: 0,
    pins: BTreeMap::new(),
    locks: BTreeMap::new(),
    resident: Vec::new(),
    uncommitted: Vec::new(),
    has_failed_to_commit: false,
});
static FINISHED: EventQueue<u64> = EventQueue::new();

pub struct PinGuard(u64);

impl PinGuard {
    /// Keeps `owner` alive and in place for as long as the pin lasts.
    pub fn hold_owner(&self, ruby: &Ruby, owner: Option<Value>) {
        if owner.is_some() {
            REGISTRY.with(ruby, |registry| registry.pins.get_mut(&self.0).map(|pin| pin.owner = owner));
        }
    }
}

impl Drop for PinGuard {
    fn drop(&mut self) {
        FINISHED.post(self.0);
    }
}

/// Shows the registry to the collector. Marking pins, and without a write barrier it is marked in every collection.
#[derive(TypedData)]
#[magnus(class = "Object", mark)]
struct Root;

impl DataTypeFunctions for Root {
    fn mark(&self, marker: &gc::Marker) {
        // SAFETY: marking stops every other Ruby thread, and the handle is only a token here.
        REGISTRY.with(&unsafe { Ruby::get_unchecked() }, |registry| {
            let pinned = registry.pins.values().flat_map(|pin| [Some(pin.object), pin.owner, pin.copy]).flatten();
            pinned.chain(registry.uncommitted.iter().copied()).for_each(|object| marker.mark(object));
        });
    }
}

pub fn init(_: &Ruby) {
    let data_type = std::ptr::from_ref(Root::data_type()).cast();
    // SAFETY: a hidden object, with no class, around the zero-sized `Root`. It is never freed.
    unsafe {
        rb_sys::rb_gc_register_mark_object(rb_sys::rb_data_typed_object_wrap(
            0,
            Box::into_raw(Box::new(Root)).cast(),
            data_type,
        ))
    };
}

/// Locks the pin's object, unless an earlier pin has.
pub fn add(ruby: &Ruby, pin: Pin) -> Result<PinGuard, Error> {
    let raw = pin.object.as_raw();
    let counted = matches!(pin.lock, Lock::String | Lock::IoBuffer);
    if counted && !is_locked(ruby, pin.object) {
        let lock = if matches!(pin.lock, Lock::String) { rb_sys::rb_str_locktmp } else { rb_sys::rb_io_buffer_lock };
        // SAFETY: the object is of the lock's class.
        protect(|| unsafe { lock(raw) })?;
    }
    Ok(REGISTRY.with(ruby, |registry| {
        registry.next += 1;
        if counted {
            *registry.locks.entry(raw).or_default() += 1;
        }
        registry.resident.extend(pin.resident.then_some(registry.next));
        registry.pins.insert(registry.next, pin);
        PinGuard(registry.next)
    }))
}

pub fn is_locked(ruby: &Ruby, object: Value) -> bool {
    REGISTRY.with(ruby, |registry| registry.locks.contains_key(&object.as_raw()))
}

/// Whether a driver may be writing to `object`, which must then stay on the memory that it has.
pub fn is_written(ruby: &Ruby, object: Value) -> bool {
    REGISTRY
        .with(ruby, |registry| registry.pins.values().any(|pin| pin.written && pin.object.as_raw() == object.as_raw()))
}

/// Names the owner for those pins of `object` that have none: a copy taken since has given its bytes to another.
pub fn hold_owner_for_all(ruby: &Ruby, object: Value, owner: Option<Value>) {
    REGISTRY.with(ruby, |registry| {
        let pins = registry.pins.values_mut().filter(|pin| pin.object.as_raw() == object.as_raw());
        pins.for_each(|pin| pin.owner = pin.owner.or(owner));
    });
}

/// Whether any object is still held.
pub fn is_pinning(ruby: &Ruby) -> bool {
    REGISTRY.with(ruby, |registry| !registry.pins.is_empty() || !registry.uncommitted.is_empty())
}

/// Whether any object is held for a command, whose end must be looked for.
pub fn is_pinned_for_command(ruby: &Ruby) -> bool {
    REGISTRY.with(ruby, |registry| registry.pins.len() > registry.resident.len())
}

/// Unpins every object whose pin has ended.
#[inline]
pub fn release_finished(ruby: &Ruby) -> Result<(), Error> {
    if !is_pinning(ruby) {
        return Ok(());
    }
    FINISHED.take().into_iter().for_each(|number| unpin(ruby, number));
    let uncommitted = REGISTRY.with(ruby, |registry| {
        registry.resident.iter().for_each(|number| registry.pins[number].forget_encoding());
        registry.uncommitted.clone()
    });
    // Another thread may be committing the same copy. `commit` then waits for it, and until it returns the copy stays
    // listed, so no thread reports completion early.
    for copy in uncommitted {
        let is_this = |other: &Value| other.as_raw() == copy.as_raw();
        if REGISTRY.with(ruby, |registry| registry.uncommitted.iter().any(is_this)) {
            let is_stored: bool = copy.funcall("commit", ())?;
            REGISTRY.with(ruby, |registry| {
                registry.has_failed_to_commit |= !is_stored;
                registry.uncommitted.retain(|other| !is_this(other));
            });
        }
    }
    Ok(())
}

#[inline]
pub fn has_failed_to_commit(ruby: &Ruby) -> bool {
    REGISTRY.with(ruby, |registry| registry.has_failed_to_commit)
}

fn unpin(ruby: &Ruby, number: u64) {
    let Some((pin, was_last)) = REGISTRY.with(ruby, |registry| registry.remove(number)) else { return };
    pin.forget_encoding();
    if let Lock::View(view) = pin.lock {
        return view.release();
    }
    let raw = pin.object.as_raw();
    // SAFETY: each lock is undone by its own counterpart. An error only says that it was undone already.
    let _ = protect(|| unsafe {
        match pin.lock {
            Lock::String if was_last => _ = rb_sys::rb_str_unlocktmp(raw),
            Lock::IoBuffer if was_last => _ = rb_sys::rb_io_buffer_try_unlock(raw),
            _ => {}
        }
        raw
    });
}

impl Registry {
    /// The pin, and whether it was the last to lock its object.
    fn remove(&mut self, number: u64) -> Option<(Pin, bool)> {
        let pin = self.pins.remove(&number)?;
        self.resident.retain(|other| *other != number);
        self.uncommitted.extend(pin.copy);
        let raw = pin.object.as_raw();
        let count = self.locks.get_mut(&raw).filter(|_| matches!(pin.lock, Lock::String | Lock::IoBuffer));
        let was_last = count.is_some_and(|count| {
            *count -= 1;
            *count == 0
        });
        if was_last {
            self.locks.remove(&raw);
        }
        Some((pin, was_last))
    }
}

impl Pin {
    pub fn new(object: Value, access: Access) -> Self {
        Self { object, owner: None, lock: Lock::None, written: false, resident: access == Access::Backing, copy: None }
    }

    fn forget_encoding(&self) {
        if self.written {
            let mask = rb_sys::ruby_coderange_type::RUBY_ENC_CODERANGE_MASK as VALUE;
            // SAFETY: the object is a live String. This is `ENC_CODERANGE_CLEAR`.
            unsafe { (*(self.object.as_raw() as *mut rb_sys::RBasic)).flags &= !mask };
        }
    }
}
