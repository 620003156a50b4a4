//! The one registry of Ruby objects whose memory a driver may be using.
//!
//! A loan keeps its object from being collected or moved, and locks it against resizing. The core ends a loan by
//! dropping its [`Ticket`], on whatever thread; [`settle`] then lets go of the object on a Ruby thread.

use super::borrow::HOST_COPY;
use super::mailbox::Mailbox;
use super::memory_view::View;
use super::{Access, Guarded};
use clverbs_opencl as cl;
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

pub struct Loan {
    pub object: Value,
    /// The String that the bytes belong to, if `object` only shares them, or did when it was lent.
    pub owner: Option<Value>,
    pub lock: Lock,
    /// For a String that the driver writes to: what Ruby has cached about its encoding goes stale.
    pub written: bool,
    /// Lasts as long as a buffer, not as long as a command.
    pub resident: bool,
    /// A `HostCopy` to commit once the loan has ended.
    pub copy: Option<Value>,
}

struct Registry {
    next: u64,
    loans: BTreeMap<u64, Loan>,
    /// Ruby's locks do not nest, so they are counted here.
    locks: BTreeMap<VALUE, usize>,
    resident: Vec<u64>,
    uncommitted: Vec<Value>,
    /// Until a commit has failed, waits need not ask Ruby about them.
    has_failed_to_commit: bool,
}

static REGISTRY: Guarded<Registry> = Guarded::new(Registry {
    next: 0,
    loans: BTreeMap::new(),
    locks: BTreeMap::new(),
    resident: Vec::new(),
    uncommitted: Vec::new(),
    has_failed_to_commit: false,
});
static RETURNED: Mailbox<u64> = Mailbox::new();

pub struct Ticket(u64);

impl Ticket {
    /// Keeps `owner` alive and in place for as long as the loan lasts.
    pub fn hold_owner(&self, ruby: &Ruby, owner: Option<Value>) {
        if owner.is_some() {
            REGISTRY.with(ruby, |registry| registry.loans.get_mut(&self.0).map(|loan| loan.owner = owner));
        }
    }
}

impl cl::Resource for Ticket {}

impl Drop for Ticket {
    fn drop(&mut self) {
        RETURNED.post(self.0);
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
            let lent = registry.loans.values().flat_map(|loan| [Some(loan.object), loan.owner, loan.copy]).flatten();
            lent.chain(registry.uncommitted.iter().copied()).for_each(|object| marker.mark(object));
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

/// Locks the loan's object, unless an earlier loan has.
pub fn lend(ruby: &Ruby, loan: Loan) -> Result<Ticket, Error> {
    let raw = loan.object.as_raw();
    let counted = matches!(loan.lock, Lock::String | Lock::IoBuffer);
    if counted && !is_locked(ruby, loan.object) {
        let lock = if matches!(loan.lock, Lock::String) { rb_sys::rb_str_locktmp } else { rb_sys::rb_io_buffer_lock };
        // SAFETY: the object is of the lock's class.
        protect(|| unsafe { lock(raw) })?;
    }
    Ok(REGISTRY.with(ruby, |registry| {
        registry.next += 1;
        if counted {
            *registry.locks.entry(raw).or_default() += 1;
        }
        registry.resident.extend(loan.resident.then_some(registry.next));
        registry.loans.insert(registry.next, loan);
        Ticket(registry.next)
    }))
}

pub fn is_locked(ruby: &Ruby, object: Value) -> bool {
    REGISTRY.with(ruby, |registry| registry.locks.contains_key(&object.as_raw()))
}

/// Whether a driver may be writing to `object`, which must then stay on the memory that it has.
pub fn is_written(ruby: &Ruby, object: Value) -> bool {
    REGISTRY.with(ruby, |registry| {
        registry.loans.values().any(|loan| loan.written && loan.object.as_raw() == object.as_raw())
    })
}

/// Names the owner for those loans of `object` that have none: a copy taken since has given its bytes to another.
pub fn hold_owner_for_all(ruby: &Ruby, object: Value, owner: Option<Value>) {
    REGISTRY.with(ruby, |registry| {
        let loans = registry.loans.values_mut().filter(|loan| loan.object.as_raw() == object.as_raw());
        loans.for_each(|loan| loan.owner = loan.owner.or(owner));
    });
}

/// Whether any object is still held.
pub fn is_holding(ruby: &Ruby) -> bool {
    REGISTRY.with(ruby, |registry| !registry.loans.is_empty() || !registry.uncommitted.is_empty())
}

/// Whether any object is held for a command, whose end must be looked for.
pub fn is_lending(ruby: &Ruby) -> bool {
    REGISTRY.with(ruby, |registry| registry.loans.len() > registry.resident.len())
}

/// Lets go of every object whose loan has ended.
#[inline]
pub fn settle(ruby: &Ruby) -> Result<(), Error> {
    if !is_holding(ruby) {
        return Ok(());
    }
    RETURNED.take().into_iter().for_each(|number| let_go(ruby, number));
    let uncommitted = REGISTRY.with(ruby, |registry| {
        registry.resident.iter().for_each(|number| registry.loans[number].forget_encoding());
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

/// The last step of a wait, for an event, a queue or nil: raises if what a read brought could not be stored.
#[inline]
pub fn check_stored(ruby: &Ruby, waited_for: Value) -> Result<(), Error> {
    if REGISTRY.with(ruby, |registry| registry.has_failed_to_commit) {
        HOST_COPY.get(ruby)?.funcall::<_, _, Value>("check_stored", (waited_for,))?;
    }
    Ok(())
}

fn let_go(ruby: &Ruby, number: u64) {
    let Some((loan, was_last)) = REGISTRY.with(ruby, |registry| registry.remove(number)) else { return };
    loan.forget_encoding();
    if let Lock::View(view) = loan.lock {
        return view.release();
    }
    let raw = loan.object.as_raw();
    // SAFETY: each lock is undone by its own counterpart. An error only says that it was undone already.
    let _ = protect(|| unsafe {
        match loan.lock {
            Lock::String if was_last => _ = rb_sys::rb_str_unlocktmp(raw),
            Lock::IoBuffer if was_last => _ = rb_sys::rb_io_buffer_try_unlock(raw),
            _ => {}
        }
        raw
    });
}

impl Registry {
    /// The loan, and whether it was the last to lock its object.
    fn remove(&mut self, number: u64) -> Option<(Loan, bool)> {
        let loan = self.loans.remove(&number)?;
        self.resident.retain(|other| *other != number);
        self.uncommitted.extend(loan.copy);
        let raw = loan.object.as_raw();
        let count = self.locks.get_mut(&raw).filter(|_| matches!(loan.lock, Lock::String | Lock::IoBuffer));
        let was_last = count.is_some_and(|count| {
            *count -= 1;
            *count == 0
        });
        if was_last {
            self.locks.remove(&raw);
        }
        Some((loan, was_last))
    }
}

impl Loan {
    pub fn new(object: Value, access: Access) -> Self {
        Self { object, owner: None, lock: Lock::None, written: false, resident: access == Access::Reside, copy: None }
    }

    fn forget_encoding(&self) {
        if self.written {
            let mask = rb_sys::ruby_coderange_type::RUBY_ENC_CODERANGE_MASK as VALUE;
            // SAFETY: the object is a live String. This is `ENC_CODERANGE_CLEAR`.
            unsafe { (*(self.object.as_raw() as *mut rb_sys::RBasic)).flags &= !mask };
        }
    }
}
