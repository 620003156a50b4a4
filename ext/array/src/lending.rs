//! Giving arrays to a script's own kernels.
//!
//! A view that does not start its buffer and lie in order is given as a copy, which is kept in step with the base for as
//! long as a kernel has it. A kernel that keeps an argument may use it at any time, so where two that are kept overlap, they
//! are reconciled before each launch that takes its arguments as set. So is a mask that is kept.

use crate::array::Base;
use crate::engine::Session;
use crate::node::Node;
use crate::{Array, Engine, Error, Host, Result};
use clverbs_compiler::{Kind, Layout, Operation, Shape, Type};
use clverbs_opencl::{Lease, Memory, Resource};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Whether any engine has ever had something to [reconcile](Engine::reconcile).
pub static HAS_ALIASES: AtomicBool = AtomicBool::new(false);

#[derive(Default)]
pub struct Lending {
    /// The arguments of launches, and of calls of `set_arg`, that have not returned.
    loans: Vec<Loan>,
    copies: Vec<KernelCopy>,
    /// Whether a kernel has been given the base's own buffer to write to.
    is_writable: bool,
    /// How many of that buffer's first elements a kernel has been given.
    in_place: usize,
}

struct Loan {
    launch: u64,
    layout: Layout,
    is_writable: bool,
}

#[derive(Clone)]
struct KernelCopy {
    layout: Layout,
    copy: Rc<Node>,
    /// What the copy started with, if the kernel may write to it.
    original: Option<Rc<Node>>,
}

impl Array {
    /// An array whose elements are those of a script's buffer. It is lent for ever, since anything may write to that.
    pub fn over(engine: &Rc<Engine>, memory: Arc<Memory>, ty: Type, shape: Shape) -> Result<Self> {
        let array = Self::stored(engine, Arc::new(Lease::foreign(&engine.context, memory)?), ty, shape)?;
        array.base()?.with_lending(|lending| (lending.is_writable, lending.in_place) = (true, array.size()));
        Ok(array)
    }

    /// A buffer with the elements from its start, for the launch with this number.
    pub fn lend(&self, host: &dyn Host, launch: u64, is_writable: bool) -> Result<Arc<Memory>> {
        let (base, layout, session) = (self.base()?, &self.layout, self.engine.session(host)?);
        let mut own = session.current_buffer(&base)?;
        if is_writable {
            base.note_change();
            // A copy is written back after the kernel, which would undo what that wrote there by another way.
            let conflicts = |loan: &Loan| {
                let are_in_place = loan.layout.is_plain() && layout.is_plain();
                loan.launch == launch && loan.is_writable && !are_in_place && loan.layout.overlaps(layout)
            };
            if base.with_lending(|lending| lending.loans.iter().any(conflicts)) {
                return Err(Error::Overlap);
            }
        }
        // From here on, other threads make no new readers without the lock.
        base.with_lending(|lending| lending.is_writable |= is_writable && layout.is_plain());
        if !layout.is_plain() {
            let copy = session.copy_of(&base.node().view(layout))?;
            let original = is_writable.then(|| session.copy_of(&copy)).transpose()?;
            own = session.buffer_of(&copy)?;
            copy.forget_launches();
            base.with_lending(|lending| lending.copies.push(KernelCopy { layout: layout.clone(), copy, original }));
        } else {
            base.with_lending(|lending| lending.in_place = lending.in_place.max(layout.size()));
            if is_writable {
                // A node that is held during the call would count as a reader.
                let whole = Layout::dense(&base.node().shape);
                own = session.buffer_to_write(&base, &whole)?;
            }
        }
        base.with_lending(|lending| lending.loans.push(Loan { launch, layout: layout.clone(), is_writable }));
        Ok(own.memory.clone())
    }

    /// For when the launch that it was lent to has returned.
    pub fn take_back(&self, host: &dyn Host, launch: u64) -> Result<()> {
        let Some(base) = self.base().ok().filter(|base| base.is_lent()) else { return Ok(()) };
        let was_writable = base.with_lending(|lending| {
            let at = lending.loans.iter().position(|loan| loan.launch == launch && loan.layout == self.layout);
            at.is_some_and(|at| lending.loans.remove(at).is_writable)
        });
        let session = self.engine.session(host)?;
        session.collect_copies(&base)?;
        if base.needs_reconciling() {
            let (mut aliased, base) = (self.engine.aliased.borrow_mut(), Rc::downgrade(&base));
            aliased.retain(|known| known.strong_count() > 0 && !known.ptr_eq(&base));
            aliased.push(base);
            HAS_ALIASES.store(true, Relaxed);
        }
        if was_writable { session.refresh_copies(&base) } else { Ok(()) }
    }
}

impl Engine {
    /// Shows each kept argument what kernels have written to those that overlap it.
    pub fn reconcile(self: &Rc<Self>, host: &dyn Host) -> Result<()> {
        self.aliased.borrow_mut().retain(|base| base.upgrade().is_some_and(|base| base.needs_reconciling()));
        let bases: Vec<_> = self.aliased.borrow().iter().filter_map(Weak::upgrade).collect();
        for base in bases {
            let session = self.session(host)?;
            session.collect_copies(&base)?;
            session.refresh_copies(&base)?;
        }
        Ok(())
    }
}

