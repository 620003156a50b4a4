//! Ruby's indices as the core's selectors.

use clverbs_array::Selector;
use magnus::value::{Lazy, ReprValue};
use magnus::{Error, Fixnum, Integer, Module, RClass, Range, Ruby, StaticSymbol, Value};

static NEW: Lazy<StaticSymbol> = Lazy::new(|ruby| ruby.sym_new("new"));
static ALL: Lazy<StaticSymbol> = Lazy::new(|ruby| ruby.sym_new("*"));
/// Beyond every axis, and far from overflowing.
const FAR: isize = 1 << 61;

/// None for what is no index.
pub fn selector(ruby: &Ruby, index: Value) -> Result<Option<Selector>, Error> {
    let range = |first: Value, last: Value, excludes_last, step: Option<isize>| {
        let end = |end: Value| if end.is_nil() { Some(None) } else { position(end).map(Some) };
        Some(Selector::Range { first: end(first)?, last: end(last)?, excludes_last, step: step? })
    };
    let is = |name: &Lazy<_>| StaticSymbol::from_value(index).is_some_and(|symbol| symbol == ruby.get_inner(name));
    Ok(if let Some(position) = position(index) {
        Some(Selector::At(position))
    } else if let Some(own) = Range::from_value(index) {
        range(own.beg()?, own.end()?, own.excl(), Some(1))
    } else if index.is_kind_of(ruby.class_true_class()) || is(&ALL) {
        Some(Selector::ALL)
    } else if is(&NEW) {
        Some(Selector::New)
    } else if index.is_kind_of(ruby.class_enumerator().const_get::<_, RClass>("ArithmeticSequence")?) {
        let step = position(index.funcall("step", ())?).filter(|&step| step != 0);
        range(index.funcall("begin", ())?, index.funcall("end", ())?, index.funcall("exclude_end?", ())?, step)
    } else {
        None
    })
}

fn position(value: Value) -> Option<isize> {
    let large = || Integer::from_value(value).map(|large| if large.to_string().starts_with('-') { -FAR } else { FAR });
    Fixnum::from_value(value).map(|small| small.to_isize().clamp(-FAR, FAR)).or_else(large)
}
