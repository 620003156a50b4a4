# frozen_string_literal: true

require "test_helper"

# The API's first example, statement for statement.
class FirstExampleTest < ClverbsTest
  def test_platforms_devices_and_info_are_plain_ruby_values
    assert_match(/\A\w+\z/, OpenCL.platforms.first.icd_suffix_khr)
    assert_includes OpenCL.devices, OpenCL.device
    assert_equal({ name: device.name, max_compute_units: device.max_compute_units },
                 OpenCL.device.info.slice(:name, :max_compute_units))
  end

  def test_saxpy_runs_in_both_short_forms
    queue = OpenCL.queue
    program = OpenCL.build(<<~CL)
      kernel void saxpy(float a, global const float *x, global float *y) {
        size_t i = get_global_id(0);
        y[i] += a * x[i];
      }
    CL
    x = OpenCL.buffer([1, 2, 3], type: :float)
    y = OpenCL.buffer(count: 3, type: :float)
    program.saxpy(queue, 3, 2.0, x, y).wait
    assert_equal [2.0, 4.0, 6.0], y.to_a

    program[:saxpy].call(queue, [3], 2.0, x, y, local_work_size: [1])
    assert_equal [4.0, 8.0, 12.0].pack("f*"), y.read

    y.release
    assert_predicate y, :released?
  end
end
