# frozen_string_literal: true

# Keeps the device working for a set time, whatever its speed. Tests that use it must not run in parallel, because
# they would upset each other's calibration.
module BusyDevice
  # The event of a kernel that is on its way and runs for about +seconds+.
  def busy_for(seconds)
    turns = (turns_per_second * seconds).to_i
    program.spin(queue, 1, spin_result, turns).tap { queue.flush }
  end

  private

  def spin_result = @spin_result ||= zeros(1, :uint)

  def turns_per_second
    @turns_per_second ||= begin
      turns = 1 << 22
      turns *= 4 while (seconds = spin_time(turns)) < 0.02
      turns / seconds
    end
  end

  # The best of several, since the first launch may compile, and any may be kept waiting.
  def spin_time(turns)
    Array.new(6) do
      start = now
      program.spin(queue, 1, spin_result, turns).wait
      now - start
    end.min
  end
end
