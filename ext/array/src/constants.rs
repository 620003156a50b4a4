//! The nodes of the numbers that a script has used of late, since a loop uses the same few again and again.

use crate::node::Node;
use clverbs_compiler::{Shape, Type};
use rustc_hash::FxBuildHasher;
use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;

const SLOTS: usize = 32;

/// A number's bits, and its node.
type Slot = Option<(u64, Rc<Node>)>;

#[derive(Default)]
pub struct Constants(RefCell<[Slot; SLOTS]>);

impl Constants {
    /// A node without dimensions.
    #[inline]
    pub fn real(&self, number: f64, ty: Type) -> Rc<Node> {
        let bits = real_bits(number, ty);
        match &mut self.0.borrow_mut()[FxBuildHasher.hash_one(bits) as usize % SLOTS] {
            Some((known, node)) if *known == bits && node.ty == ty => node.clone(),
            slot => slot.insert((bits, Node::constant(bits, ty, Shape::new()))).1.clone(),
        }
    }
}

#[inline]
fn real_bits(number: f64, ty: Type) -> u64 {
    assert!(ty.is_real(), "a number is beside reals");
    if ty == Type::Float { (number as f32).to_bits().into() } else { number.to_bits() }
}
