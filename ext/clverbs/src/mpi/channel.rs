//! `Clverbs::Native::Channel`: a communicator that moves bytes.

use super::interpreter::{exception, with_vm};
use super::piece::{Piece, borrow};
use crate::vm::{Access, bytes_of};
use clverbs_mpi::{Blocks, Communicator, Element, Envelope, LONGEST_HEAD, Operand, Operation, Pattern};
use magnus::encoding::EncodingCapable;
use magnus::value::ReprValue;
use magnus::{Error, Fixnum, Float, IntoValue, Module, RModule, RString, Ruby, Symbol, TypedData, Value};
use smallvec::SmallVec;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// A head's first byte. A short String in one of Ruby's three built-in encodings follows that encoding's index, and
/// anything else is a text that Ruby's half writes and reads.
const ENCODINGS: i32 = 3;
const ANNOUNCEMENT: u8 = u8::MAX;
/// A script has so many. Ruby's half keeps the others for pieces.
const TAGS: usize = 16_384;

#[magnus::wrap(class = "Clverbs::Native::Channel", free_immediately, wb_protected)]
pub struct Channel(pub Arc<Communicator>);

fn rank(own: &Channel) -> usize {
    own.0.rank
}

fn size(own: &Channel) -> usize {
    own.0.size
}

/// A copy, since other threads may run while it is in use.
fn text(string: RString) -> SmallVec<[u8; 64]> {
    // SAFETY: the bytes are copied before any Ruby code can run.
    SmallVec::from_slice(unsafe { string.as_slice() })
}

/// Begins a collective, once all ranks are at this call. The detail may be nil, which agrees with any.
fn enter(ruby: &Ruby, own: &Channel, call: RString, detail: Option<RString>) -> Result<(), Error> {
    let (call, detail) = (text(call), detail.map(bytes_of));
    let operand = detail.as_deref().map_or(Operand::None, Operand::Detail);
    with_vm(ruby, |vm| own.0.agree(vm, &call, Operation::Sum, operand).map(drop))
}

fn leave(own: &Channel) {
    own.0.leave_collective();
}

/// A whole collective. It gives nil on every rank if the numbers are not all Floats, or all small Integers.
fn reduce_number(ruby: &Ruby, own: &Channel, call: RString, operation: usize, number: Value) -> Result<Value, Error> {
    let operand = match (Fixnum::from_value(number), Float::from_value(number)) {
        (Some(integer), _) => Operand::Integer(integer.to_i64()),
        (_, Some(float)) => Operand::Float(float.to_f64()),
        _ => Operand::Other,
    };
    let (call, operation) = (text(call), Operation::ALL[operation]);
    let combined = with_vm(ruby, |vm| own.0.agree(vm, &call, operation, operand))?;
    own.0.leave_collective();
    Ok(match combined {
        Operand::Integer(integer) => integer.into_value_with(ruby),
        Operand::Float(float) => float.into_value_with(ruby),
        _ => ruby.qnil().as_value(),
    })
}

fn broadcast(ruby: &Ruby, own: &Channel, piece: Piece, root: usize) -> Result<(), Error> {
    let memory = borrow(ruby, piece, if root == own.0.rank { Access::Read } else { Access::Write })?;
    with_vm(ruby, |vm| own.0.broadcast(vm, memory, root))
}

fn reduce(
    ruby: &Ruby,
    own: &Channel,
    (source, target): (Piece, Piece),
    ty: Symbol,
    operation: usize,
    root: Option<usize>,
) -> Result<(), Error> {
    let name = ty.name()?;
    let element = Element::ALL.into_iter().find(|element| element.name == name);
    let element = element.ok_or_else(|| Error::new(ruby.exception_type_error(), format!("{name}s are not reduced")))?;
    let memories = (borrow(ruby, source, Access::Read)?, borrow(ruby, target, Access::Write)?);
    with_vm(ruby, |vm| own.0.reduce(vm, memories, (element, Operation::ALL[operation]), root))
}

/// Each side is a piece and the sizes of its blocks.
fn redistribute(
    ruby: &Ruby,
    own: &Channel,
    name: Symbol,
    root: Option<usize>,
    sent: (Piece, Vec<u32>),
    received: (Piece, Vec<u32>),
) -> Result<(), Error> {
    let pattern = match (&*name.name()?, root) {
        ("gather", Some(root)) => Pattern::Gather { root },
        ("gather", None) => Pattern::Allgather,
        (_, Some(root)) => Pattern::Scatter { root },
        (_, None) => Pattern::Alltoall,
    };
    let blocks = |(piece, counts): (Piece, Vec<u32>), access| {
        Blocks::new(borrow(ruby, piece, access)?, &counts).map_err(|error| exception(ruby, &error))
    };
    let (sent, received) = (blocks(sent, Access::Read)?, blocks(received, Access::Write)?);
    with_vm(ruby, |vm| own.0.redistribute(vm, pattern, sent, received).map(drop))
}

