//! Finding sizes that a device takes for a queue pair.
//!
//! `max_qp_wr` holds only for the smallest requests: ConnectX reports 32,768, and fits 8,192 in an RC send queue. No
//! attribute gives the limit of inline data at all. So a device tells both only by refusing.

use std::iter::successors;

use super::Capabilities;
use crate::Result;

/// What to ask for first, and how far the depths and the inline size may come down.
#[derive(Clone, Copy)]
pub struct Sizing {
    pub most: Capabilities,
    pub least: Capabilities,
}

impl Sizing {
    /// What `create` makes of the first sizes that it takes, or else its last refusal.
    pub(super) fn negotiate<T>(self, mut create: impl FnMut(Capabilities) -> Result<T>) -> Result<T> {
        let mut outcome = create(self.most);
        for smaller in self.candidates().skip(1) {
            match &outcome {
                Err(error) if !error.is_shortage() && !error.is_unsupported() => outcome = create(smaller),
                _ => break,
            }
        }
        outcome
    }

    /// Depth goes first: a shallow queue only has to be polled sooner, but a String that is not inline cannot be sent.
    fn candidates(self) -> impl Iterator<Item = Capabilities> {
        const SMALLEST_INLINE: u32 = 16;

        let Self { most, least } = self;
        let inline_sizes = successors(Some(most.max_inline_data), move |&size| {
            (size > least.max_inline_data)
                .then(|| if size > SMALLEST_INLINE { size / 2 } else { 0 }.max(least.max_inline_data))
        });
        inline_sizes.flat_map(move |max_inline_data| {
            successors(Some(Capabilities { max_inline_data, ..most }), move |last| {
                let max_send_wr = last.max_send_wr.div_ceil(2).max(least.max_send_wr);
                let max_recv_wr = last.max_recv_wr.div_ceil(2).max(least.max_recv_wr);
                (max_send_wr < last.max_send_wr || max_recv_wr < last.max_recv_wr).then_some(Capabilities {
                    max_send_wr,
                    max_recv_wr,
                    ..*last
                })
            })
        })
    }
}
