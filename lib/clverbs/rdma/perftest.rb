# frozen_string_literal: true

# RDMA verbs for Ruby.
module RDMA
  # Loads the verbs, private classes and all. Unlike a `require`, an autoload hides them from other threads until they
  # are whole.
  const_get(:Context)

  # The benchmarks of perftest, as client or server of its programs or of another clverbs.
  module Perftest
    # Each is named after perftest's program, less its `ib_`.
    TESTS = %i[send_bw send_lat write_bw write_lat read_bw read_lat atomic_bw atomic_lat].freeze

    # A benchmark could not be set up or finished, or its data arrived wrong.
    class Error < RDMA::Error; end

    # The peer has left. That is the effect of a failure at its end, not the cause.
    class PeerClosed < Error; end
    private_constant :PeerClosed

    # The version of perftest's protocol that a peer is told, which is what perftest's `--version` prints.
    def self.protocol_version = Wire.version(Wire::GREETING)

    # Runs `test` as the client of `host`, or without one as a server, and gives its Report. The block is given each
    # result as it comes. Settings lists the `settings`.
    def self.run(test, host = nil, **settings, &)
      settings = Settings.new(test, **settings)
      return Session.new(settings, host).run(&) unless settings.loopback
      raise ArgumentError, "loopback runs both ends here, so it takes no host" if host

      Loopback.new(settings).run(&)
    end
  end
end

require_relative "perftest/validation"
require_relative "perftest/settings"
require_relative "perftest/setup"
require_relative "perftest/bandwidth"
require_relative "perftest/latency"
require_relative "perftest/report"
require_relative "perftest/wire"
require_relative "perftest/settings_exchange"
require_relative "perftest/channel"
require_relative "perftest/socket_channel"
require_relative "perftest/cm_channel"
require_relative "perftest/peer"
require_relative "perftest/buffers"
require_relative "perftest/queues"
require_relative "perftest/partition"
require_relative "perftest/endpoint"
require_relative "perftest/affinity"
require_relative "perftest/cpu_usage"
require_relative "perftest/watchdog"
require_relative "perftest/measurement"
require_relative "perftest/verifier"
require_relative "perftest/rounds"
require_relative "perftest/session"
require_relative "perftest/loopback"
