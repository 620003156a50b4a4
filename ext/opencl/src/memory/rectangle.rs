//! Rectangles of bytes within a buffer or host memory, and moving them.

use super::{Direction, HostMemory, Memory};
use crate::error::{ensure, refusal};
use crate::queue::{Command, enqueue};
use crate::resource::holds;
use crate::{Event, Interpreter, Queue, Resource, Result, WaitOptions};
use opencl3::event::{CL_COMMAND_COPY_BUFFER_RECT, CL_COMMAND_READ_BUFFER_RECT, CL_COMMAND_WRITE_BUFFER_RECT};
use std::sync::Arc;

/// Along a row, down the rows, and through the slices.
pub type Triple = [usize; 3];

/// Where a rectangle lies in a run of bytes.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub origin: Triple,
    /// The bytes from one row to the next and from one slice to the next; zero where they lie close.
    pub pitches: [usize; 2],
}

impl Placement {
    /// The pitches with their defaults filled in.
    pub(super) fn pitches_for(self, region: Triple) -> Result<[usize; 2]> {
        ensure!(!region.contains(&0), CL_INVALID_VALUE, "the region {region:?} is empty");
        let row = if self.pitches[0] == 0 { region[0] } else { self.pitches[0] };
        let close = row.checked_mul(region[1]).ok_or_else(|| self.overflow(region))?;
        let slice = if self.pitches[1] == 0 { close } else { self.pitches[1] };
        ensure!(row >= region[0], CL_INVALID_VALUE, "a row pitch of {row} is less than a row's {} bytes", region[0]);
        ensure!(slice >= close, CL_INVALID_VALUE, "a slice pitch of {slice} is less than a slice's {close} bytes");
        Ok([row, slice])
    }

    /// The offset just past the last byte of `region`, whose width is in bytes.
    pub(super) fn end(self, region: Triple) -> Result<usize> {
        let [row, slice] = self.pitches_for(region)?;
        let last = |axis: usize, pitch: usize| self.origin[axis].checked_add(region[axis] - 1)?.checked_mul(pitch);
        let end = || last(0, 1)?.checked_add(last(1, row)?)?.checked_add(last(2, slice)?)?.checked_add(1);
        end().ok_or_else(|| self.overflow(region))
    }

    /// Where each row of a checked region starts, in rising order, counted from `base`.
    fn rows(self, base: usize, region: Triple) -> Result<impl Iterator<Item = usize>> {
        let ([row, slice], [x, y, z]) = (self.pitches_for(region)?, self.origin);
        Ok((z..z + region[2]).flat_map(move |z| (y..y + region[1]).map(move |y| base + x + y * row + z * slice)))
    }

    fn overflow(self, region: Triple) -> crate::Error {
        refusal!(
            CL_INVALID_VALUE,
            "the region {region:?} at {:?} with pitches {:?} overflows",
            self.origin,
            self.pitches
        )
    }

    fn check_within(self, what: &str, region: Triple, total: usize) -> Result<usize> {
        let end = self.end(region)?;
        ensure!(
            end <= total,
            CL_INVALID_VALUE,
            "the region {region:?} at {:?} ends at byte {end}, outside {what} of {total} bytes",
            self.origin
        );
        Ok(end)
    }
}

/// Whether any row of one rectangle meets a row of the other. Not every driver checks.
fn overlap(one: impl Iterator<Item = usize>, other: impl Iterator<Item = usize>, width: usize) -> bool {
    let mut other = other.peekable();
    one.into_iter().any(|start| {
        while other.next_if(|next| next + width <= start).is_some() {}
        other.peek().is_some_and(|next| *next < start + width)
    })
}

impl Queue {
    fn check_rectangle(&self, (buffer, place): (&Arc<Memory>, Placement), region: Triple) -> Result<()> {
        self.context().require((1, 1), "a rectangular copy")?;
        buffer.check_range(self.context(), 0, 0)?;
        place.check_within("a buffer", region, buffer.size()).map(drop)
    }