impl Base {
    /// Whether kernels may write to what they keep, and that is in two buffers or is a mask, whose bytes are mended.
    fn needs_reconciling(&self) -> bool {
        let Some(lending) = &*self.lending.borrow() else { return false };
        let own = Layout::dense(&[lending.in_place]);
        let copies = lending.copies.iter().filter(|lent| lent.copy.is_bound());
        let mut kept: Vec<_> = copies.map(|lent| (&lent.layout, lent.original.is_some())).collect();
        kept.extend((lending.in_place > 0 && self.node().is_bound()).then_some((&own, lending.is_writable)));
        let is_mask = self.node().ty == Type::Bool;
        kept.iter().enumerate().any(|(at, (one, writes))| {
            let clashes = |(other, also_writes): &(&Layout, bool)| (*writes || *also_writes) && one.overlaps(other);
            is_mask && *writes || kept[..at].iter().any(clashes)
        })
    }

    fn with_lending<T>(&self, access: impl FnOnce(&mut Lending) -> T) -> T {
        access(self.lending.borrow_mut().get_or_insert_default())
    }

    fn copies(&self) -> Vec<KernelCopy> {
        self.lending.borrow().as_ref().map_or(Vec::new(), |lending| lending.copies.clone())
    }
}

impl Node {
    /// The values that a kernel has left here, of which any byte but 0 in a mask is 1.
    fn as_written(self: &Rc<Self>) -> Rc<Self> {
        let operation = if self.ty == Type::Bool { Operation::Cast } else { Operation::Copy };
        Self::pending(Kind::Map(operation), self.ty, &self.shape, [self.clone()])
    }

    fn is_bound(&self) -> bool {
        self.lease().is_some_and(|lease| lease.memory.pool_usage().is_some_and(|usage| usage.is_bound()))
    }

    fn was_launched(&self) -> bool {
        self.lease()
            .is_some_and(|lease| lease.memory.pool_usage().is_some_and(|usage| usage.was_launched.load(Relaxed)))
    }

    /// Our own launches on a copy do not count.
    fn forget_launches(&self) {
        self.lease()
            .inspect(|lease| _ = lease.memory.pool_usage().map(|usage| usage.was_launched.store(false, Relaxed)));
    }
}

impl Session<'_> {
    /// A node with the present values of a base that is lent.
    #[cold]
    pub(crate) fn snapshot(&self, base: &Base, layout: &Layout) -> Result<Rc<Node>> {
        self.collect_copies(base)?;
        let may_change = base.lending.borrow().as_ref().is_some_and(|lending| lending.is_writable);
        if may_change { self.copy_of(&base.node().view(layout)) } else { Ok(base.read(layout)) }
    }

    /// Copies back what kernels have written, and forgets what no kernel has any more.
    pub(crate) fn collect_copies(&self, base: &Base) -> Result<()> {
        if !base.is_lent() {
            return Ok(());
        }
        for lent in base.copies() {
            let Some(original) = lent.original.as_ref().filter(|_| lent.copy.was_launched()) else { continue };
            // Only what the kernel changed is copied, since the rest may have been written by another way meanwhile.
            let both = [lent.copy.clone(), original.clone()];
            let changed = Node::pending(Kind::Map(Operation::Differs), Type::Bool, &lent.layout.shape, both);
            self.write(base, &lent.layout, &lent.copy.as_written(), Some(&changed))?;
            self.mark_unchanged(base, &lent)?;
        }
        self.mend_mask(base)?;
        let is_bound = base.node().is_bound();
        base.lending.borrow_mut().take_if(|lending| {
            let Lending { loans, copies, .. } = &mut **lending;
            copies.retain(|lent| lent.is_in_use(loans) || lent.original.is_some() && lent.copy.was_launched());
            loans.is_empty() && copies.is_empty() && !is_bound
        });
        Ok(())
    }

    /// A kernel may have written any byte for true to a mask's own buffer.
    fn mend_mask(&self, base: &Base) -> Result<()> {
        let node = base.node();
        if node.ty == Type::Bool && node.was_launched() && base.with_lending(|lending| lending.is_writable) {
            let (bytes, layout) = (self.copy_of(&node)?, Layout::dense(&node.shape));
            let (truths, target) = (bytes.as_written(), self.buffer_of(&node)?);
            let is_odd = Node::pending(Kind::Map(Operation::Ne), Type::Bool, &node.shape, [bytes, truths.clone()]);
            self.store(&target, &layout, Vec::new(), &[&truths, &is_odd])?;
            node.forget_launches();
        }
        Ok(())
    }

    /// Brings the copies that kernels keep up to date.
    pub(crate) fn refresh_copies(&self, base: &Base) -> Result<()> {
        for lent in base.copies().iter().filter(|lent| lent.copy.is_bound()) {
            self.overwrite(&lent.copy, &base.node().view(&lent.layout))?;
            self.mark_unchanged(base, lent)?;
        }
        Ok(())
    }

    fn mark_unchanged(&self, base: &Base, lent: &KernelCopy) -> Result<()> {
        if let Some(original) = lent.original.as_ref().filter(|_| base.with_lending(|all| lent.is_in_use(&all.loans))) {
            self.overwrite(original, &lent.copy)?;
        }
        lent.copy.forget_launches();
        Ok(())
    }

    fn overwrite(&self, target: &Rc<Node>, value: &Rc<Node>) -> Result<()> {
        self.store(&self.buffer_of(target)?, &Layout::dense(&target.shape), Vec::new(), &[value])
    }
}

impl KernelCopy {
    fn is_in_use(&self, loans: &[Loan]) -> bool {
        self.copy.is_bound() || loans.iter().any(|loan| loan.layout == self.layout)
    }
}
