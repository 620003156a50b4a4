# frozen_string_literal: true

require "test_helper"
require "support/features"

class TimersTest < ClverbsTest
  include Features

  def test_the_host_timer_counts_nanoseconds
    return assert_unsupported { device.get_host_timer } unless timers?

    before = device.get_host_timer
    sleep 0.02
    assert_operator OpenCL.get_host_timer(device) - before, :>=, 10_000_000
  end

  def test_the_device_and_host_timers_advance_together
    return assert_unsupported { device.get_device_and_host_timer } unless timers?

    before = device.get_device_and_host_timer
    sleep 0.02
    OpenCL.get_device_and_host_timer(device).zip(before) { |late, early| assert_operator late - early, :>=, 10_000_000 }
  end

  private

  def timers? = version?(2.1) && device.platform.host_timer_resolution.positive?
end
