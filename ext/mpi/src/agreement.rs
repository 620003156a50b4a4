//! The start of every collective: one allreduce of 16 bytes, which shows whether all ranks are in the same call.
//!
//! MPI itself would hang on a mismatch, or give garbage. A barrier and the reduction of a number need nothing more.

use crate::abi::Handle;
use crate::reduction::{Number, combine};
use crate::request::Request;
use crate::{Communicator, Error, Interpreter, Operation, Result};
use clverbs_system::lock;
use std::cell::Cell;
use std::sync::OnceLock;

/// How much of a call's description is shown after a mismatch.
const DESCRIPTION: usize = 256;

/// What a rank brings to a call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand<'a> {
    None,
    /// What the ranks that give one must agree on too.
    Detail(&'a [u8]),
    Integer(i64),
    Float(f64),
    /// A number that is not reduced here: of another class, too large, or of another class than other ranks'.
    Other,
}

/// Where a communicator's ballots lie while MPI combines them.
#[derive(Default)]
pub(crate) struct BallotBox {
    own: Cell<Ballot>,
    all: Cell<Ballot>,
    /// A request on those two, which starts in half the time of a new one.
    pub persistent: Option<Handle>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
struct Ballot {
    call: [u8; 6],
    operation: u8,
    kind: u8,
    value: u64,
}

const NONE: u8 = 0;
const DETAIL: u8 = 1;
const INTEGER: u8 = 2;
const FLOAT: u8 = 3;
const OTHER: u8 = 4;
const MISMATCH: Ballot = Ballot { call: [0; 6], operation: 0, kind: 5, value: 0 };

impl Ballot {
    /// Whether Integers could overflow is decided here, so that it does not depend on the order of the ranks.
    #[inline]
    fn new(call: &[u8], operation: Operation, operand: Operand, ranks: usize) -> Self {
        let cannot_overflow = |number: i64| match operation {
            Operation::Sum => number.checked_mul(ranks as i64).is_some(),
            other => other != Operation::Prod,
        };
        let (kind, value) = match operand {
            Operand::None => (NONE, 0),
            Operand::Detail(text) => (DETAIL, hash(text)),
            Operand::Integer(number) if cannot_overflow(number) => (INTEGER, number as u64),
            Operand::Float(number) => (FLOAT, number.to_bits()),
            Operand::Integer(_) | Operand::Other => (OTHER, 0),
        };
        let [_, _, call @ ..] = hash(call).to_le_bytes();
        Self { call, operation: operation as u8, kind, value }
    }

    fn outcome(self) -> Option<Operand<'static>> {
        match self.kind {
            NONE | DETAIL => Some(Operand::None),
            INTEGER => Some(Operand::Integer(self.value as i64)),
            FLOAT => Some(Operand::Float(f64::from_bits(self.value))),
            OTHER => Some(Operand::Other),
            _ => None,
        }
    }
}

impl Number for Ballot {
    fn combine(self, other: Self, _: Operation) -> Self {
        let operation = Operation::ALL[usize::from(self.operation) % Operation::ALL.len()];
        let (kind, value) = match (self.kind, other.kind) {
            _ if self.call != other.call || self.operation != other.operation => return MISMATCH,
            (NONE, NONE | DETAIL) => return other,
            (DETAIL, NONE) => return self,
            (DETAIL, DETAIL) if self.value == other.value => return self,
            (INTEGER, INTEGER) => (INTEGER, (self.value as i64).combine(other.value as i64, operation) as u64),
            (FLOAT, FLOAT) => {
                (FLOAT, f64::from_bits(self.value).combine(f64::from_bits(other.value), operation).to_bits())
            }
            (INTEGER..=OTHER, INTEGER..=OTHER) => (OTHER, 0),
            _ => return MISMATCH,
        };
        Self { kind, value, ..self }
    }
}

