# frozen_string_literal: true

require_relative "finding"

module Clverbs
  module Doctor
    # What a node is expected to have.
    class Requirements # :nodoc: all
      FIXES = {
        %i[devices too_few] => "See whether `lspci` lists them all, and look in `dmesg`. A job or a container sees " \
                               "only the GPUs that it was given.",
        %i[ports too_few] => "See whether `lspci` lists every adapter, and check the cables of ports that are down.",
        %i[ports slow_port] => "Reseat or replace the cable, and check the speed that the switch's port is set to."
      }.freeze

      # Takes a name, an Array of names, or a Hash with a number for each. True, like a name alone, asks for any, and 0
      # for none.
      # `only` is the one of the PARTS that is checked, if not all are.
      def initialize(wanted, only: nil)
        given = wanted.is_a?(Hash) ? wanted.select { |_, number| number } : Array(wanted).to_h { [_1, true] }
        given.each { |name, number| check(name, number, only) }
        @wanted = without_zeroes(given)
        @wanted[:rdma] ||= true if only == :rdma
      end

      def rdma? = @wanted.key?(:rate) || @wanted.key?(:rdma)

      # The Finding about their number, or nil.
      def of_devices(devices)
        return unless @wanted.key?(:gpu)

        found = distinct(devices.select { _1[:gpu] })
        found.zero? ? no_gpu : tally(:devices, "OpenCL", "GPUs", found, count(:gpu))
      end

      # The Finding about their number and rate, or nil.
      def of_ports(ports)
        return unless @wanted.key?(:rate) || @wanted[:rdma].is_a?(Integer)

        active, down = ports.partition { _1[:state] == "active" }
        good, slow = active.partition { |port| fast?(port) }
        wanted = @wanted[:rdma].is_a?(Integer) ? count(:rdma) : [active.size, 1].max
        what = "active ports#{format(" of %g Gb/s or more", @wanted[:rate]) if @wanted[:rate]}"
        tally(:ports, "RDMA", what, good.size, wanted, slow: slow.map { rate_of(_1) }, down: down.map { state_of(_1) })
      end

      private

      def check(name, number, only)
        Check.known("requirement", name, REQUIREMENTS.keys)
        name == :rate ? check_rate(number) : check_count(name, number)
        raise ArgumentError, "checking only #{only} leaves out #{name}" if only && only != REQUIREMENTS[name]
      end

      def check_rate(number)
        return if number.is_a?(Numeric) && number.positive? && number.finite?

        raise ArgumentError, "rate needs its Gb/s, as in rate=400#{", not #{number.inspect}" unless number == true}"
      end

      def check_count(name, number)
        return if number == true || (number.is_a?(Integer) && number >= 0)

        raise ArgumentError, "#{name} takes a count, as in #{name}=8, not #{number.inspect}"
      end

      # Where no port is asked for, a rate concerns none.
      def without_zeroes(given) = given.reject { |name, _| given[name == :rate ? :rdma : name].eql?(0) }

      def count(name) = @wanted[name] == true ? 1 : @wanted[name]

      # Two drivers may list the same GPU, and one driver several parts of a GPU at one address.
      def distinct(gpus)
        gpus.group_by { _1[:pci_address] }.sum { |_, alike| alike.map { _1[:platform] }.tally.values.max }
      end

      def fast?(port) = !@wanted[:rate] || port[:rate].to_f >= @wanted[:rate]
      def name_of(port) = "#{port[:device]} port #{port[:number]}"
      def state_of(port) = "#{name_of(port)} is #{port[:state]}"
      def rate_of(port) = "#{name_of(port)} has #{port[:rate] ? format("%g Gb/s", port[:rate]) : "an unknown rate"}"

      def no_gpu
        Finding.failure(:devices, "OpenCL", "no driver has a GPU",
                        kind: :no_gpu, fix: "Install the GPU's driver. In a container, pass the GPU in.")
      end

      def tally(check, subject, what, found, wanted, slow: [], down: [])
        message = "#{what}: #{found}, and #{wanted} required"
        return Finding.ok(check, subject, message) if found >= wanted

        kind = found + slow.size >= wanted ? :slow_port : :too_few
        Finding.failure(check, subject, [message, *slow, *down].join("; "), kind:, fix: FIXES.fetch([check, kind]))
      end
    end
  end
end
