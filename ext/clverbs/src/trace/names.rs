//! What regions and methods are called.
//!
//! Nothing here calls a Ruby method, though Ruby loads its converter for the first name in another encoding.

use std::iter::successors;

use magnus::rb_sys::{AsRawValue, FromRawValue};
use magnus::value::ReprValue;
use magnus::{Class, RClass, RModule, RString, Symbol, Value};

use crate::vm::bytes_of;

/// A String itself, or a Symbol's.
#[inline(always)]
pub fn string_of(value: Value) -> Option<RString> {
    // SAFETY: a Symbol has a String.
    let of_symbol = |symbol: Symbol| unsafe { Value::from_raw(rb_sys::rb_sym2str(symbol.as_raw())) };
    RString::from_value(value).or_else(|| RString::from_value(of_symbol(Symbol::from_value(value)?)))
}

/// A String or a Symbol as UTF-8, in which a stray byte is spelled as in Ruby: `\xFF`.
pub fn text_of(value: Value) -> Option<String> {
    let string = string_of(value)?;
    Some(string.to_string().unwrap_or_else(|_| {
        let mut text = String::new();
        for chunk in bytes_of(string).utf8_chunks() {
            text += chunk.valid();
            text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
        }
        text
    }))
}

/// Such as `Maths::Vector#dot` or `Maths::Vector.build`. Neither an object's `inspect` nor its address gets into it.
pub fn of_method(owner: Value, receiver: Value, name: Value) -> Option<String> {
    let name = text_of(name)?;
    // SAFETY: it is a class.
    let is_singleton = |class: RClass| unsafe { rb_sys::rb_class_real(class.as_raw()) } != class.as_raw();
    if !RClass::from_value(owner).is_some_and(is_singleton) {
        return Some(format!("{}#{name}", of_module(owner).as_deref().unwrap_or("(anonymous)")));
    }
    // A class inherits the singleton methods of those above it. Here `class` gives the singleton class.
    let mut lineage = successors(Some(receiver), |own| Some(RClass::from_value(*own)?.superclass().ok()?.as_value()));
    let holder = lineage.find(|own| own.class().as_raw() == owner.as_raw());
    Some(format!("{}.{name}", holder.and_then(of_module).as_deref().unwrap_or("(object)")))
}

/// None for any other object, and for a module that is anonymous or inside one that is.
fn of_module(value: Value) -> Option<String> {
    let is_module = RClass::from_value(value).is_some() || RModule::from_value(value).is_some();
    // SAFETY: it is a class or a module.
    let name = is_module.then(|| unsafe { Value::from_raw(rb_sys::rb_mod_name(value.as_raw())) });
    text_of(name?).filter(|name| !name.starts_with('#'))
}
