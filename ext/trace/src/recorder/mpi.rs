//! MPI's calls: their visits and events, and totals that hold even where a call is too deep to have a visit.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::state::Recorder;
use super::{Label, LocationId, Visit};
use crate::mpi::{Collective, Communicator, Message, Operation, Totals, Traffic};
use crate::{EventKind, Role};

/// What a call's time counts as.
#[derive(Clone, Copy, PartialEq)]
pub enum Activity {
    /// For other ranks to get as far.
    Waiting,
    Transferring,
    /// Neither: starting MPI, or making a communicator.
    Setup,
}

#[derive(Clone, Copy)]
pub(crate) struct OpenCall {
    serial: u64,
    activity: Activity,
    start: u64,
    location: Option<LocationId>,
    visit: Option<Visit>,
}

#[derive(Default)]
pub(super) struct Mpi {
    open: Vec<OpenCall>,
    /// For each activity, the time of the calls that have ended.
    times: [u64; 3],
    is_used: bool,
    peers: BTreeMap<u32, Traffic>,
    collectives: BTreeMap<Operation, Traffic>,
    /// Those that events refer to, and their places by name. A process is in only one of each name.
    pub communicators: Vec<Communicator>,
    places: HashMap<String, usize>,
}

impl Mpi {
    /// As if the open calls ended at `time`: a rank that is killed in a deadlock has been waiting.
    pub fn snapshot(&self, time: u64) -> Option<Totals> {
        let total = |activity| {
            let open = self.open.iter().filter(|call| call.activity == activity);
            self.times[activity as usize] + open.map(|call| time - call.start).sum::<u64>()
        };
        self.is_used.then(|| Totals {
            waiting: total(Activity::Waiting),
            transferring: total(Activity::Transferring),
            peers: self.peers.clone().into_iter().collect(),
            collectives: self.collectives.clone().into_iter().collect(),
        })
    }

    fn traffic_with(&mut self, communicator: &Communicator, peer: u32) -> &mut Traffic {
        self.peers.entry(communicator.members[peer as usize]).or_default()
    }

    fn place_of(&mut self, communicator: &Communicator) -> usize {
        self.places.get(&communicator.name).copied().unwrap_or_else(|| {
            self.places.insert(communicator.name.clone(), self.communicators.len());
            self.communicators.push(communicator.clone());
            self.communicators.len() - 1
        })
    }
}

impl Recorder {
    pub(crate) fn begin_mpi_call(&mut self, location: Option<LocationId>, name: &str, activity: Activity) -> OpenCall {
        let index = location.and_then(|id| self.index_of(id));
        let visit = index.and_then(|index| self.enter(index, Label::new(name, Role::MpiCall)));
        let call = OpenCall { serial: self.next_serial(), activity, start: self.clock.time(), location, visit };
        self.mpi.open.push(call);
        self.mpi.is_used = true;
        call
    }

    pub(crate) fn is_in(&self, call: OpenCall) -> bool {
        self.mpi.open.iter().any(|open| open.serial == call.serial)
    }

    pub(crate) fn end_mpi_call(&mut self, call: OpenCall) {
        self.mpi.open.retain(|open| open.serial != call.serial);
        self.mpi.times[call.activity as usize] += self.clock.time() - call.start;
        call.visit.inspect(|visit| self.leave_visit(*visit));
    }

    pub(crate) fn send(&mut self, call: OpenCall, on: &Communicator, peer: u32, tag: u32, bytes: u64) {
        self.mpi.traffic_with(on, peer).sent.add(bytes);
        self.communicate(call, on, (bytes, 0), |communicator| {
            EventKind::Send(Message { communicator, peer, tag, bytes })
        });
    }

    pub(crate) fn receive(&mut self, call: OpenCall, on: &Communicator, peer: u32, tag: u32, bytes: u64) {
        self.mpi.traffic_with(on, peer).received.add(bytes);
        self.communicate(call, on, (0, bytes), |communicator| {
            EventKind::Receive(Message { communicator, peer, tag, bytes })
        });
    }

    pub(crate) fn join_collective(
        &mut self,
        call: OpenCall,
        operation: Operation,
        on: &Communicator,
        root: Option<u32>,
        (sent, received): (u64, u64),
    ) {
        let traffic = self.mpi.collectives.entry(operation).or_default();
        traffic.sent.add(sent);
        traffic.received.add(received);
        self.communicate(call, on, (sent, received), |communicator| {
            EventKind::Collective(Collective { operation, communicator, root, sent, received })
        });
    }

    fn communicate(
        &mut self,
        call: OpenCall,
        on: &Communicator,
        (sent, received): (u64, u64),
        event: impl FnOnce(usize) -> EventKind,
    ) {
        if let Some((timing, nodes)) = call.visit.and_then(|visit| self.timing_of(visit)) {
            timing.bytes += sent + received;
            nodes[timing.node].bytes_sent += sent;
            nodes[timing.node].bytes_received += received;
        }
        // Without a trace, a script that splits in a loop must not make its profile grow.
        if self.output.has_trace() {
            let what = event(self.mpi.place_of(on));
            self.mark(call.location, what);
        }
    }
}
