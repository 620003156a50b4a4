//! The pool of buffers.

mod common;

use clverbs_opencl as cl;
use common::{Fixture, NoLock};
use std::sync::Arc;

#[test]
fn the_last_buffer_returned_is_the_first_reused_and_only_at_its_size() -> cl::Result<()> {
    let fixture = Fixture::new()?;
    let pool = cl::Pool::new(fixture.queue.context(), 1024);
    let (first, second) = (pool.allocate(&NoLock, 256)?, pool.allocate(&NoLock, 256)?);
    let last_returned = second.memory.clone();
    drop((first, second));

    assert!(pool.reuse(128).is_none());
    let reused = pool.reuse(256).expect("an idle buffer");
    assert!(Arc::ptr_eq(&reused.memory, &last_returned));
    assert_eq!(pool.usage(), (256, 256));
    pool.trim();
    assert_eq!(pool.usage(), (256, 0));
    Ok(())
}

#[test]
fn past_its_capacity_other_sizes_make_room() -> cl::Result<()> {
    let fixture = Fixture::new()?;
    let pool = cl::Pool::new(fixture.queue.context(), 1024);
    drop([pool.allocate(&NoLock, 768)?, pool.allocate(&NoLock, 512)?]);
    assert_eq!(pool.usage(), (0, 512));

    drop([pool.allocate(&NoLock, 512)?, pool.allocate(&NoLock, 512)?]);
    assert_eq!(pool.usage(), (0, 1024));
    Ok(())
}

#[test]
fn a_buffer_that_a_kernel_has_as_its_argument_is_not_reused() -> cl::Result<()> {
    let fixture = Fixture::new()?;
    let pool = cl::Pool::new(fixture.queue.context(), 1024);
    let lease = pool.allocate(&NoLock, 256)?;
    fixture.kernel.set(0, fixture.kernel.check(&NoLock, 0, cl::Argument::Memory(lease.memory.clone(), None))?)?;
    drop(lease);

    assert_eq!(pool.usage(), (0, 0));
    Ok(())
}

#[test]
fn a_buffer_is_not_reused_while_a_user_event_holds_up_its_last_command() -> cl::Result<()> {
    let fixture = Fixture::new()?;
    let (pool, gate) = (cl::Pool::new(fixture.queue.context(), 1024), cl::Event::user(fixture.queue.context())?);
    fixture.add_one(&pool.allocate(&NoLock, 256)?.memory, std::slice::from_ref(&gate))?;
    assert!(pool.reuse(256).is_none());

    gate.set_status(0)?;
    assert!(pool.reuse(256).is_some());
    fixture.queue.finish(&NoLock)
}
