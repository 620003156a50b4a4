# frozen_string_literal: true

require "test_helper"
require "support/loaders"

# Promise 5, where the extension itself runs Ruby code: other threads get their turn there, and interrupts arrive.
class RubyCallsTest < ClverbsTest
  include Loaders
  parallelize_me!

  Stop = Class.new(StandardError)

  isolated "threads may need a class at once while its file is being loaded" do
    launch = launch_that_loads("sleep 0.05")

    assert_equal [true, true], Array.new(2) { Thread.new { launch.call.wait.complete? } }.map(&:value)
  end

  isolated "an exception during the loading of a file arrives as itself" do
    assert_raises(Stop, &launch_that_loads("raise RubyCallsTest::Stop"))
  end

  isolated "an exception during the conversion of a number arrives as itself" do
    stop = TracePoint.new(:c_call) { |call| raise Stop if call.method_id == :to_f }
    OpenCL.buffer([1], type: :float)

    [1/3r, 10**40].each { |number| assert_raises(Stop) { stop.enable { OpenCL.buffer([number], type: :double) } } }
  end

  isolated "an interrupt during the search for a context's devices arrives as itself" do
    platform = device.platform

    [[:native_context_devices, OpenCL::Device::Type::ALL], [:native_offline_devices]].each do |call|
      assert_raises(Stop) do
        Thread.handle_interrupt(Stop => :on_blocking) do
          Thread.current.raise(Stop)
          platform.__send__(*call)
        end
      end
    end
  end

  private

  # A launch for which the extension must find a class that is autoloaded, from a file that starts with +code+.
  def launch_that_loads(code)
    local = OpenCL.local(4)
    kernel = OpenCL.build("kernel void work(local int *scratch) {}")[:work]
    file = File.join(scratch_folder, "local_memory.rb")
    File.write(file, "#{code}\nOpenCL::LocalMemory = RubyCallsTest::Original")
    self.class.const_set(:Original, OpenCL.__send__(:remove_const, :LocalMemory))
    OpenCL.autoload(:LocalMemory, file)
    queue.then { |shared| -> { kernel.call(shared, 1, local) } }
  end
end
