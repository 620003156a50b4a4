//! The list of commands in flight: what it holds, and what it knows of a buffer.

mod common;

use clverbs_opencl as cl;
use common::{Fixture, NoLock};
use std::sync::Arc;

#[test]
fn a_command_holds_its_buffer_until_it_is_seen_to_end() -> cl::Result<()> {
    let fixture = Fixture::new()?;
    let (buffer, gate) = (fixture.zeros()?, cl::Event::user(fixture.queue.context())?);
    fixture.add_one(&buffer, std::slice::from_ref(&gate))?;
    cl::retire();
    assert_eq!(Arc::strong_count(&buffer), 2);

    gate.set_status(0)?;
    fixture.queue.finish(&NoLock)?;
    assert_eq!(Arc::strong_count(&buffer), 1);
    Ok(())
}

#[test]
fn a_buffer_waits_for_its_own_commands_and_for_no_later_one() -> cl::Result<()> {
    let fixture = Fixture::new()?;
    let (ready, blocked, gate) = (fixture.zeros()?, fixture.zeros()?, cl::Event::user(fixture.queue.context())?);
    (0..100).try_for_each(|_| fixture.add_one(&ready, &[]).map(drop))?;
    fixture.add_one(&blocked, std::slice::from_ref(&gate))?;
    assert_eq!(fixture.first(&ready)?, 100);

    gate.set_status(0)?;
    assert_eq!(fixture.first(&blocked)?, 1);
    Ok(())
}

#[test]
fn the_list_stays_bounded_when_nobody_waits() -> cl::Result<()> {
    let fixture = Fixture::new()?;
    let buffer = fixture.zeros()?;
    for _ in 0..10_000 {
        fixture.add_one(&buffer, &[])?;
        assert!(Arc::strong_count(&buffer) <= 4096 + 2 * 64);
    }
    assert_eq!(fixture.first(&buffer)?, 10_000);
    Ok(())
}

#[test]
fn cancelled_commands_fail_and_let_go() -> cl::Result<()> {
    let fixture = Fixture::new()?;
    let (buffer, gate) = (fixture.zeros()?, cl::Event::user(fixture.queue.context())?);
    let events = [fixture.add_one(&buffer, std::slice::from_ref(&gate))?, fixture.add_one(&buffer, &[])?];
    gate.set_status(-1)?;

    assert!(events.iter().all(|event| event.wait(&NoLock).is_err()));
    assert_eq!(Arc::strong_count(&buffer), 1);
    Ok(())
}
