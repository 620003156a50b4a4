//! Events, and their bytes in a `.events` file.
//!
//! The file is a row of chunks: the length and the CRC-32 of a payload, each a little-endian `u32`, then the payload.
//! An event is a tag and then LEB128 numbers: its location, its time less that of the event before it in the chunk
//! (zigzag-coded), and its own fields.

use crate::mpi::{Collective, Message, Operation};

/// A payload is closed once it has this many bytes.
pub(crate) const CHUNK: usize = 1 << 20;
pub(crate) const HEADER: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub location: usize,
    pub time: u64,
    pub what: EventKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventKind {
    Enter {
        region: usize,
    },
    /// With the bytes that the visit itself moved.
    Leave {
        region: usize,
        bytes: u64,
    },
    /// A command is handed to a device. The number is unique in the process.
    Enqueue {
        command: u64,
    },
    /// Follows the `Enter` of that command on its device.
    Start {
        command: u64,
    },
    /// `request` is unique among a process's outstanding requests. An unsignalled one has no completion.
    Post {
        verb: Verb,
        bytes: u64,
        request: u64,
    },
    /// `status` is an `ibv_wc_status`.
    Completion {
        verb: Verb,
        bytes: u64,
        request: u64,
        status: u32,
    },
    /// An MPI message is handed over.
    Send(Message),
    /// An MPI message has arrived.
    Receive(Message),
    /// An MPI collective begins. It lasts until its location's next event, waits for the GVL aside, so it cannot be
    /// left without an end.
    Collective(Collective),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Recv,
    Send,
    Write,
    Read,
    FetchAdd,
    CompareSwap,
}

impl Verb {
    const ALL: [Self; 6] = [Self::Recv, Self::Send, Self::Write, Self::Read, Self::FetchAdd, Self::CompareSwap];

    pub fn name(self) -> &'static str {
        ["recv", "send", "write", "read", "fetch_add", "compare_swap"][self as usize]
    }
}

impl Event {
    #[inline(always)]
    pub(crate) fn encode(self, previous_time: u64, out: &mut Vec<u8>) {
        let step = self.time.wrapping_sub(previous_time) as i64;
        let (location, step) = (self.location as u64, ((step << 1) ^ (step >> 63)) as u64);
        match self.what {
            EventKind::Enter { region } => put(out, 1, [location, step, region as u64]),
            EventKind::Leave { region, bytes } => put(out, 2, [location, step, region as u64, bytes]),
            EventKind::Enqueue { command } => put(out, 3, [location, step, command]),
            EventKind::Start { command } => put(out, 4, [location, step, command]),
            EventKind::Post { verb, bytes, request } => put(out, 5, [location, step, verb as u64, bytes, request]),
            EventKind::Completion { verb, bytes, request, status } => {
                put(out, 6, [location, step, verb as u64, bytes, request, status.into()])
            }
            EventKind::Send(Message { communicator, peer, tag, bytes }) => {
                put(out, 7, [location, step, communicator as u64, peer.into(), tag.into(), bytes])
            }
            EventKind::Receive(Message { communicator, peer, tag, bytes }) => {
                put(out, 8, [location, step, communicator as u64, peer.into(), tag.into(), bytes])
            }
            EventKind::Collective(Collective { operation, communicator, root, sent, received }) => {
                let root = root.map_or(0, |root| u64::from(root) + 1);
                put(out, 9, [location, step, operation as u64, communicator as u64, root, sent, received])
            }
        }
    }

    /// Takes one event off the front of `bytes`, unless they are none.
    pub(crate) fn decode(previous_time: u64, bytes: &mut &[u8]) -> Option<Self> {
        let tag;
        (tag, *bytes) = bytes.split_first()?;
        let mut number = || take_number(bytes);
        let (location, step) = (number()? as usize, number()?);
        let time = previous_time.wrapping_add((step >> 1) ^ (step & 1).wrapping_neg());
        let verb = |code: u64| Verb::ALL.get(code as usize).copied();
        let what = match tag {
            1 => EventKind::Enter { region: number()? as usize },
            2 => EventKind::Leave { region: number()? as usize, bytes: number()? },
            3 => EventKind::Enqueue { command: number()? },
            4 => EventKind::Start { command: number()? },
            5 => EventKind::Post { verb: verb(number()?)?, bytes: number()?, request: number()? },
            6 => EventKind::Completion {
                verb: verb(number()?)?,
                bytes: number()?,
                request: number()?,
                status: number()?.try_into().ok()?,
            },
            7 => EventKind::Send(take_message(number)?),
            8 => EventKind::Receive(take_message(number)?),
            9 => EventKind::Collective(Collective {
                operation: *Operation::ALL.get(number()? as usize)?,
                communicator: number()? as usize,
                root: u32::try_from(number()?).ok()?.checked_sub(1),
                sent: number()?,
                received: number()?,
            }),
            _ => return None,
        };
        Some(Self { location, time, what })
    }
}

#[inline(always)]
fn put<const N: usize>(out: &mut Vec<u8>, tag: u8, numbers: [u64; N]) {
    const LONGEST_NUMBER: usize = 10;

    // One look at the room serves all the bytes.
    out.reserve(1 + N * LONGEST_NUMBER);
    let (room, mut length) = (&mut out.spare_capacity_mut()[..1 + N * LONGEST_NUMBER], 1);
    room[0].write(tag);
    for mut number in numbers {
        while number >= 0x80 {
            room[length].write(number as u8 | 0x80);
            (number, length) = (number >> 7, length + 1);
        }
        room[length].write(number as u8);
        length += 1;
    }
    // SAFETY: so many bytes have been written after the end.
    unsafe { out.set_len(out.len() + length) };
}

fn take_message(mut number: impl FnMut() -> Option<u64>) -> Option<Message> {
    Some(Message {
        communicator: number()? as usize,
        peer: number()?.try_into().ok()?,
        tag: number()?.try_into().ok()?,
        bytes: number()?,
    })
}

fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let length = 1 + bytes.iter().take(10).position(|byte| byte & 0x80 == 0)?;
    let own;
    (own, *bytes) = bytes.split_at(length);
    Some(own.iter().rfold(0, |number, byte| (number << 7) | u64::from(byte & 0x7f)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_event_comes_back_whichever_way_time_goes() {
        let (verb, most) = (Verb::CompareSwap, u64::MAX);
        let message = Message { communicator: 3, peer: 200, tag: u32::MAX, bytes: most };
        let collective =
            Collective { operation: Operation::CommSplit, communicator: 1, root: None, sent: most, received: 2 };
        let happenings = [
            EventKind::Enter { region: 300 },
            EventKind::Leave { region: 0, bytes: most },
            EventKind::Enqueue { command: 127 },
            EventKind::Start { command: 128 },
            EventKind::Post { verb, bytes: 1, request: most },
            EventKind::Completion { verb, bytes: 0, request: 2, status: 12 },
            EventKind::Send(message),
            EventKind::Receive(message),
            EventKind::Collective(collective),
            EventKind::Collective(Collective { root: Some(0), ..collective }),
        ];
        for (what, (previous, time)) in
            happenings.into_iter().zip([(0, 5), (1 << 40, 3), (0, most)].into_iter().cycle())
        {
            let (event, mut out) = (Event { location: 200, time, what }, Vec::new());
            event.encode(previous, &mut out);
            let mut rest = &out[..];
            assert_eq!((Event::decode(previous, &mut rest), rest.len()), (Some(event), 0));
            assert_eq!(Event::decode(previous, &mut &out[..out.len() - 1]), None);
        }
    }
}
