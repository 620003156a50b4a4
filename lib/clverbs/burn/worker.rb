# frozen_string_literal: true

require_relative "load"
require_relative "result"

module Clverbs
  class Burn
    # The thread that loads one device, so that an error or a hang there holds up no other.
    class Worker
      attr_reader :result

      def initialize(device, **settings)
        @result = Result.new(device)
        @load = Load.new(device, result, **settings)
        @silence = 0
      end

      # Prepares the device at once, and loads it when the `gate` is closed.
      def start(gate)
        @thread = Thread.new do
          Thread.current.report_on_exception = false
          work(gate)
        end
      end

      def running? = !result.hung? && @thread&.alive? == true
      def ready? = @is_ready == true

      # An exception that is not the device's is raised here.
      def join(seconds) = (@thread&.join(seconds) unless result.hung?)

      # Adds to the seconds for which the device has completed nothing, and returns them.
      def count_silence(seconds) = @is_waiting ? 0 : @silence += seconds

      def stop = @is_stopping = true
      def kill = @thread&.kill

      def abandon(seconds)
        result.hang(seconds)
        kill
      end

      private

      def work(gate)
        catch(:stop) do
          @load.prepare { heartbeat }
          wait_at(gate)
          @load.run { heartbeat }
        end
        @load.finish { @silence = 0 }
      rescue OpenCL::Error => e
        result.error = e.message
      ensure
        @load.release unless result.hung?
      end

      def wait_at(gate)
        @is_ready = @is_waiting = true
        gate.pop
        @is_waiting = false
        heartbeat
      end

      def heartbeat
        @silence = 0
        throw :stop if @is_stopping
      end
    end
    private_constant :Worker
  end
end
