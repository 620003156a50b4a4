//! The requests that an adapter has been given, with what they hold.
//!
//! The `wr_id` that a driver sees is ours: the request's number in its work queue, then that queue's page in the ledger.
//! The script's own id waits here for the completion.

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::{Context, Error, Opcode, Result};

/// From the `wr_id` of one request to that of the next.
pub(crate) const STEP: u64 = 1 << 32;

/// What a completion needs to know of its request.
#[derive(Clone, Copy)]
pub(crate) struct Note {
    pub id: u64,
    pub size: u32,
    pub opcode: Opcode,
}

pub(crate) enum Notes {
    One(Note),
    Many(Arc<[Note]>),
}

impl Notes {
    #[inline(always)]
    pub fn as_slice(&self) -> &[Note] {
        match self {
            Self::One(note) => std::slice::from_ref(note),
            Self::Many(notes) => notes,
        }
    }
}

pub(crate) type Holds = SmallVec<[Arc<dyn Send + Sync>; 1]>;

/// Requests that were posted together, and hold their memory together.
struct Run {
    first: u32,
    /// How many have not ended.
    open: usize,
    len: usize,
    notes: Notes,
    _holds: Holds,
}

/// A work queue's requests. Their numbers go on when the page is cleared or used again, so that a completion from
/// before is not taken for a later request's.
#[derive(Default)]
pub(crate) struct Page {
    runs: VecDeque<Run>,
    open: usize,
    next: u32,
}

#[derive(Default)]
pub(crate) struct Ledger {
    pages: Vec<Page>,
    free: Vec<usize>,
}

impl Ledger {
    #[inline(always)]
    pub fn page(&mut self, account: &Account) -> &mut Page {
        &mut self.pages[account.page]
    }

    /// The request that has completed, unless its queue has been reset or destroyed since.
    #[inline(always)]
    pub fn retire(&mut self, wr_id: u64) -> Option<Note> {
        self.pages.get_mut((wr_id % STEP) as usize)?.retire((wr_id / STEP) as u32)
    }
}

impl Page {
    #[inline(always)]
    fn enter(&mut self, notes: Notes, len: usize, holds: Holds) {
        self.runs.push_back(Run { first: self.next, open: len, len, notes, _holds: holds });
        self.next = self.next.wrapping_add(len as u32);
        self.open += len;
    }

    #[inline(always)]
    fn retire(&mut self, number: u32) -> Option<Note> {
        let offset_in = |run: &Run| number.wrapping_sub(run.first) as usize;
        let mut index = self.runs.iter().position(|run| offset_in(run) < run.len)?;
        let offset = offset_in(&self.runs[index]);
        let note = self.runs[index].notes.as_slice()[offset];
        // A send queue completes in order, unsignalled requests too. A shared receive queue does not.
        let is_ordered = note.opcode != Opcode::Recv;
        if is_ordered && index > 0 {
            self.open -= self.runs.drain(..index).map(|run| run.open).sum::<usize>();
            index = 0;
        }
        let run = &mut self.runs[index];
        let ended = if is_ordered { run.open.checked_sub(run.len - offset - 1)? } else { 1 };
        run.open -= ended;
        self.open -= ended;
        if run.open == 0 {
            drop(if index == 0 { self.runs.pop_front() } else { self.runs.remove(index) });
        }
        Some(note)
    }

    pub fn clear(&mut self) {
        self.runs.clear();
        self.open = 0;
    }
}

/// A work queue's claim on a page. Dropping it lets go of all that its requests hold.
pub(crate) struct Account {
    page: usize,
    name: &'static str,
    pub capacity: usize,
    context: Arc<Context>,
}

impl Account {
    pub fn open(context: &Arc<Context>, name: &'static str, capacity: u32) -> Self {
        let mut ledger = context.ledger.lock();
        let page = ledger.free.pop().unwrap_or_else(|| {
            ledger.pages.push(Page::default());
            ledger.pages.len() - 1
        });
        Self { page, name, capacity: capacity as usize, context: context.clone() }
    }

    /// The `wr_id` of the first of `wanted` further requests, if there is room for them. That is counted as an adapter
    /// does, by completions polled. Soft-RoCE would take more, and overflow the completion queue.
    #[inline(always)]
    pub fn reserve(&self, ledger: &mut Ledger, wanted: usize) -> Result<u64> {
        let (page, capacity) = (ledger.page(self), self.capacity);
        match capacity - page.open {
            room if room < wanted => Err(Error::QueueFull { queue: self.name, capacity, room, wanted }),
            _ => Ok(u64::from(page.next) * STEP + self.page as u64),
        }
    }

    /// Records the first `len` of the requests that were reserved for.
    #[inline(always)]
    pub fn enter(&self, ledger: &mut Ledger, notes: Notes, len: usize, holds: Holds) {
        if len > 0 {
            ledger.page(self).enter(notes, len, holds);
        }
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        let mut ledger = self.context.ledger.lock();
        ledger.page(self).clear();
        ledger.free.push(self.page);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A request with the id 0 and a batch with 1 to 3, numbered so that they wrap round; and what each holds.
    fn posted(opcode: Opcode) -> (Page, Arc<()>) {
        let (mut page, held) = (Page { next: u32::MAX - 1, ..Page::default() }, Arc::new(()));
        let (note, holds) = (|id| Note { id, size: 0, opcode }, || Holds::from_buf([held.clone() as _]));
        page.enter(Notes::One(note(0)), 1, holds());
        page.enter(Notes::Many([1, 2, 3].map(note).into()), 3, holds());
        (page, held)
    }

    fn retire(page: &mut Page, id: u32) -> Option<u64> {
        page.retire(id.wrapping_sub(2)).map(|note| note.id)
    }

    #[test]
    fn a_send_vouches_for_those_before_it() {
        let (mut page, held) = posted(Opcode::Write);
        assert_eq!(retire(&mut page, 2), Some(2));
        assert_eq!((page.open, Arc::strong_count(&held)), (1, 2));
        assert_eq!(retire(&mut page, 0), None);
        assert_eq!(retire(&mut page, 3), Some(3));
        assert_eq!((page.open, Arc::strong_count(&held)), (0, 1));
    }

    #[test]
    fn receives_end_one_by_one_in_any_order() {
        let (mut page, held) = posted(Opcode::Recv);
        assert_eq!([3, 1].map(|id| retire(&mut page, id)), [Some(3), Some(1)]);
        assert_eq!((page.open, Arc::strong_count(&held)), (2, 3));
        assert_eq!(retire(&mut page, 2), Some(2));
        assert_eq!((page.open, Arc::strong_count(&held)), (1, 2));
    }

    #[test]
    fn a_completion_from_before_a_reset_matches_nothing() {
        let (mut page, _) = posted(Opcode::Write);
        page.clear();
        page.enter(Notes::One(Note { id: 4, size: 0, opcode: Opcode::Send }), 1, Holds::new());
        assert_eq!([0, 4].map(|id| retire(&mut page, id)), [None, Some(4)]);
    }
}
