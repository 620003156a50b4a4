//! What the Ruby objects that stand for a driver's objects have in common.

use super::exception;
use super::interpreter::with_vm;
use crate::vm::{downcast_ref, entries, report_external_memory};
use clverbs_opencl::{self as cl, Object};
use magnus::value::ReprValue;
use magnus::{Error, IntoValue, RArray, RString, Ruby, TypedData, Value};
use std::cell::{Cell, RefCell};
use std::sync::Arc;

/// A script's reference to a core object, which it may give up before the collector does.
pub struct Reference<T> {
    object: RefCell<Option<T>>,
    /// The memory outside Ruby's heap that the collector has been told of.
    external_bytes: usize,
    /// Ends along with the reference.
    lease: Cell<Option<Arc<cl::Lease>>>,
}

impl<T: Clone> Reference<T> {
    pub fn new(object: T) -> Self {
        Self { object: RefCell::new(Some(object)), external_bytes: 0, lease: Cell::new(None) }
    }

    /// A reference that hastens the next collection as `external_bytes` bytes of Ruby's own would.
    pub fn with_external_memory(ruby: &Ruby, object: T, external_bytes: usize) -> Self {
        report_external_memory(ruby, external_bytes);
        Self { object: RefCell::new(Some(object)), external_bytes, lease: Cell::new(None) }
    }

    pub fn leased(object: T, lease: Arc<cl::Lease>) -> Self {
        Self { object: RefCell::new(Some(object)), external_bytes: 0, lease: Cell::new(Some(lease)) }
    }

    #[inline]
    pub fn get(&self, ruby: &Ruby, what: &str) -> Result<T, Error> {
        if cl::forked() {
            return Err(exception(ruby, cl::Error::Forked));
        }
        // Making an exception runs Ruby code, so the borrow must have ended by then.
        let object = self.object.borrow().clone();
        object.ok_or_else(|| exception(ruby, cl::Error::Released(format!("this {what} has been released"))))
    }

    /// Ends the reference, but not its lease.
    pub fn take_lease(&self) -> Option<Arc<cl::Lease>> {
        self.lease.take().inspect(|_| self.give_up())
    }

    pub fn is_released(&self) -> bool {
        self.object.borrow().is_none()
    }

    /// Ended commands are retired too, so that memory which only they still held is freed now.
    pub fn release(&self, ruby: &Ruby) -> Result<(), Error> {
        with_vm(ruby, |_| {
            self.give_up();
            cl::retire();
            Ok(())
        })
    }
}

impl<T> Reference<T> {
    fn give_up(&self) {
        let Some(object) = self.object.take() else { return };
        if self.external_bytes > 0 {
            // SAFETY: this runs on a Ruby thread, and a decrease only lowers a count, so it is safe inside a collection.
            unsafe { rb_sys::rb_gc_adjust_memory_usage(-(self.external_bytes as isize) as _) };
        }
        let lease = self.lease.take();
        if cl::forked() {
            // Its destructors would take locks that another thread may have held at the fork.
            std::mem::forget((object, lease));
        }
    }
}

impl<T> Drop for Reference<T> {
    fn drop(&mut self) {
        self.give_up();
    }
}

pub trait Wrapper: TypedData {
    type Core: Object;
    const NOUN: &'static str;

    fn reference(&self) -> &Reference<Arc<Self::Core>>;

    /// The driver's handle, which stays this object's identity after a release.
    fn address(&self) -> usize;

    #[inline]
    fn get(&self, ruby: &Ruby) -> Result<Arc<Self::Core>, Error> {
        self.reference().get(ruby, Self::NOUN)
    }

    #[inline]
    fn unwrap(ruby: &Ruby, value: Value) -> Result<Arc<Self::Core>, Error> {
        let wrong = || {
            Error::new(ruby.exception_type_error(), format!("expected an {}, not {}", Self::class(ruby), value.class()))
        };
        downcast_ref::<Self>(&value).ok_or_else(wrong)?.get(ruby)
    }

    /// Takes nil, one object, or Arrays of them.
    fn unwrap_all(ruby: &Ruby, list: Value) -> Result<Vec<Arc<Self::Core>>, Error> {
        let Some(mut array) = RArray::from_value(list) else {
            return if list.is_nil() { Ok(Vec::new()) } else { Ok(vec![Self::unwrap(ruby, list)?]) };
        };
        if entries(array).any(|entry| RArray::from_value(entry).is_some()) {
            array = array.funcall("flatten", ())?;
        }
        entries(array).map(|entry| Self::unwrap(ruby, entry)).collect()
    }
}

pub fn check<T>(ruby: &Ruby, result: cl::Result<T>) -> Result<T, Error> {
    result.map_err(|error| exception(ruby, error))
}

pub fn answer(ruby: &Ruby, bytes: cl::Result<Vec<u8>>) -> Result<RString, Error> {
    check(ruby, bytes).map(|bytes| ruby.str_from_slice(&bytes))
}

pub fn wrap_all<C, W: From<C> + IntoValue>(ruby: &Ruby, objects: impl IntoIterator<Item = C>) -> RArray {
    ruby.ary_from_iter(objects.into_iter().map(W::from))
}

/// Declares the Ruby class around the core's type of the same name, with any further fields.
macro_rules! wrapper {
    ($name:ident, $class:literal, $noun:literal $(, $field:ident: $type:ty)*) => {
        #[magnus::wrap(class = $class, free_immediately, wb_protected)]
        pub struct $name {
            reference: $crate::opencl::wrapper::Reference<std::sync::Arc<clverbs_opencl::$name>>,
            address: usize,
            $($field: $type,)*
        }

        impl From<std::sync::Arc<clverbs_opencl::$name>> for $name {
            #[inline]
            fn from(core: std::sync::Arc<clverbs_opencl::$name>) -> Self {
                let address = clverbs_opencl::Object::address(&*core);
                Self { reference: $crate::opencl::wrapper::Reference::new(core), address, $($field: Default::default(),)* }
            }
        }

        impl $crate::opencl::wrapper::Wrapper for $name {
            type Core = clverbs_opencl::$name;
            const NOUN: &'static str = $noun;

            fn reference(&self) -> &$crate::opencl::wrapper::Reference<std::sync::Arc<Self::Core>> {
                &self.reference
            }

            fn address(&self) -> usize {
                self.address
            }
        }

        impl $name {
            /// Defines the class, with the methods that every such class has.
            fn define_class(ruby: &magnus::Ruby, opencl: magnus::RModule) -> Result<magnus::RClass, magnus::Error> {
                use magnus::{Module, method};
                use $crate::opencl::wrapper::{Wrapper, answer};

                fn query(ruby: &magnus::Ruby, own: &$name, property: u32) -> Result<magnus::RString, magnus::Error> {
                    answer(ruby, clverbs_opencl::Object::query(&*own.get(ruby)?, property))
                }

                let class = $crate::opencl::define_class::<$name>(ruby, opencl, $class.trim_start_matches("OpenCL::"))?;
                class.define_method("release", method!(|ruby: &magnus::Ruby, own: &$name| own.reference.release(ruby), 0))?;
                class.define_method("released?", method!(|own: &$name| own.reference.is_released(), 0))?;
                class.define_method("address", method!(<$name as Wrapper>::address, 0))?;
                class.define_private_method("native_query", method!(query, 1))?;
                Ok(class)
            }
        }
    };
}
