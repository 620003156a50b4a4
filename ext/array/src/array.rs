//! Arrays, their bases, and reading them.

use crate::engine::Session;
use crate::lending::Lending;
use crate::node::{Current, Node};
use crate::{Engine, Error, Host, MAX_DIMENSIONS, Result};
use clverbs_compiler::{Layout, Shape, Type};
use clverbs_opencl::{self as cl, Lease};
use smallvec::SmallVec;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

/// From this size on, a buffer is worth a collection that may rid it of its readers.
pub(crate) const WORTH_COLLECTING: usize = 4 << 20;

pub struct Array {
    pub(crate) engine: Rc<Engine>,
    hold: RefCell<Hold>,
    pub(crate) layout: Layout,
    pub ty: Type,
}

/// Most arrays are temporaries that are never viewed or changed, so a base is made only when one is needed.
enum Hold {
    Alone(Current),
    Shared(Rc<Base>),
    Released,
}

/// What an array and its views share. No two bases have one node, unless it is a [number](Array::number).
pub(crate) struct Base {
    current: RefCell<Current>,
    /// The nodes that are views of that.
    views: RefCell<Vec<Weak<Node>>>,
    /// How often its elements have been assigned to or lent for writing.
    changes: Cell<u64>,
    pub lending: RefCell<Option<Box<Lending>>>,
}

impl Array {
    #[inline]
    pub(crate) fn of(engine: &Rc<Engine>, node: Rc<Node>) -> Self {
        let (layout, ty) = (Layout::dense(&node.shape), node.ty);
        Self { engine: engine.clone(), hold: RefCell::new(Hold::Alone(Current::new(node))), layout, ty }
    }

    /// Takes a buffer that has the elements in row-major order.
    pub fn stored(engine: &Rc<Engine>, lease: Arc<Lease>, ty: Type, shape: Shape) -> Result<Self> {
        check_shape(&shape)?;
        let node = Node::stored(lease.clone(), ty, shape);
        assert!(node.bytes() <= lease.memory.size(), "the buffer is too small for its array");
        Ok(Self::of(engine, node))
    }

    pub fn constant(engine: &Rc<Engine>, bits: u64, ty: Type, shape: Shape) -> Result<Self> {
        check_shape(&shape)?;
        Ok(Self::of(engine, Node::constant(bits, ty, shape)))
    }

    pub fn shape(&self) -> &[usize] {
        &self.layout.shape
    }

    pub fn size(&self) -> usize {
        self.layout.size()
    }

    pub fn is_contiguous(&self) -> bool {
        self.layout.is_contiguous()
    }

    /// Whether its elements lie in order from the start of their buffer.
    pub fn is_plain(&self) -> bool {
        self.layout.is_plain()
    }

    /// A number that stays the same for as long as its elements do, unless a kernel may change them unnoticed.
    pub fn version(&self) -> Option<u64> {
        self.base().ok().filter(|base| !base.is_lent()).map(|base| base.changes.get())
    }

