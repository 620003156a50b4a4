//! The submit path on a real device, with no interpreter above it.

use clverbs_opencl::{self as cl, Argument, Grid, Order};

struct NoLock;

impl cl::Interpreter for NoLock {
    fn unlock(&self, work: &mut dyn FnMut()) -> cl::Result<()> {
        work();
        Ok(())
    }
}

#[test]
fn an_ended_command_holds_nothing() -> cl::Result<()> {
    let devices = cl::Platform::all()?.iter().find_map(|platform| platform.devices(u32::MAX.into()).ok());
    let device = devices.expect("an OpenCL device").remove(0);
    let context = cl::Context::new(&NoLock, vec![device.clone()], &[], None)?;
    let queue = cl::Queue::new(&context, &device, 0, &[])?;
    let program = cl::Program::from_source(&context, b"kernel void bump(global int *x) { x[0]++; }")?;
    program.build(&NoLock, &[], "")?;
    let kernel = cl::Kernel::new(&program, "bump")?;
    let buffer = cl::Memory::buffer(&NoLock, &context, 0, 64, None)?;

    queue.fill(&NoLock, (&buffer, 0), 64, &[0], Order::default())?;
    let arguments = [kernel.check(&NoLock, 0, Argument::Memory(buffer.clone(), None))?];
    let grid = Grid { global: [1].into_iter().collect(), ..Grid::default() };
    kernel.launch(&NoLock, &queue, &grid, (&arguments, false), &[])?;
    drop(arguments);
    assert!(std::sync::Arc::strong_count(&buffer) > 1);
    queue.finish(&NoLock)?;

    assert_eq!(std::sync::Arc::strong_count(&buffer), 1);
    Ok(())
}