fn send_head(ruby: &Ruby, own: &Channel, first: u8, rest: RString, to: Envelope) -> Result<(), Error> {
    // SAFETY: the bytes are copied before any Ruby code can run.
    let head = [&[first][..], unsafe { rest.as_slice() }].concat();
    with_vm(ruby, |vm| own.0.send_head(vm, head, to))
}

/// Sends a String as a head alone, if it can be one and is for another rank. Gives whether it did.
fn send_short(ruby: &Ruby, own: &Channel, data: Value, peer: Value, tag: Value) -> Result<bool, Error> {
    let below = |number, end| usize::try_from(Fixnum::from_value(number)?.to_i64()).ok().filter(|&own| own < end);
    let (Some(peer), Some(tag)) = (below(peer, own.0.size).filter(|&to| to != own.0.rank), below(tag, TAGS)) else {
        return Ok(false);
    };
    let Some(string) = RString::from_value(data).filter(|string| string.len() < LONGEST_HEAD) else { return Ok(false) };
    let Some(index) = (0..ENCODINGS).find(|&index| built_in(ruby, index as u8) == string.enc_get()) else {
        return Ok(false);
    };
    send_head(ruby, own, index as u8, string, Envelope { peer, tag: tag as u16 }).map(|()| true)
}

fn announce(ruby: &Ruby, own: &Channel, text: RString, peer: usize, tag: u16) -> Result<(), Error> {
    send_head(ruby, own, ANNOUNCEMENT, text, Envelope { peer, tag })
}

/// The String that `send_short` sent, or an Array with the text of an announcement.
fn receive_head(ruby: &Ruby, own: &Channel, peer: usize, tag: u16) -> Result<Value, Error> {
    let read = |head: &[u8]| match *head {
        [ANNOUNCEMENT, ref text @ ..] => ruby.ary_new_from_values(&[ruby.str_from_slice(text)]).as_value(),
        _ => ruby.enc_str_new(&head[1..], built_in(ruby, head[0])).as_value(),
    };
    with_vm(ruby, |vm| own.0.receive_head(vm, Envelope { peer, tag }, read))
}

fn built_in(ruby: &Ruby, index: u8) -> magnus::encoding::Index {
    match index {
        1 => ruby.utf8_encindex(),
        2 => ruby.usascii_encindex(),
        _ => ruby.ascii8bit_encindex(),
    }
}

fn probe(ruby: &Ruby, own: &Channel, tag: u16, seen: usize) -> Result<Option<usize>, Error> {
    with_vm(ruby, |vm| own.0.probe(vm, tag, seen))
}

fn own_messages(own: &Channel) -> usize {
    own.0.own_messages.load(Relaxed)
}

fn count_own_message(own: &Channel) {
    own.0.own_messages.fetch_add(1, Relaxed);
}

/// A piece, with its peer and its tag.
type Addressed = Option<(Piece, usize, u16)>;

fn exchange(ruby: &Ruby, own: &Channel, sent: Addressed, received: Addressed) -> Result<(), Error> {
    let side = |side: Addressed, access| {
        side.map(|(piece, peer, tag)| borrow(ruby, piece, access).map(|memory| (memory, Envelope { peer, tag })))
    };
    let (sent, received) = (side(sent, Access::Read).transpose()?, side(received, Access::Write).transpose()?);
    with_vm(ruby, |vm| own.0.exchange(vm, sent, received))
}

fn split(ruby: &Ruby, own: &Channel, color: Option<i32>, key: i32) -> Result<Option<Channel>, Error> {
    with_vm(ruby, |vm| Ok(own.0.split(vm, color, key)?.map(|part| Channel(Arc::new(part)))))
}

fn abandon(own: &Channel) {
    own.0.abandon();
}

fn close(ruby: &Ruby, own: &Channel) -> Result<(), Error> {
    with_vm(ruby, |_| own.0.close())
}

pub fn init(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("Channel", ruby.class_object())?;
    // It is found by its path, so that is done before the module is made private.
    Channel::class(ruby);
    methods!(class, rank / 0, size / 0, split / 2, abandon / 0, close / 0);
    methods!(class, enter / 2, leave / 0, reduce_number / 3, broadcast / 2, reduce / 4, redistribute / 4);
    methods!(class, send_short / 3, announce / 3, receive_head / 2, exchange / 2);
    methods!(class, probe / 2, own_messages / 0, count_own_message / 0);
    Ok(())
}
