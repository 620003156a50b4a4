# frozen_string_literal: true

module Clverbs
  module Fabric
    # Time as this process sees it pass. The nodes' clocks differ, so no time is ever compared with another node's.
    class Stopwatch
      def initialize
        @start = Clock.now
      end

      def past?(seconds) = Clock.now - @start >= seconds
    end
    private_constant :Stopwatch
  end
end
