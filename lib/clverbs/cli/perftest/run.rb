# frozen_string_literal: true

module Clverbs
  module CLI
    module Perftest
      # What was asked for, as far as it decides what is printed.
      class Run
        attr_reader :settings

        def initialize(settings, host)
          @settings = settings
          @host = host
        end

        def server? = !@host && !settings.loopback
        def verb = settings.verb
        def latency? = settings.latency?

        # Reads and atomics bring data back, and so have outstanding requests where the others have inline data.
        def fetches? = %i[read atomic].include?(verb)

        def transmits? = !server? || settings.bidirectional
        def receives? = verb == :send && (server? || settings.bidirectional)

        # The server of a read or atomic latency test takes no part, and is told no result.
        def results? = !(server? && latency? && fetches?)
      end
    end
  end
end
