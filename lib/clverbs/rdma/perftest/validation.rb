# frozen_string_literal: true

module RDMA
  module Perftest
    # What a script may choose: each setting's values, the tests that take it, and those that exclude each other.
    module Validation
      SWITCH = [true, false].freeze
      SECONDS = ["a positive number of seconds", ->(value) { seconds?(value) && value.positive? }].freeze
      CALLBACK = ["a Proc", ->(value) { value.respond_to?(:call) }].freeze
      CPUS = ["a list of CPU numbers", ->(value) { cpus?(value) }].freeze

      # A Range of Integers, a list of values, or a description with its check.
      VALUES = {
        device: ["a device or its name", ->(value) { [String, Symbol, Device].any? { |type| value.is_a?(type) } }],
        ib_port: 1..255, gid_index: 0..255, port: 0..65_535, connection: QueuePair::TYPES, mtu: Attributes::MTUS,
        size: 1..(2**31), all: SWITCH, iters: 5..(2**48), duration: SECONDS,
        margin: ["a number of seconds", ->(value) { seconds?(value) }], bidirectional: SWITCH, qps: 1..16_384,
        tx_depth: 1..15_000, rx_depth: 1..16_384, post_list: 1..15_000, cq_mod: 1..15_000, inline_size: 0..912,
        outs: 1..Limits::MAX_READS, events: SWITCH, atomic_type: %i[fetch_add compare_swap], sl: 0..15,
        qp_timeout: 0..31, rdma_cm: SWITCH, tclass: 0..255, use_srq: SWITCH, run_infinitely: SWITCH,
        report_gbits: SWITCH, verify: SWITCH, loopback: SWITCH, pinned: SWITCH, pkey_index: 0..65_535,
        relaxed_ordering: SWITCH, huge_pages: SWITCH, cuda: 0..1023, cuda_dmabuf: SWITCH, tos: 0..255,
        comm_rdma_cm: SWITCH, warm_up: SWITCH, no_peak: SWITCH, cpu_util: SWITCH, numa_node: 0..1023, pin_cores: CPUS,
        disable_numa: SWITCH,
        bind: ["an address", ->(value) { value.is_a?(String) }], timeout: SECONDS,
        accept_timeout: SECONDS, on_listen: CALLBACK, on_connect: CALLBACK
      }.freeze

      # For a setting, or one value of it: the tests that take it. A setting that only restates NEUTRAL suits all.
      APPLIES_TO = {
        bidirectional: /bw/, qps: /bw/, post_list: /bw/, run_infinitely: /bw/, no_peak: /bw/, use_srq: /send/,
        rx_depth: /send/, outs: /read|atomic/, atomic_type: /atomic/, inline_size: /send|write/, all: /send|write|read/,
        events: /bw|send|read|atomic/, %i[connection uc] => /send|write/, %i[connection ud] => /send/,
        # write_lat watches a message's last byte, which the host must be able to read, and which must land last.
        cuda: /bw|send|read|atomic/, relaxed_ordering: /bw|send|read|atomic/
      }.freeze
      NEUTRAL = { qps: 1, post_list: 1, inline_size: 0 }.freeze

      EXCLUSIVE = [
        %i[all size], %i[all duration], %i[iters duration], %i[all run_infinitely], %i[iters run_infinitely],
        %i[verify run_infinitely], %i[margin run_infinitely], %i[cuda pinned],
        %i[cuda huge_pages], %i[pinned huge_pages], %i[numa_node pin_cores], %i[numa_node disable_numa]
      ].freeze

      class << self
        # Gives those of the `settings` that are set.
        def check(test, settings)
          Check.known("test", test, TESTS)
          given = Check.fill(settings, VALUES.transform_values { nil }).compact
          given.each { |name, value| check_value(name, value) }
          given.select! { |_, value| value }
          given.each { |name, value| check_test(test, name, value) unless NEUTRAL[name] == value }
          given.tap { check_clashes(given.keys) }
        end

        private

        def seconds?(value) = (value.is_a?(Integer) || value.is_a?(Float)) && value >= 0 && value < 1e9

        def cpus?(value) = value.is_a?(Array) && value.any? && value.all? { _1.is_a?(Integer) && _1.between?(0, 8191) }

        def check_clashes(names)
          clash = EXCLUSIVE.find { |pair| (pair - names).empty? }
          raise ArgumentError, "#{clash.join(" and ")} cannot be used together" if clash
        end

        def check_value(name, value)
          wanted, is_right =
            case VALUES[name]
            in Range => range then ["from #{range.min} to #{range.max}", value.is_a?(Integer) && range.cover?(value)]
            in [String => description, check] then [description, check.call(value)]
            in list then ["one of #{list.join(", ")}", list.any? { |known| known.eql?(value) }]
            end
          raise ArgumentError, "#{name} must be #{wanted}, not #{value.inspect}" unless is_right
        end

        def check_test(test, name, value)
          subject = [name, [name, value]].find { |key| APPLIES_TO.key?(key) }
          return if subject.nil? || APPLIES_TO[subject].match?(test)

          tests = TESTS.grep(APPLIES_TO[subject]).join(", ")
          raise ArgumentError, "#{Array(subject).join(" ")} is not for #{test}, only for #{tests}"
        end
      end
    end
    private_constant :Validation
  end
end
