//! The submit path on a real device, with no interpreter above it.

use clverbs_opencl::{self as cl, Argument, Grid, Order};
use std::sync::{Arc, Mutex};

/// Stands in for the interpreter's lock: each test has the core to itself.
static TURN: Mutex<()> = Mutex::new(());

struct NoLock;

impl cl::Interpreter for NoLock {
    fn unlock(&self, work: &mut dyn FnMut()) -> cl::Result<()> {
        work();
        Ok(())
    }
}

fn queue_and_kernel() -> cl::Result<(Arc<cl::Queue>, Arc<cl::Kernel>)> {
    let devices = cl::Platform::all()?.iter().find_map(|platform| platform.devices(u32::MAX.into()).ok());
    let device = devices.expect("an OpenCL device").remove(0);
    let context = cl::Context::new(&NoLock, vec![device.clone()], &[], None)?;
    let queue = cl::Queue::new(&context, &device, 0, &[])?;
    let program = cl::Program::from_source(&context, b"kernel void add(global int *x, long n) { x[0] += n; }")?;
    program.build(&NoLock, &[], "")?;
    Ok((queue, cl::Kernel::new(&program, "add")?))
}

fn number() -> Argument {
    Argument::Value(cl::Bytes::from_slice(&1i64.to_ne_bytes()), None)
}

#[test]
fn an_ended_command_holds_nothing() -> cl::Result<()> {
    let _turn = cl::lock(&TURN);
    let (queue, kernel) = queue_and_kernel()?;
    let buffer = cl::Memory::buffer(&NoLock, queue.context(), 0, 64, None)?;

    queue.fill(&NoLock, (&buffer, 0), 64, &[0], Order::default())?;
    let arguments =
        [kernel.check(&NoLock, 0, Argument::Memory(buffer.clone(), None))?, kernel.check(&NoLock, 1, number())?];
    let grid = Grid { global: [1].into_iter().collect(), ..Grid::default() };
    kernel.launch(&NoLock, &queue, &grid, (&arguments, false), &[])?;
    drop(arguments);
    assert!(Arc::strong_count(&buffer) > 1);
    queue.finish(&NoLock)?;

    assert_eq!(Arc::strong_count(&buffer), 1);
    Ok(())
}

#[test]
#[should_panic = "checked for another parameter"]
fn a_number_cannot_be_moved_to_a_pointers_place() {
    let _turn = cl::lock(&TURN);
    let (_, kernel) = queue_and_kernel().unwrap();
    let _ = kernel.set(0, kernel.check(&NoLock, 1, number()).unwrap());
}

#[test]
fn a_queue_cannot_be_put_out_of_order_unnoticed() -> cl::Result<()> {
    use opencl3::command_queue::{CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CL_QUEUE_PROPERTIES};

    let _turn = cl::lock(&TURN);
    let (queue, _) = queue_and_kernel()?;
    let more = [CL_QUEUE_PROPERTIES.into(), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE];
    assert!(matches!(cl::Queue::new(queue.context(), queue.device(), 0, &more), Err(cl::Error::Refused { .. })));
    Ok(())
}
