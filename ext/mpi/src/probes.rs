//! What a recording is told of collectives: the bytes that a rank has for the others, and those that it gets from them.

use crate::{Blocks, Communicator, Operand, Pattern};
use clverbs_trace::probe::mpi::{self, Activity, Call, Operation};

impl Communicator {
    /// An agreement is a barrier, unless it reduces a number.
    #[inline]
    pub(crate) fn record_agreement(&self, operand: Operand, len: usize) -> Call {
        let (operation, len) = match operand {
            Operand::None | Operand::Detail(_) => (Operation::Barrier, 0),
            _ => (Operation::Allreduce, len),
        };
        let bytes = || (self.for_each_other(len), self.for_each_other(len));
        mpi::collective(operation, Activity::Waiting, &self.identity, None, bytes)
    }

    pub(crate) fn record_broadcast(&self, len: usize, root: usize) -> Call {
        let bytes = || if root == self.rank { (self.for_each_other(len), 0) } else { (0, len as u64) };
        self.record(Operation::Bcast, Some(root), bytes)
    }

    pub(crate) fn record_reduction(&self, len: usize, root: Option<usize>) -> Call {
        self.record(if root.is_some() { Operation::Reduce } else { Operation::Allreduce }, root, || match root {
            None => (self.for_each_other(len), self.for_each_other(len)),
            Some(root) if root == self.rank => (0, self.for_each_other(len)),
            Some(_) => (len as u64, 0),
        })
    }

    pub(crate) fn record_redistribution(&self, pattern: Pattern, sent: &Blocks, received: &Blocks) -> Call {
        let (operation, root) = match pattern {
            Pattern::Gather { root } => (Operation::Gatherv, Some(root)),
            Pattern::Allgather => (Operation::Allgatherv, None),
            Pattern::Scatter { root } => (Operation::Scatterv, Some(root)),
            Pattern::Alltoall => (Operation::Alltoallv, None),
        };
        let others = |blocks: &Blocks| (blocks.len() - blocks.len_of(self.rank)) as u64;
        self.record(operation, root, || match pattern {
            Pattern::Gather { root } if root == self.rank => (0, others(received)),
            Pattern::Gather { .. } => (sent.len() as u64, 0),
            Pattern::Allgather => (self.for_each_other(sent.len()), others(received)),
            Pattern::Scatter { root } if root == self.rank => (others(sent), 0),
            Pattern::Scatter { .. } => (0, received.len() as u64),
            Pattern::Alltoall => (others(sent), others(received)),
        })
    }

    pub(crate) fn record_split(&self) -> Call {
        mpi::collective(Operation::CommSplit, Activity::Setup, &self.identity, None, || (0, 0))
    }

    #[inline]
    fn record(&self, operation: Operation, root: Option<usize>, bytes: impl FnOnce() -> (u64, u64)) -> Call {
        // A root that is no rank is about to be refused.
        let root = root.filter(|root| *root < self.size).map(|root| root as u32);
        mpi::collective(operation, Activity::Transferring, &self.identity, root, bytes)
    }

    fn for_each_other(&self, len: usize) -> u64 {
        (len * (self.size - 1)) as u64
    }
}
