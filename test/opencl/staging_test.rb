# frozen_string_literal: true

require "test_helper"

# Large blocking transfers, sent through pinned staging even on a device that gains nothing from it.
class StagingTest < ClverbsTest
  parallelize_me!

  STAGED = { "CLVERBS_STAGING" => "always" }.freeze

  # Around the threshold, around a chunk's edge, and more than once round the ring of chunks.
  SIZES = [(4 * MIB) - 1, 4 * MIB, (8 * MIB) + 1, (16 * MIB) - 1, (41 * MIB) + 12_345].freeze

  def setup
    skip "staging copies on several threads, and Oclgrind crashes when two call it at once" if oclgrind?
  end

  isolated "odd sizes at odd offsets arrive whole and touch nothing else", env: STAGED do
    SIZES.each { |size| assert_round_trip(size) }
  end

  isolated "transfers arrive whole on a single CPU", env: STAGED, launcher: -> { one_cpu } do
    require "etc"

    assert_equal 1, Etc.nprocessors
    assert_round_trip SIZES.last
  end

  isolated "transfers keep their place among the commands of a queue", env: STAGED do
    count = 3 * MIB
    buffer = zeros(count)
    target = blank(4 * count)
    queue.enqueue_fill_buffer(buffer, -1, event_wait_list: gate)
    opener = Thread.new { sleep(0.1) && open_gate }
    queue.enqueue_write_buffer(buffer, [5].pack("l") * count, blocking: true)
    program.add(queue, count, buffer, 2)
    queue.enqueue_read_buffer(buffer, target, blocking: true)
    opener.join

    assert_bytes [7].pack("l") * count, target
  end

  isolated "threads that transfer at once each get their own data", env: STAGED do
    payloads = Array.new(4) { |i| random.bytes((9 * MIB) + i) }
    buffers = payloads.map { |data| context.create_buffer(data.bytesize) }
    threads = buffers.zip(payloads).map { |buffer, data| Thread.new { Array.new(3) { buffer.write(data).read } } }

    payloads.zip(threads) { |data, thread| thread.value.each { |copy| assert_bytes data, copy } }
  end

  isolated "an interrupted transfer leaves staging usable", env: STAGED do
    buffer = context.create_buffer(40 * MIB)
    data = blank(40 * MIB)
    queue.enqueue_marker(gate)

    assert_raises(Timeout::Error) { Timeout.timeout(0.2) { queue.enqueue_write_buffer(buffer, data, blocking: true) } }
    assert_raises(Timeout::Error) { Timeout.timeout(0.2) { queue.enqueue_read_buffer(buffer, data, blocking: true) } }
    open_gate
    queue.finish
    assert_round_trip SIZES.last
  end

  private

  def assert_round_trip(size)
    data = random.bytes(size)
    buffer = zeros(size + 20, :uchar).write(data, offset: 13)
    target = "-".b * (size + 5)
    buffer.read(into: target, offset: 13, size:)

    assert_bytes "#{data}-----", target
    # A non-blocking read is never staged, so a mistake made alike in both directions cannot cancel out.
    direct = blank(size + 20)
    queue.enqueue_read_buffer(buffer, direct).wait
    assert_bytes blank(13) + data + blank(7), direct
  end

  def one_cpu
    need_program "taskset"
    ["taskset", "--cpu-list", File.read("/proc/self/status")[/^Cpus_allowed_list:\s*(\d+)/, 1]]
  end
end
