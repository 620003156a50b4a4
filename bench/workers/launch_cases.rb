# frozen_string_literal: true

module Bench
  # The launches suite. A worker gives `saxpy`, an object with `launch`, `launch_and_wait`, `finish`, `clear` and
  # `result`, whose kernel adds twice X to a buffer.
  module LaunchCases
    # Small whole numbers keep a million additions exact in single precision.
    X = Array.new(1024) { |index| index % 8 }.freeze

    def launch(count) = time_launches(count) { |saxpy| count.times { saxpy.launch } }
    def launch_and_wait(count) = time_launches(count) { |saxpy| count.times { saxpy.launch_and_wait } }

    private

    def time_launches(count, saxpy = self.saxpy)
      checking_launches(count, saxpy) do
        seconds do
          yield saxpy
          saxpy.finish
        end
      end
    end

    def checking_launches(count, saxpy = self.saxpy)
      saxpy.clear
      sample = yield saxpy
      abort "#{self.class}: wrong result after #{count} launches" if saxpy.result != X.map { |x| 2.0 * x * count }
      sample
    end
  end
end
