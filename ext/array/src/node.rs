//! Values that never change, though where they are kept does.

use crate::forms::Form;
use clverbs_compiler::{Kind, Layout, NodeId, Shape, Type};
use clverbs_opencl::Lease;
use clverbs_trace::probe::Site;
use smallvec::SmallVec;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How many nodes there are. The interpreter's lock orders its changes.
static COUNT: AtomicUsize = AtomicUsize::new(0);

pub type Operands = SmallVec<[Rc<Node>; 3]>;

pub struct Node {
    pub ty: Type,
    pub shape: Shape,
    pub state: RefCell<State>,
    pub reach: Cell<Reach>,
    /// Whether it is an array's [`Current`] value, rather than one that only pending nodes keep alive.
    pub is_current: Cell<bool>,
    /// The last walk that met it, and what that noted of it.
    pub mark: Cell<(u64, usize)>,
    /// The form whose plan last computed it without storing it, and which node it was there.
    pub computed_by: RefCell<Option<(Weak<Form>, NodeId)>>,
    /// How many plans have computed it without storing it.
    pub repeats: Cell<u32>,
    /// Where the script made it, if a recording was running.
    pub site: Option<Box<Site>>,
}

/// The node that has an array's present values.
pub struct Current(Rc<Node>);

pub enum State {
    /// In row-major order from the buffer's start.
    Stored(Arc<Lease>),
    /// The bits of every element.
    Constant(u64),
    Pending(Kind, Operands),
}

/// What lies beneath a node. Once something there has been stored, these are too high.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// The longest chain of pending nodes.
    pub depth: usize,
    /// The bytes of the buffers that it reads, each as often as it is reached.
    pub bytes: usize,
    /// The elements of the largest of those.
    pub largest: usize,
    /// The most `repeats` of any node, itself included.
    pub repeats: u32,
}

impl Node {
    #[inline]
    pub fn new(state: State, ty: Type, shape: Shape, site: Option<Site>) -> Rc<Self> {
        let reach = Cell::new(state.reach(ty, &shape));
        COUNT.store(Self::count() + 1, Relaxed);
        let (state, (is_current, mark, computed_by, repeats)) = (RefCell::new(state), Default::default());
        Rc::new(Self { ty, shape, state, reach, is_current, mark, computed_by, repeats, site: site.map(Box::new) })
    }

    pub fn count() -> usize {
        COUNT.load(Relaxed)
    }

    pub fn stored(lease: Arc<Lease>, ty: Type, shape: Shape) -> Rc<Self> {
        Self::new(State::Stored(lease), ty, shape, None)
    }

    pub fn constant(bits: u64, ty: Type, shape: Shape) -> Rc<Self> {
        Self::new(State::Constant(bits), ty, shape, None)
    }

    /// A node that belongs to no line of the script. An empty one needs no operands, and has none.
    pub fn pending(kind: Kind, ty: Type, shape: &[usize], operands: impl IntoIterator<Item = Rc<Self>>) -> Rc<Self> {
        Self::new(State::of(kind, shape, operands.into_iter().collect()), ty, shape.into(), None)
    }

    /// Whether a layout shows it just as it is.
    #[inline]
    pub fn is_shown_by(&self, layout: &Layout) -> bool {
        layout.shape == self.shape && layout.is_plain()
    }

    pub fn view(self: &Rc<Self>, layout: &Layout) -> Rc<Self> {
        if self.is_shown_by(layout) {
            return self.clone();
        }
        Self::pending(Kind::View(Box::new(layout.clone())), self.ty, &layout.shape, [self.clone()])
    }

    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    pub fn bytes(&self) -> usize {
        self.size() * self.ty.size()
    }

    pub fn lease(&self) -> Option<Arc<Lease>> {
        if let State::Stored(lease) = &*self.state.borrow() { Some(lease.clone()) } else { None }
    }

    pub fn is_stored(&self) -> bool {
        matches!(*self.state.borrow(), State::Stored(_))
    }

    pub fn is_pending(&self) -> bool {
        matches!(*self.state.borrow(), State::Pending(..))
    }

    pub fn operands(&self) -> Operands {
        if let State::Pending(_, operands) = &*self.state.borrow() { operands.clone() } else { Operands::new() }
    }

    /// Takes the buffer that has its elements, and lets go of what they were computed from.
    pub fn store(&self, lease: Arc<Lease>) {
        self.state.replace(State::Stored(lease));
        self.computed_by.take();
        self.repeats.take();
        self.update_reach();
    }

    pub fn update_reach(&self) {
        let reach = self.state.borrow().reach(self.ty, &self.shape);
        self.reach.set(Reach { repeats: reach.repeats.max(self.repeats.get()), ..reach });
    }

    /// Adds it to a list, which first loses those that are gone or not `wanted` if it is full.
    #[inline]
    pub fn enlist(self: &Rc<Self>, list: &mut Vec<Weak<Self>>, wanted: impl Fn(&Rc<Self>) -> bool) {
        if list.len() == list.capacity() {
            list.retain(|node| node.upgrade().is_some_and(|node| wanted(&node)));
            list.reserve(list.len());
        }
        list.push(Rc::downgrade(self));
    }

    /// Whether this is the first time that a walk meets it.
    pub fn visit(&self, walk: u64) -> bool {
        self.mark.replace((walk, 0)).0 != walk
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        COUNT.store(Self::count() - 1, Relaxed);
    }
}

impl Current {
    #[inline]
    pub fn new(node: Rc<Node>) -> Self {
        node.is_current.set(true);
        Self(node)
    }

    #[inline]
    pub fn node(&self) -> Rc<Node> {
        self.0.clone()
    }
}

impl Drop for Current {
    fn drop(&mut self) {
        self.0.is_current.set(false);
    }
}

impl State {
    #[inline]
    pub fn of(kind: Kind, shape: &[usize], operands: Operands) -> Self {
        if shape.contains(&0) { Self::Constant(0) } else { Self::Pending(kind, operands) }
    }

    #[inline]
    fn reach(&self, ty: Type, shape: &[usize]) -> Reach {
        match self {
            Self::Constant(_) => Reach::default(),
            Self::Stored(_) => {
                let size = shape.iter().product();
                Reach { bytes: size * ty.size(), largest: size, ..Reach::default() }
            }
            Self::Pending(_, operands) => operands.iter().map(|operand| operand.reach.get()).fold(
                Reach { depth: 1, ..Reach::default() },
                |all, one| Reach {
                    depth: all.depth.max(one.depth + 1),
                    bytes: all.bytes.saturating_add(one.bytes),
                    largest: all.largest.max(one.largest),
                    repeats: all.repeats.max(one.repeats),
                },
            ),
        }
    }
}
