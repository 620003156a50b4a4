//! Writing an array's elements.

use crate::{Result, Type};
use std::io::Write;

pub struct Sink<'a> {
    stream: &'a mut (dyn Write + Send),
    /// The elements' type, if the file has them big-endian.
    swapped: Option<Type>,
}

impl<'a> Sink<'a> {
    pub(crate) fn little_endian(stream: &'a mut (dyn Write + Send)) -> Self {
        Self { stream, swapped: None }
    }

    pub(crate) fn big_endian(stream: &'a mut (dyn Write + Send), ty: Type) -> Self {
        Self { stream, swapped: Some(ty) }
    }

    /// Appends whole elements, and may leave anything in `piece`.
    pub fn write(&mut self, piece: &mut [u8]) -> Result<()> {
        self.swapped.inspect(|ty| ty.swap_bytes(piece));
        Ok(self.stream.write_all(piece)?)
    }
}
