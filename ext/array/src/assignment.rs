//! Assignment. Pending nodes must go on seeing the values that they were made from, and nothing tells which of them
//! are garbage. So a buffer is written in place only where none of them reads it.

use crate::array::{Base, WORTH_COLLECTING};
use crate::capture::Capture;
use crate::engine::Session;
use crate::node::{Node, Operands, State};
use crate::{Array, Error, Host, Result};
use clverbs_compiler::{Kind, Layout, Operation, Type, broadcast};
use clverbs_opencl::Lease;
use clverbs_trace::probe;
use std::rc::Rc;
use std::sync::Arc;

/// Beyond this many views, they are not searched for those that overlap.
const MOST_VIEWS: usize = 32;
/// Copying this many bytes takes about as long as a launch.
const LAUNCH_BYTES: usize = 128 << 10;
/// How much faster a GPU copies than a CPU does.
const GPU_SPEEDUP: usize = 128;

impl Array {
    /// Sets the elements from an array of their type, or only those where a mask is set. Both are broadcast.
    pub fn assign(&self, host: &dyn Host, value: &Self, mask: Option<&Self>) -> Result<()> {
        assert!(value.ty == self.ty && mask.is_none_or(|mask| mask.ty == Type::Bool), "an assignment's types");
        let fits = |array: &&Self| broadcast(array.shape(), self.shape()).is_some_and(|shape| *shape == *self.shape());
        if let Some(odd) = [value].into_iter().chain(mask).find(|array| !fits(array)) {
            let (from, to) = (odd.shape(), self.shape());
            return Err(Error::Shape(format!("an array of shape {from:?} cannot be stored in one of shape {to:?}")));
        }
        let (base, value, mask) = (self.base()?, value.node(host)?, mask.map(|mask| mask.node(host)).transpose()?);
        if self.size() == 0 {
            return Ok(());
        }
        let session = self.engine.session(host)?;
        session.collect_copies(&base)?;
        let outcome = if self.layout.is_plain() && self.size() == base.node().size() && !base.is_lent() {
            session.replace(&base, &self.layout, value, mask)
        } else {
            session.write(&base, &self.layout, &value, mask.as_ref()).and_then(|()| session.refresh_copies(&base))
        };
        base.note_change();
        outcome?;
        drop(session);
        Ok(self.engine.memory.collect_early(host)?)
    }
}

impl Session<'_> {
    /// Assigning to all of a base only gives it a new node.
    fn replace(&self, base: &Base, layout: &Layout, value: Rc<Node>, mask: Option<Rc<Node>>) -> Result<()> {
        let ty = value.ty;
        let (operation, operands) = match mask {
            Some(mask) => (Operation::Where, Operands::from_iter([mask, value, base.read(layout)])),
            None => (Operation::Copy, Operands::from_iter([value])),
        };
        let node = Node::new(State::Pending(Kind::Map(operation), operands), ty, layout.shape.clone(), probe::site());
        if self.engine.backlog.admit(self.engine, &node) {
            self.work_off(&node)?;
        }
        base.advance(node);
        Ok(())
    }

    pub(crate) fn write(&self, base: &Base, layout: &Layout, value: &Rc<Node>, mask: Option<&Rc<Node>>) -> Result<()> {
        self.buffer_of(&base.node())?;
        let (ty, size) = (value.ty, base.node().size());
        let is_most = mask.is_none() && 4 * layout.size() >= 3 * size;
        if is_most && !base.is_lent() && readers(base, layout).is_none_or(|views| !views.is_empty()) {
            // The readers keep the old buffer, and one kernel fills a new one.
            let (old, new, rest) = (base.node(), self.allocate(size * ty.size())?, layout.complement(size));
            let operands = if rest.is_empty() { &[value][..] } else { &[value, &old] };
            self.store(&new, layout, rest, operands)?;
            base.advance(Node::stored(new, ty, old.shape.clone()));
            return Ok(());
        }
        let operands: Vec<_> = [value].into_iter().chain(mask).collect();
        self.store(&self.buffer_to_write(base, layout)?, layout, Vec::new(), &operands)
    }

    /// The base's buffer, once nothing else reads a part of it.
    pub(crate) fn buffer_to_write(&self, base: &Base, part: &Layout) -> Result<Arc<Lease>> {
        let lease = self.buffer_of(&base.node())?;
        let worth = WORTH_COLLECTING * if self.engine.settings.target.is_gpu { GPU_SPEEDUP } else { 1 };
        if base.node().bytes() >= worth && readers(base, part).is_none() {
            self.host.collect_garbage(false)?;
        }
        let cost = |views: &[Rc<Node>]| views.iter().map(|view| view.bytes() + LAUNCH_BYTES).sum::<usize>();
        match readers(base, part) {
            Some(views) if cost(&views) <= base.node().bytes() => {
                views.chunks(1).try_for_each(|view| self.evaluate(view))?
            }
            _ => {
                // The base keeps its buffer, which a kernel may have as an argument.
                let old = base.node();
                old.store(self.copy_of(&old)?.lease().expect("a copy is stored"));
                base.advance(Node::stored(lease.clone(), old.ty, old.shape.clone()));
            }
        }
        Ok(lease)
    }

    /// A stored node with the same values.
    pub(crate) fn copy_of(&self, node: &Rc<Node>) -> Result<Rc<Node>> {
        let copy = Node::pending(Kind::Map(Operation::Copy), node.ty, &node.shape, [node.clone()]);
        self.buffer_of(&copy).map(|_| copy)
    }

    /// Writes to a view of a buffer, which the operands must not read.
    pub(crate) fn store(
        &self,
        target: &Arc<Lease>,
        layout: &Layout,
        rest: Vec<Layout>,
        operands: &[&Rc<Node>],
    ) -> Result<()> {
        if layout.size() == 0 {
            return Ok(());
        }
        let mut capture = Capture::of(&[]);
        capture.store_site = probe::site();
        capture.add_store(target, layout, rest, operands);
        self.run(capture)
    }
}

/// The views that read a part of a base, unless something reads all of it.
fn readers(base: &Base, part: &Layout) -> Option<Vec<Rc<Node>>> {
    let (node, mut views) = (base.node(), base.pending_views());
    let holders = 2 + views.len();
    if views.len() <= MOST_VIEWS {
        views.retain(|view| matches!(&*view.state.borrow(), State::Pending(Kind::View(own), _) if own.overlaps(part)));
    }
    (Rc::strong_count(&node) == holders).then_some(views)
}
