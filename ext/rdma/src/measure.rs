//! Telling a recording of posts and completions.

use clverbs_trace::{Role, Verb, probe};

use crate::request_table::{RequestInfo, STEP};
use crate::{Completion, Context, Opcode};

/// The call lasts for as long as what this gives.
#[inline(always)]
pub(crate) fn call(name: &'static str) -> probe::Span {
    probe::call(name, Role::RdmaCall)
}

/// Bytes count where they leave or are asked for, and those of a receive when it completes.
#[cold]
pub(crate) fn posts(context: &Context, name: &'static str, first_wr_id: u64, infos: &[RequestInfo]) -> probe::Span {
    let span = call(name);
    for (index, info) in infos.iter().enumerate() {
        probe::post(
            verb(info.opcode),
            info.size.into(),
            request(context, first_wr_id.wrapping_add(index as u64 * STEP)),
        );
    }
    span.moved(infos.iter().filter(|info| info.opcode != Opcode::Recv).map(|info| u64::from(info.size)).sum());
    span
}

#[cold]
pub(crate) fn completion(context: &Context, wr_id: u64, completion: &Completion) {
    let (span, verb, bytes) = (call("ibv_poll_cq"), verb(completion.opcode), completion.byte_len.into());
    probe::completion(verb, bytes, request(context, wr_id), completion.status);
    span.moved(if verb == Verb::Recv { bytes } else { 0 });
}

/// Each context numbers its own requests, so the context's number goes into bits that its slots leave free.
fn request(context: &Context, wr_id: u64) -> u64 {
    wr_id ^ u64::from(context.number << 20)
}

fn verb(opcode: Opcode) -> Verb {
    match opcode {
        Opcode::Recv | Opcode::RecvWriteWithImm => Verb::Recv,
        Opcode::Send => Verb::Send,
        Opcode::Write => Verb::Write,
        Opcode::Read => Verb::Read,
        Opcode::FetchAdd => Verb::FetchAdd,
        Opcode::CompareSwap => Verb::CompareSwap,
    }
}
