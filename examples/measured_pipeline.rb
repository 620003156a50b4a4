# frozen_string_literal: true

# Two threads, each feeding a queue of its own. To see them on a timeline:
#
#   clverbs record --trace -o run examples/measured_pipeline.rb
#   clverbs export run --format perfetto -o run.json

require "clverbs"

COUNT = 1 << 22
ROUNDS = 4

program = OpenCL.build(<<~CL)
  kernel void iterate(global float *x, int steps) {
    float value = x[get_global_id(0)];
    for (int i = 0; i < steps; i++) value = value * 0.5f + 1;
    x[get_global_id(0)] = value;
  }

  kernel void square(global float *x) { x[get_global_id(0)] *= x[get_global_id(0)]; }
CL
steps = OpenCL.device.gpu? ? 2000 : 30

workers = Array.new(2) do
  queue = OpenCL.context.create_command_queue(OpenCL.device)
  [queue, OpenCL.buffer(count: COUNT, type: :float), OpenCL.pinned_memory(COUNT * 4)]
end

threads = workers.map do |queue, buffer, host|
  Thread.new do
    ROUNDS.times do
      Clverbs.region("round") do
        queue.enqueue_write_buffer(buffer, host)
        program.iterate(queue, COUNT, buffer, steps)
        program.square(queue, COUNT, buffer)
        queue.enqueue_read_buffer(buffer, host).wait
      end
    end
    host.read(size: 4).unpack1("f")
  end
end

# The iteration settles at 2.
results = threads.map(&:value)
abort "wrong result: #{results}" unless results.all? { |result| (result - 4).abs < 1e-3 }
puts "#{2 * ROUNDS} rounds: correct"
