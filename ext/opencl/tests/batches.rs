//! Launches that share an event.

mod common;

use clverbs_opencl as cl;
use common::{Fixture, NoLock};
use std::sync::Arc;

fn sharing() -> cl::Result<Fixture> {
    static SET: std::sync::Once = std::sync::Once::new();

    // SAFETY: this comes before the first test's driver has started a thread, and the other tests are waiting.
    Fixture::after(|| SET.call_once(|| unsafe { std::env::set_var("CLVERBS_SHARED_EVENTS", "always") }))
}

/// The lengths of the runs of launches that have one event.
fn batches(fixture: &Fixture, buffer: &Arc<cl::Memory>, launches: usize) -> cl::Result<Vec<usize>> {
    let events = (0..launches).map(|_| fixture.add_one(buffer, &[])).collect::<cl::Result<Vec<_>>>()?;
    Ok(events.chunk_by(Arc::ptr_eq).map(<[_]>::len).collect())
}

#[test]
fn launches_share_in_sixteens_after_the_first_sixty_four() -> cl::Result<()> {
    let fixture = sharing()?;
    let buffer = fixture.zeros()?;
    assert_eq!(batches(&fixture, &buffer, 101)?, [&[1; 64][..], &[16, 16, 5]].concat());
    assert_eq!(fixture.first(&buffer)?, 101);
    Ok(())
}

#[test]
fn a_wait_closes_the_open_batch_and_starts_the_count_afresh() -> cl::Result<()> {
    let fixture = sharing()?;
    let buffer = fixture.zeros()?;
    batches(&fixture, &buffer, 70)?;
    fixture.add_one(&buffer, &[])?.wait(&NoLock)?;

    assert_eq!(Arc::strong_count(&buffer), 1);
    assert_eq!(batches(&fixture, &buffer, 20)?, [1; 20]);
    assert_eq!(fixture.first(&buffer)?, 91);
    Ok(())
}

#[test]
fn nothing_is_shared_beside_an_unset_user_event() -> cl::Result<()> {
    let fixture = sharing()?;
    let (buffer, _gate) = (fixture.zeros()?, cl::Event::user(fixture.queue.context())?);
    assert_eq!(batches(&fixture, &buffer, 100)?, [1; 100]);
    fixture.queue.finish(&NoLock)
}
