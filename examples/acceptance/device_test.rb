# frozen_string_literal: true

require "minitest/autorun"
require "clverbs/minitest"

# Run on each device. The figures come from the Rakefile.
class DeviceTest < Minitest::Test
  SAXPY = <<~CL
    kernel void saxpy(float a, global const float *x, global float *y) {
      size_t i = get_global_id(0);
      y[i] += a * x[i];
    }
  CL

  def test_health
    assert_healthy device
  end

  def test_memory
    assert_at_least "MEMORY_GIB", device.global_mem_size.fdiv(2**30)
  end

  def test_bandwidth
    assert_at_least "BANDWIDTH_GB_S", Clverbs::Peak.new(device).memory_bandwidth
  end

  def test_right_answer
    xs, ys = Array.new(2) { Array.new(100_000) { rand } }
    x, y = [xs, ys].map { |numbers| OpenCL.buffer(numbers, type: :float) }
    OpenCL.build(SAXPY).saxpy(queue, xs.size, 2.5, x, y)

    assert_all_close xs.zip(ys).map { |a, b| (2.5 * a) + b }, y
  end

  private

  def assert_at_least(figure, found)
    wanted = ENV.fetch(figure)
    assert found >= Float(wanted), "#{figure} is #{found.round(1)}, below #{wanted}"
  end
end
