# frozen_string_literal: true

require_relative "stopwatch"

module Clverbs
  module Fabric
    # A rank's file, which says what it is doing, and keeps changing for as long as it lives.
    class Heartbeat
      FIRST_PAUSE = 0.005
      LONGEST_INTERVAL = 0.5

      # `timeout` is the seconds for which others will wait for a change.
      def initialize(folder, rank, timeout:)
        @folder = folder.make
        @name = "#{rank}.json"
        @interval = [timeout / 10.0, LONGEST_INTERVAL].min
        @beats = 0
      end

      def show(**state)
        @state = state
        beat
      end

      # Beats until the block gives a value. It is asked less and less often, to spare the file server.
      def await
        pause = FIRST_PAUSE
        until (value = yield)
          sleep pause
          pause = [pause * 1.2, @interval / 4].min
          beat if @since_beat.past?(@interval)
        end
        value
      end

      # Beats while the block runs, and gives its value.
      def during
        thread = Thread.new do
          Thread.current.report_on_exception = false
          yield
        end
        await { thread.join(0) }.value
      ensure
        thread&.kill
      end

      def remove = @folder.delete(@name)

      private

      def beat
        @folder.write(@name, { **@state, beat: @beats += 1 })
        @since_beat = Stopwatch.new
      end
    end
    private_constant :Heartbeat
  end
end