    pub fn transfer_rectangle(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        direction: Direction,
        (buffer, place): (&Arc<Memory>, Placement),
        (host, host_place): (&HostMemory, Placement),
        region: Triple,
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        self.check_rectangle((buffer, place), region)?;
        let host = host.slice(0, host_place.check_within("the host memory", region, host.size())?)?;
        let kind = direction.choose(CL_COMMAND_READ_BUFFER_RECT, CL_COMMAND_WRITE_BUFFER_RECT);
        let command = Command::new(kind, holds![buffer, host.owner]).moving(region.iter().product());
        self.run_with_host(vm, command, direction.sides(&host), order, |args| {
            let (raw, start) = (buffer.handle.raw(), direction.host_side(&host)?);
            let (at, host_at, area) = (place.origin.as_ptr(), host_place.origin.as_ptr(), region.as_ptr());
            let ([row, slice], [host_row, host_slice]) = (place.pitches, host_place.pitches);
            // SAFETY: the rectangle was checked on both sides, and the command holds both until it ends.
            unsafe {
                match direction {
                    Direction::Read => enqueue!(
                        args,
                        clEnqueueReadBufferRect(raw, 0, at, host_at, area, row, slice, host_row, host_slice, start)
                    ),
                    Direction::Write => enqueue!(
                        args,
                        clEnqueueWriteBufferRect(raw, 0, at, host_at, area, row, slice, host_row, host_slice, start)
                    ),
                }
            }
            .map_err(|error| {
                error.about(format_args!("region {region:?}, pitches {:?} and {:?}", place.pitches, host_place.pitches))
            })
        })
    }

    pub fn copy_rectangle(
        self: &Arc<Self>,
        vm: &dyn Interpreter,
        (source, from): (&Arc<Memory>, Placement),
        (target, to): (&Arc<Memory>, Placement),
        region: Triple,
        order: WaitOptions<'_>,
    ) -> Result<Arc<Event>> {
        self.check_rectangle((source, from), region)?;
        self.check_rectangle((target, to), region)?;
        let overlaps = source.storage() == target.storage()
            && overlap(from.rows(source.origin, region)?, to.rows(target.origin, region)?, region[0]);
        ensure!(
            !overlaps,
            CL_MEM_COPY_OVERLAP,
            "the region {region:?} at {:?} overlaps itself at {:?}",
            from.origin,
            to.origin
        );
        let [(source, from), (target, to)] =
            [(source, from), (target, to)].map(|(buffer, Placement { origin: [x, y, z], pitches })| {
                let (buffer, x) = self.outermost(buffer, x);
                (buffer, Placement { origin: [x, y, z], pitches })
            });
        let command = Command::new(CL_COMMAND_COPY_BUFFER_RECT, holds![source, target]).moving(region.iter().product());
        self.run(vm, command, order, |args| {
            let (source, target) = (source.handle.raw(), target.handle.raw());
            let (start, end, area) = (from.origin.as_ptr(), to.origin.as_ptr(), region.as_ptr());
            let ([row, slice], [to_row, to_slice]) = (from.pitches, to.pitches);
            // SAFETY: the rectangle was checked on both sides.
            unsafe {
                enqueue!(args, clEnqueueCopyBufferRect(source, target, start, end, area, row, slice, to_row, to_slice))
            }
            .map_err(|error| error.about(format_args!("region {region:?} from {:?} to {:?}", from.origin, to.origin)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Placement;

    #[test]
    fn the_end_is_just_past_the_last_byte_that_a_loop_visits() {
        let (origin, region, [row, slice]) = ([3, 1, 2], [5, 4, 3], [16, 128]);
        let offsets =
            (0..3).flat_map(|z| (0..4).flat_map(move |y| (0..5).map(move |x| (z + 2) * slice + (y + 1) * row + x + 3)));
        assert_eq!(Placement { origin, pitches: [row, slice] }.end(region).ok(), offsets.max().map(|last| last + 1));
    }

    #[test]
    fn overflow_and_short_pitches_are_refused() {
        assert!(Placement { origin: [0, usize::MAX, 0], pitches: [0; 2] }.end([2, 2, 1]).is_err());
        assert!(Placement { origin: [0; 3], pitches: [3, 0] }.end([4, 2, 1]).is_err());
    }
}
