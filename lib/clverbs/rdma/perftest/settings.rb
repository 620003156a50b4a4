# frozen_string_literal: true

module RDMA
  module Perftest
    # A test and how to run it, checked, with perftest's defaults filled in. What depends on the device or the peer is
    # nil unless it was given: the Setup has it.
    class Settings
      NAMES = Validation::VALUES.keys.freeze

      DEFAULTS = {
        **Validation::VALUES.select { |_, values| values == Validation::SWITCH }.transform_values { false },
        port: 18_515, connection: :rc, qps: 1, post_list: 1, sl: 0, qp_timeout: 14, tclass: 0, timeout: 30,
        pkey_index: 0, relaxed_ordering: true
      }.freeze
      ALL_SIZES = (1..23).map { |power| 2**power }.freeze
      # Above this size, each request is signalled.
      MODERATED_SIZE = 8192
      private_constant :NAMES, :DEFAULTS, :ALL_SIZES, :MODERATED_SIZE

      # One of Perftest::TESTS.
      attr_reader :test

      # :send, :write, :read or :atomic.
      attr_reader :verb

      NAMES.each { |name| define_method(name) { @values[name] } }

      # Each setting has an accessor of its name. One that is wrong, or not for this test, raises ArgumentError.
      def initialize(test, **settings)
        @values = DEFAULTS.merge(Validation.check(test, settings))
        @test = test
        @verb = test[/[a-z]+/].to_sym
        @values[:relaxed_ordering] = test != :write_lat && settings[:relaxed_ordering] != false
        fill
        check
        @values.freeze
      end

      # Whether the test measures bandwidth.
      def bandwidth? = test.end_with?("bw")

      # Whether the test measures latency.
      def latency? = !bandwidth?

      # Whether the server has nothing to do but offer its memory.
      def one_sided? = verb != :send && test != :write_lat && !bidirectional

      # Whether the ends meet through librdmacm, and not over TCP.
      def meets_by_rdma_cm? = rdma_cm || comm_rdma_cm

      # The sizes to measure on a path of that MTU, which a datagram must fit.
      def sizes(mtu) = all ? ALL_SIZES.reject { |bytes| connection == :ud && bytes > mtu } : [size || mtu]

      # Every setting, by its name.
      def to_h = NAMES.to_h { |name| [name, @values[name]] }

      def inspect = "#<#{self.class} #{test} #{@values.reject { |name, value| DEFAULTS[name] == value }}>"

      private

      def default(name, value) = @values[name] ||= value

      def fill
        fill_extent
        fill_message
        fill_depths
        fill_moderation
        @values[:tclass] = tos if tos && tclass.zero?
        default(:inline_size, 0) if cuda
      end

      def check
        check_extent
        check_queues
        check_route
        check_memory
        check_atomic if verb == :atomic
      end

      def fill_extent
        return default(:duration, 5) if run_infinitely

        if duration
          default(:margin, duration / 4)
        else
          default(:iters, test == :write_bw ? 5000 : 1000)
        end
      end

      def fill_message
        if verb == :atomic
          default(:atomic_type, :fetch_add)
          default(:size, 8)
        elsif !all
          default(:size, latency? ? 2 : (65_536 unless connection == :ud))
        end
      end

      def fill_depths
        @values[:tx_depth] = [@values[:tx_depth] || (bandwidth? ? 128 : 1), *iters].min
        return unless verb == :send

        # Without acknowledgements, a message that finds no receive is lost.
        @values[:rx_depth] = [rx_depth || (connection == :rc || !iters ? 512 : 16_000), *iters].min
      end

      # Only the last request of a list is signalled.
      def fill_moderation
        is_large = size && size > MODERATED_SIZE && !events
        wanted = @values[:cq_mod] || (is_large || post_list > 1 ? 1 : 100)
        @values[:cq_mod] = [wanted.fdiv(post_list).ceil * post_list, tx_depth].min
      end

      def check_extent
        refuse "margin needs a duration of more than twice its length" if margin && 2 * margin >= duration.to_f
        refuse "bidirectional send_bw cannot run_infinitely" if verb == :send && bidirectional && run_infinitely
      end

      def check_queues
        refuse "post_list must be at most tx_depth and iters, which allow #{tx_depth}" if post_list > tx_depth
        refuse "use_srq needs an rx_depth of at least qps, #{qps}" if use_srq && rx_depth < qps
      end

      def check_route
        return tos && refuse("tos needs rdma_cm; without it, tclass sets the same byte") unless rdma_cm

        refuse "rdma_cm is supported for connection rc, not #{connection}" if connection != :rc
        refuse "tos and tclass set the same byte, so they cannot differ" if tos && tos != tclass
        refuse "with rdma_cm the address decides the partition, not pkey_index" if pkey_index.positive?
      end

      def check_memory
        refuse "cuda_dmabuf needs cuda, the GPU's number" if cuda_dmabuf && !cuda
        return unless cuda && inline_size >= (size || 2)

        refuse "the host cannot send a GPU's memory inline: with cuda, inline_size must be less than the size"
      end

      def check_atomic
        refuse "the size of an atomic operation is 8, not #{size}" unless size == 8
        refuse "verify counts atomic operations, so it needs iters, not a duration" if verify && duration
        refuse "verify counts atomic operations, so it cannot have a warm_up" if verify && warm_up
      end

      def refuse(message) = raise(ArgumentError, message)
    end
  end
end
