//! `RDMA::CompletionChannel`, `RDMA::CompletionQueue` and `RDMA::Completion`.

use clverbs_rdma::{self as rdma, Taken};
use magnus::value::{LazyId, ReprValue};
use magnus::{Error, Fixnum, IntoValue, Module, RArray, RHash, RModule, Ruby, Value, method};

use super::error::{attempt, check};
use super::wrapper::{define_class, stretch, unwrap, whole};
use crate::trace::attach;
use crate::vm::{downcast_ref, entries, unlocked};

resource!(Channel(Channel), "RDMA::CompletionChannel");
resource!(Queue(CompletionQueue), "RDMA::CompletionQueue");

#[magnus::wrap(class = "RDMA::Completion", free_immediately, wb_protected)]
pub struct Completion(pub rdma::Completion);

fn create_cq(ruby: &Ruby, own: &Channel, size: i32, max_cqe: i32) -> Result<Queue, Error> {
    attempt(ruby, || own.0.get()?.create_cq(size, max_cqe)).map(Queue)
}

/// One stretch of a wait for any of the channel's queues. Gives the index of one that is ready.
fn await_any(ruby: &Ruby, own: &Channel, queues: RArray, seconds: f64) -> Result<Option<usize>, Error> {
    own.get(ruby)?;
    let queues = entries(queues).map(|queue| unwrap::<Queue>(ruby, &queue)?.get(ruby));
    await_ready(ruby, &queues.collect::<Result<Vec<_>, _>>()?, 1, seconds)
}

fn await_ready(
    ruby: &Ruby,
    queues: &[std::sync::Arc<rdma::CompletionQueue>],
    count: usize,
    seconds: f64,
) -> Result<Option<usize>, Error> {
    attach(ruby);
    // The spin keeps the GVL, which a busy thread would not give back for 100 ms.
    match check(ruby, rdma::CompletionQueue::spin(queues, count))? {
        None => check(ruby, unlocked(ruby, || rdma::CompletionQueue::sleep(queues, count, stretch(seconds)))?),
        found => Ok(found),
    }
}

fn size(ruby: &Ruby, own: &Queue) -> Result<usize, Error> {
    Ok(own.get(ruby)?.size())
}

fn capacity(ruby: &Ruby, own: &Queue) -> Result<usize, Error> {
    Ok(own.get(ruby)?.capacity())
}

/// `wait` and `drain` are a hot loop's other half, so they come to Ruby's half only when there is no success in a moment.
fn wait(ruby: &Ruby, own: Value, arguments: &[Value]) -> Result<Value, Error> {
    attach(ruby);
    if without_timeout(ruby, arguments).is_empty() {
        if let Some(next) = check(ruby, unwrap::<Queue>(ruby, &own)?.0.with(|queue| queue.next_success()))? {
            return Ok(Completion(next).into_value_with(ruby));
        }
    }
    own.funcall("sleep_for_next", arguments)
}

fn drain(ruby: &Ruby, own: Value, arguments: &[Value]) -> Result<(), Error> {
    attach(ruby);
    let count = match without_timeout(ruby, arguments) {
        [] => Some(1),
        [count] => Fixnum::from_value(*count).and_then(|count| count.to_usize().ok()),
        _ => None,
    };
    let Queue(handle) = unwrap(ruby, &own)?;
    match count {
        Some(count) if check(ruby, handle.with(|queue| queue.drop_successes(count)))? => Ok(()),
        _ => own.funcall::<_, _, Value>("sleep_and_drain", arguments).map(drop),
    }
}

/// The arguments, less a trailing Hash that has nothing but `timeout`.
#[inline]
fn without_timeout<'a>(ruby: &Ruby, arguments: &'a [Value]) -> &'a [Value] {
    static TIMEOUT: LazyId = LazyId::new("timeout");

    let Some((last, others)) = arguments.split_last() else { return arguments };
    let has_timeout = |options: RHash| options.get(LazyId::get_inner_with(&TIMEOUT, ruby)).is_some();
    let is_plain = RHash::from_value(*last).is_some_and(|options| options.len() == 1 && has_timeout(options));
    if is_plain { others } else { arguments }
}

fn poll(ruby: &Ruby, own: &Queue, at_most: Value) -> Result<RArray, Error> {
    attach(ruby);
    let polled = own.get(ruby)?.poll(whole(ruby, at_most, "the count")?);
    Ok(ruby.ary_from_iter(check(ruby, polled)?.into_iter().map(Completion)))
}

/// One stretch of a wait. Gives an Array of `count` completions, or one that failed, or nil.
fn take(ruby: &Ruby, own: &Queue, count: Value, seconds: f64) -> Result<Option<Value>, Error> {
    let (queues, count) = ([own.get(ruby)?], whole(ruby, count, "the count")?);
    await_ready(ruby, &queues, count, seconds)?;
    let taken = check(ruby, queues[0].take(count))?;
    Ok(match taken {
        Taken::All(all) => Some(ruby.ary_from_iter(all.into_iter().map(Completion)).as_value()),
        Taken::Failed(failed) => Some(Completion(failed).into_value_with(ruby)),
        Taken::TooFew => None,
    })
}

pub fn init(ruby: &Ruby, rdma: RModule) -> Result<(), Error> {
    let class = Channel::define_class(ruby, rdma)?;
    natives!(class, create_cq / 2, await_any / 2);

    let class = Queue::define_class(ruby, rdma)?;
    methods!(class, size / 0, capacity / 0);
    natives!(class, poll / 1, take / 2);
    class.define_method("wait", method!(wait, -1))?;
    class.define_method("drain", method!(drain, -1))?;

    let class = define_class::<Completion>(ruby, rdma, "Completion")?;
    macro_rules! readers {
        ($($field:ident),*) => {
            $(class.define_method(stringify!($field), method!(|own: &Completion| own.0.$field, 0))?;)*
        };
    }
    readers!(id, byte_len, imm, qp_num, src_qp, slid, vendor_err);
    class.define_method("grh?", method!(|own: &Completion| own.0.has_grh, 0))?;
    class.define_method(
        "success?",
        method!(|own: Value| downcast_ref(&own).is_some_and(|Completion(own)| own.is_success()), 0),
    )?;
    class.define_method("opcode", method!(|ruby: &Ruby, own: &Completion| ruby.sym_new(own.0.opcode.name()), 0))?;
    class.define_private_method("native_status", method!(|own: &Completion| own.0.status, 0))
}
