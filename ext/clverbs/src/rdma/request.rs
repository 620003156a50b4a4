//! Work requests from a script's arguments, and `RDMA::WorkRequest`, which keeps one for batches.

use clverbs_rdma::{self as rdma, Opcode, Operation, Options, Payload};
use magnus::r_hash::ForEach;
use magnus::rb_sys::AsRawValue;
use magnus::value::{LazyId, ReprValue};
use magnus::{Error, Integer, Module, Object, RArray, RHash, RModule, RString, Ruby, StaticSymbol, Value};
use magnus::{function, method};
use smallvec::{SmallVec, smallvec};

use super::error::{check, unknown};
use super::memory::{Remote, Slice};
use super::queue_pair::AddressHandle;
use super::wrapper::{define_class, mistyped, not_a, unwrap, whole};
use crate::trace::attach;
use crate::vm::{bytes_of, downcast_ref, entries};

#[magnus::wrap(class = "RDMA::WorkRequest", free_immediately, wb_protected)]
struct WorkRequest(rdma::Request);

/// Reads the local memory, the operation's operands and an optional Hash of options.
#[inline]
pub fn request(ruby: &Ruby, opcode: Opcode, arguments: &[Value]) -> Result<rdma::Request, Error> {
    attach(ruby);
    let required = match opcode {
        Opcode::Recv | Opcode::RecvWriteWithImm | Opcode::Send => 1,
        Opcode::Write | Opcode::Read => 2,
        Opcode::FetchAdd => 3,
        Opcode::CompareSwap => 4,
    };
    ruby.check_arity(arguments.len(), required..=required + 1)?;
    let remote = || Remote::convert(ruby, arguments[1]);
    let word = |index: usize| word(ruby, arguments[index]);
    let operation = match opcode {
        Opcode::Recv | Opcode::RecvWriteWithImm => Operation::Recv,
        Opcode::Send => Operation::Send,
        Opcode::Write => Operation::Write(remote()?),
        Opcode::Read => Operation::Read(remote()?),
        Opcode::FetchAdd => Operation::FetchAdd(remote()?, word(2)?),
        Opcode::CompareSwap => Operation::CompareSwap(remote()?, word(2)?, word(3)?),
    };
    let options = arguments.get(required).map_or_else(|| Ok(Options::default()), |given| options(ruby, *given))?;
    check(ruby, rdma::Request::new(operation, payload(ruby, arguments[0])?, options))
}

/// Gives `work` the requests of an Array of WorkRequests, or of one.
pub fn with_requests<T>(
    ruby: &Ruby,
    list: Value,
    work: impl FnOnce(&[&rdma::Request]) -> rdma::Result<T>,
) -> Result<T, Error> {
    attach(ruby);
    let array = RArray::from_value(list);
    // SAFETY: no Ruby code runs, and no object is made, until the values are done with. Refusing one does both, so that
    // is left until afterwards.
    let values = array.as_ref().map_or(std::slice::from_ref(&list), |array| unsafe { array.as_slice() });
    let requests = values.iter().map(|value| downcast_ref(value).map(|WorkRequest(request)| request).ok_or(*value));
    let requests = requests.collect::<Result<SmallVec<[_; 1]>, Value>>();
    check(ruby, work(&requests.map_err(|stranger| not_a::<WorkRequest>(ruby, stranger))?))
}

#[inline]
fn payload(ruby: &Ruby, local: Value) -> Result<Payload, Error> {
    if let Some(Slice(slice)) = downcast_ref(&local) {
        Ok(Payload::Slices(smallvec![slice.clone()]))
    } else if let Some(string) = RString::from_value(local) {
        Ok(Payload::Bytes(bytes_of(string)[..].into()))
    } else if let Some(array) = RArray::from_value(local) {
        let slices = entries(array).map(|entry| Ok(unwrap::<Slice>(ruby, &entry)?.0.clone()));
        slices.collect::<Result<_, _>>().map(Payload::Slices)
    } else if local.is_nil() {
        Ok(Payload::Slices(SmallVec::new()))
    } else {
        Err(mistyped(ruby, "a memory region, a slice, an Array of them, a String or nil", local))
    }
}

/// An atomic's operand. A negative one is taken in two's complement.
fn word(ruby: &Ruby, value: Value) -> Result<u64, Error> {
    let signed = Integer::from_value(value).and_then(|integer| integer.to_i64().ok());
    signed.map_or_else(|| whole(ruby, value, "an operand"), |number| Ok(number as u64))
}

fn options(ruby: &Ruby, given: Value) -> Result<Options, Error> {
    let hash = RHash::from_value(given).ok_or_else(|| mistyped(ruby, "a Hash of options", given))?;
    let mut options = Options::default();
    macro_rules! read {
        ($value:ident: $($name:ident => $read:expr,)*) => {
            hash.foreach(|key: Value, $value: Value| {
                $(if key.as_raw() == {
                    static NAME: LazyId = LazyId::new(stringify!($name));
                    StaticSymbol::from(LazyId::get_inner_with(&NAME, ruby)).as_raw()
                } {
                    if !$value.is_nil() {
                        options.$name = $read;
                    }
                    return Ok(ForEach::Continue);
                })*
                Err(unknown(ruby, "option", key, &[$(stringify!($name)),*]))
            })
        };
    }
    read! { value:
        id => whole(ruby, value, "id")?,
        signaled => value.to_bool(),
        inline => value.to_bool(),
        imm => Some(whole(ruby, value, "imm")?),
        to => Some(unwrap::<AddressHandle>(ruby, &value)?.0.clone()),
        solicited => value.to_bool(),
        fence => value.to_bool(),
    }?;
    Ok(options)
}

/// Calls a macro with the name and the opcode of each kind of request.
macro_rules! each_opcode {
    ($define:ident) => {
        $define!("recv", Recv);
        $define!("send", Send);
        $define!("write", Write);
        $define!("read", Read);
        $define!("fetch_add", FetchAdd);
        $define!("compare_swap", CompareSwap);
    };
}

pub(super) use each_opcode;

pub fn init(ruby: &Ruby, rdma: RModule) -> Result<(), Error> {
    let class = define_class::<WorkRequest>(ruby, rdma, "WorkRequest")?;
    macro_rules! constructor {
        ($name:literal, $opcode:ident) => {
            class.define_singleton_method(
                $name,
                function!(|ruby: &Ruby, all: &[Value]| request(ruby, Opcode::$opcode, all).map(WorkRequest), -1),
            )?
        };
    }
    each_opcode!(constructor);
    class.define_method("size", method!(|own: &WorkRequest| own.0.size(), 0))?;
    class.define_method("opcode", method!(|ruby: &Ruby, own: &WorkRequest| ruby.sym_new(own.0.opcode().name()), 0))
}
