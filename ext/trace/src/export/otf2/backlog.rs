//! Events that wait for their location's writer.

use crate::Event;

/// They are encoded as in a recording, and so take about as much memory as they have bytes there.
#[derive(Default)]
pub(super) struct Backlog {
    bytes: Vec<u8>,
    latest: u64,
}

impl Backlog {
    pub fn push(&mut self, event: Event) {
        event.encode(std::mem::replace(&mut self.latest, event.time), &mut self.bytes);
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn events(&self) -> impl Iterator<Item = Event> {
        let (mut rest, mut time) = (&self.bytes[..], 0);
        std::iter::from_fn(move || Event::decode(time, &mut rest).inspect(|event| time = event.time))
    }
}
