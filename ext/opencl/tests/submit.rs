//! What the submit path refuses.

mod common;

use clverbs_opencl as cl;
use common::{Fixture, NoLock, one};

#[test]
#[should_panic = "checked for another parameter"]
fn a_number_cannot_be_moved_to_a_pointers_place() {
    let fixture = Fixture::new().unwrap();
    let _ = fixture.kernel.set(0, fixture.kernel.check(&NoLock, 1, one()).unwrap());
}

#[test]
fn a_queue_cannot_be_put_out_of_order_unnoticed() -> cl::Result<()> {
    use opencl3::command_queue::{CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CL_QUEUE_PROPERTIES};

    let fixture = Fixture::new()?;
    let queue = &fixture.queue;
    let more = [CL_QUEUE_PROPERTIES.into(), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE];
    assert!(matches!(cl::Queue::new(queue.context(), queue.device(), 0, &more), Err(cl::Error::Refused { .. })));
    Ok(())
}
