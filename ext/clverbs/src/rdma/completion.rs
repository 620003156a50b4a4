//! `RDMA::CompletionChannel`, `RDMA::CompletionQueue` and `RDMA::Completion`.

use clverbs_rdma::{self as rdma, Taken};
use magnus::{Error, IntoValue, Module, RArray, RModule, Ruby, Value, method};

use super::error::{attempt, check};
use super::wrapper::{define_class, stretch, unwrap, whole};
use crate::vm::{entries, unlocked};

resource!(Channel(Channel), "RDMA::CompletionChannel");
resource!(Queue(CompletionQueue), "RDMA::CompletionQueue");

#[magnus::wrap(class = "RDMA::Completion", free_immediately, wb_protected)]
struct Completion(rdma::Completion);

fn create_cq(ruby: &Ruby, own: &Channel, size: i32) -> Result<Queue, Error> {
    attempt(ruby, || own.0.get()?.create_cq(size)).map(Queue)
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
    // The spin keeps the GVL, which a busy thread would not give back for 100 ms.
    match check(ruby, rdma::CompletionQueue::spin(queues, count))? {
        None => check(ruby, unlocked(ruby, || rdma::CompletionQueue::sleep(queues, count, stretch(seconds)))?),
        found => Ok(found),
    }
}

fn size(ruby: &Ruby, own: &Queue) -> Result<usize, Error> {
    Ok(own.get(ruby)?.size())
}

fn next(ruby: &Ruby, own: &Queue) -> Result<Option<Completion>, Error> {
    Ok(check(ruby, own.get(ruby)?.next())?.map(Completion))
}

fn poll(ruby: &Ruby, own: &Queue, at_most: Value) -> Result<RArray, Error> {
    let polled = own.get(ruby)?.poll(whole(ruby, at_most, "the count")?);
    Ok(ruby.ary_from_iter(check(ruby, polled)?.into_iter().map(Completion)))
}

/// One stretch of a wait. Gives an Array of `count` completions, or one that failed, or nil.
fn take(ruby: &Ruby, own: &Queue, count: Value, seconds: f64) -> Result<Option<Value>, Error> {
    let (queues, count) = ([own.get(ruby)?], whole(ruby, count, "the count")?);
    await_ready(ruby, &queues, count, seconds)?;
    Ok(match check(ruby, queues[0].take(count))? {
        Taken::All(all) => Some(ruby.ary_from_iter(all.into_iter().map(Completion)).into_value_with(ruby)),
        Taken::Failed(failed) => Some(Completion(failed).into_value_with(ruby)),
        Taken::TooFew => None,
    })
}

pub fn init(ruby: &Ruby, rdma: RModule) -> Result<(), Error> {
    let class = Channel::define_class(ruby, rdma)?;
    natives!(class, create_cq / 1, await_any / 2);

    let class = Queue::define_class(ruby, rdma)?;
    methods!(class, size / 0);
    natives!(class, next / 0, poll / 1, take / 2);

    let class = define_class(rdma, "Completion", ruby.class_object())?;
    macro_rules! readers {
        ($($field:ident),*) => {
            $(class.define_method(stringify!($field), method!(|own: &Completion| own.0.$field, 0))?;)*
        };
    }
    readers!(id, byte_len, imm, qp_num, src_qp, slid, vendor_err);
    class.define_method("grh?", method!(|own: &Completion| own.0.has_grh, 0))?;
    class.define_method("success?", method!(|own: &Completion| own.0.is_success(), 0))?;
    class.define_method("opcode", method!(|ruby: &Ruby, own: &Completion| ruby.sym_new(own.0.opcode.name()), 0))?;
    class.define_private_method("native_status", method!(|own: &Completion| own.0.status, 0))
}