/// FNV-1a, which is the same in every process.
#[inline]
fn hash(text: &[u8]) -> u64 {
    text.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

impl Communicator {
    /// Waits for all ranks, and gives their operands combined. Unless that fails, this rank is then in a collective
    /// until [`leave_collective`](Self::leave_collective).
    #[inline]
    pub fn agree(
        &self,
        vm: &dyn Interpreter,
        call: &[u8],
        operation: Operation,
        operand: Operand,
    ) -> Result<Operand<'static>> {
        let open = self.open()?;
        self.enter_collective()?;
        let _call = self.record_agreement(operand, size_of::<Ballot>());
        match self.vote(vm, open.handle, Ballot::new(call, operation, operand, self.size))?.outcome() {
            Some(combined) => Ok(combined),
            None => Err(self.explain(vm, call, operand)?),
        }
    }

    /// The first vote shows that all ranks are here. They then make a persistent request for the others, if MPI has those.
    #[inline]
    fn vote(&self, vm: &dyn Interpreter, comm: Handle, own: Ballot) -> Result<Ballot> {
        let (library, op, datatype) = (self.library, self.ballot_op()?, self.library.abi.double_complex);
        let ballots = lock(&self.ballot_box).take().unwrap_or_default();
        let (from, to) = (ballots.own.as_ptr().cast(), ballots.all.as_ptr().cast());
        ballots.own.set(own);
        // SAFETY: a ballot is as large as that datatype. The request holds both, and a persistent one is not active.
        let request = Request::begin(self, ballots, |ballots, request| unsafe {
            match ballots.persistent {
                Some(persistent) => {
                    request.write(persistent);
                    call!(library, Start(request))
                }
                None => call!(library, Iallreduce(from, to, 1, datatype, op, comm, request)),
            }
        })?;
        let mut ballots = request.wait(vm)?;
        if let (None, Some(init)) = (ballots.persistent, library.allreduce_init) {
            let (mut made, _serialized) = (0, lock(&library.turn));
            // SAFETY: as above, and the box outlives the request.
            let code = unsafe { init(from, to, 1, datatype, op, comm, library.abi.no_info, &raw mut made) };
            ballots.persistent = library.check("MPI_Allreduce_init", code).map(|()| Some(made))?;
        }
        Ok(lock(&self.ballot_box).insert(ballots).all.get())
    }

    #[inline]
    fn ballot_op(&self) -> Result<Handle> {
        static OP: OnceLock<Handle> = OnceLock::new();
        match OP.get() {
            Some(&op) => Ok(op),
            None => self.library.create_op(combine::<Ballot, 0>).map(|op| *OP.get_or_init(|| op)),
        }
    }

    /// All ranks have seen the mismatch, so all come here, and are in step again afterwards.
    #[cold]
    fn explain(&self, vm: &dyn Interpreter, call: &[u8], operand: Operand) -> Result<Error> {
        let detail = if let Operand::Detail(text) = operand { text } else { b"" };
        let mut own = [call, b"\0", detail].concat();
        own.resize(DESCRIPTION, 0);
        let all = self.allgather_bytes(vm, own)?;
        self.leave_collective();
        let texts: Vec<_> = all.chunks(DESCRIPTION).map(String::from_utf8_lossy).collect();
        let calls: Vec<_> = texts.iter().map(|text| text.trim_end_matches('\0').split('\0').collect()).collect();
        Ok(Error::Mismatch(contrast(&calls)))
    }
}

/// Names two ranks that differ. Each has its call, and perhaps a detail.
fn contrast(calls: &[Vec<&str>]) -> String {
    let differing = |part: usize| {
        let mut given = calls.iter().enumerate().filter_map(|(rank, call)| Some((rank, *call.get(part)?)));
        let (first, text) = given.next()?;
        given.find(|(_, other)| *other != text).map(|(second, _)| [first, second])
    };
    let ranks = differing(0).or_else(|| differing(1)).unwrap_or([0, calls.len() - 1]);
    ranks.map(|rank| format!("rank {rank} is at {}", calls[rank].join(" of "))).join(", but ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ballots_combine_alike_in_any_order_and_grouping() {
        let operands = [
            Operand::None,
            Operand::Detail(b"float[3]"),
            Operand::Detail(b"float[4]"),
            Operand::Integer(-7),
            Operand::Integer(i64::MAX / 3),
            Operand::Integer(i64::MAX),
            Operand::Float(-0.0),
            Operand::Float(0.0),
            Operand::Float(2.0),
            Operand::Other,
        ];
        for operation in Operation::ALL {
            let with_call = |call| operands.map(|operand| Ballot::new(call, operation, operand, 3));
            let ballots = [with_call(b"gather"), with_call(b"scatter")].concat();
            let join = |one: Ballot, other| one.combine(other, operation);
            for (&a, &b) in ballots.iter().flat_map(|a| ballots.iter().map(move |b| (a, b))) {
                assert_eq!(join(a, b), join(b, a));
                ballots.iter().for_each(|&c| assert_eq!(join(join(a, b), c), join(a, join(b, c)), "{a:?} {b:?} {c:?}"));
            }
        }
    }

    #[test]
    fn a_rank_without_a_detail_is_not_the_one_that_is_named() {
        let calls = [vec!["broadcast"], vec!["broadcast", "int[1]"], vec!["broadcast", "int[2]"]];
        assert_eq!(contrast(&calls), "rank 1 is at broadcast of int[1], but rank 2 is at broadcast of int[2]");
    }
}
