# frozen_string_literal: true

# A script to record. Each of two threads does 3 rounds on rank 0, and 4 on rank 1, on a queue of its own.
require "clverbs"

rounds = 3 + Integer(ENV.fetch("PMI_RANK"))
program = OpenCL.build("kernel void twice(global int *x) { x[get_global_id(0)] *= 2; }")
workers = Array.new(2) { [OpenCL.context.create_command_queue(OpenCL.device), OpenCL.context.create_buffer(4096)] }

# A thread that has ended gives its timeline to the next, so neither ends before both have begun.
begun = Array.new(2) { Queue.new }
threads = workers.each_with_index.map do |(queue, buffer), index|
  Thread.new do
    rounds.times do
      Clverbs.region("round") do
        begun[index].close
        begun[1 - index].pop
        queue.enqueue_write_buffer(buffer, "\1".b * 4096)
        program.twice(queue, 1024, buffer)
        queue.enqueue_read_buffer(buffer, "\0".b * 1024, size: 1024).wait
      end
    end
  end
end
threads.each(&:join)