    pub fn shares_engine_with(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.engine, &other.engine)
    }

    /// Whether writing to one's buffer might change the other.
    pub fn may_share_with(&self, other: &Self) -> Result<bool> {
        let (own, other) = (self.base()?, other.base()?);
        Ok(Rc::ptr_eq(&own, &other) || own.is_lent() && other.is_lent())
    }

    pub(crate) fn base(&self) -> Result<Rc<Base>> {
        let base = match self.hold.replace(Hold::Released) {
            Hold::Alone(current) => Base::new(current),
            Hold::Shared(base) => base,
            Hold::Released => return Err(cl::Error::Released("this array has been released".into()).into()),
        };
        self.hold.replace(Hold::Shared(base.clone()));
        Ok(base)
    }

    /// Its node, if it has no base yet.
    #[inline]
    fn lone_node(&self) -> Option<Rc<Node>> {
        if let Hold::Alone(current) = &*self.hold.borrow() { Some(current.node()) } else { None }
    }

    /// The node of all that it is a view of.
    fn whole(&self) -> Result<Rc<Node>> {
        self.lone_node().map_or_else(|| Ok(self.base()?.node()), Ok)
    }

    pub(crate) fn view(&self, layout: Layout) -> Result<Self> {
        Ok(Self { engine: self.engine.clone(), hold: RefCell::new(Hold::Shared(self.base()?)), layout, ty: self.ty })
    }

    /// A node that has its present values for ever.
    #[inline]
    pub(crate) fn node(&self, host: &dyn Host) -> Result<Rc<Node>> {
        self.lone_node().map_or_else(|| self.shared_node(host), Ok)
    }

    fn shared_node(&self, host: &dyn Host) -> Result<Rc<Node>> {
        let base = self.base()?;
        if base.is_lent() {
            self.engine.session(host)?.snapshot(&base, &self.layout)
        } else {
            Ok(base.read(&self.layout))
        }
    }

    /// Enqueues what computes the arrays, which are of one engine, and so the whole of those that they are views of.
    pub fn evaluate(host: &dyn Host, arrays: &[&Self]) -> Result<()> {
        let nodes = arrays.iter().map(|array| array.whole()).collect::<Result<SmallVec<[_; 4]>>>()?;
        if nodes.iter().all(|node| node.is_stored()) {
            return Ok(());
        }
        arrays[0].engine.session(host)?.evaluate(&nodes)?;
        Ok(arrays[0].engine.memory.collect_early(host)?)
    }

    /// The buffer that has its elements, and the byte at which the first is. It is to be read at once. A part of a
    /// huge broadcast is computed alone, and comes in row-major order.
    pub fn buffer(&self, host: &dyn Host) -> Result<(Arc<Lease>, usize)> {
        let whole = self.whole()?;
        let settings = &self.engine.settings;
        let is_huge = whole.bytes() > settings.budget && !whole.is_stored() && !whole.is_worth_storing(settings);
        if is_huge && self.size() < whole.size() {
            return Ok((self.engine.session(host)?.buffer_of(&whole.view(&self.layout))?, 0));
        }
        drop(whole);
        Self::evaluate(host, &[self])?;
        let lease = match self.whole()?.lease() {
            Some(lease) if self.lone_node().is_some() || !self.base()?.is_lent() => lease,
            _ => self.engine.session(host)?.current_buffer(&*self.base()?)?,
        };
        Ok((lease, self.layout.offset as usize * self.ty.size()))
    }

    /// The kernels that `evaluate` would launch, a line for each, and then perhaps their source.
    pub fn explain(&self, host: &dyn Host, with_source: bool) -> Result<String> {
        Ok(self.engine.session(host)?.explain(&self.whole()?, with_source))
    }

    /// Gives its share of the base up. Expressions that read a large buffer are mostly garbage, so they are collected.
    pub fn release(&self, host: &dyn Host) -> Result<()> {
        let Ok(node) = self.whole() else { return Ok(()) };
        self.hold.replace(Hold::Released);
        if !node.is_current.get() && node.is_stored() && node.bytes() >= WORTH_COLLECTING && Rc::strong_count(&node) > 1
        {
            host.collect_garbage(false)?;
        }
        Ok(())
    }
}

impl Base {
    fn new(current: Current) -> Rc<Self> {
        let (views, changes, lending) = Default::default();
        Rc::new(Self { current: RefCell::new(current), views, changes, lending })
    }

    #[inline]
    pub fn node(&self) -> Rc<Node> {
        self.current.borrow().node()
    }

    #[inline]
    pub fn is_lent(&self) -> bool {
        self.lending.borrow().is_some()
    }

    #[inline]
    pub fn read(&self, layout: &Layout) -> Rc<Node> {
        let node = self.node();
        if node.is_shown_by(layout) {
            return node;
        }
        let view = node.view(layout);
        view.enlist(&mut self.views.borrow_mut(), |view| view.is_pending());
        view
    }

    /// The views of its node that still read it.
    pub fn pending_views(&self) -> Vec<Rc<Node>> {
        let live: Vec<_> =
            self.views.take().iter().filter_map(Weak::upgrade).filter(|view| view.is_pending()).collect();
        self.views.replace(live.iter().map(Rc::downgrade).collect());
        live
    }

    pub fn note_change(&self) {
        self.changes.set(self.changes.get() + 1);
    }

    /// Leaves the old node to whatever reads it.
    pub fn advance(&self, node: Rc<Node>) {
        self.current.replace(Current::new(node));
        self.views.take();
    }
}

impl Session<'_> {
    /// With all that has been assigned to it, and all that kernels have written to its views.
    pub(crate) fn current_buffer(&self, base: &Base) -> Result<Arc<Lease>> {
        self.collect_copies(base)?;
        self.buffer_of(&base.node())
    }

    pub(crate) fn buffer_of(&self, node: &Rc<Node>) -> Result<Arc<Lease>> {
        self.evaluate(std::slice::from_ref(node))?;
        Ok(node.lease().expect("an evaluated node is stored"))
    }
}

#[inline]
pub(crate) fn check_shape(shape: &[usize]) -> Result<()> {
    if shape.len() > MAX_DIMENSIONS {
        return Err(Error::Shape(format!("{shape:?} has more than {MAX_DIMENSIONS} dimensions")));
    }
    match shape.iter().fold(1usize, |count, &length| count.saturating_mul(length.max(1))) {
        count if count < 1 << 60 => Ok(()),
        _ => Err(Error::Shape(format!("{shape:?} has too many elements"))),
    }
}
