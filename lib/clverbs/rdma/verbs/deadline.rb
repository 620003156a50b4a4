# frozen_string_literal: true

module RDMA
  # The time by which a wait must end.
  class Deadline
    # From a call's options, of which `timeout` is the only one.
    def self.of(options) = new(options.empty? ? nil : Check.fill(options, timeout: nil)[:timeout])

    def initialize(timeout)
      unless timeout.nil? || (timeout.is_a?(Numeric) && timeout.real? && timeout >= 0)
        raise ArgumentError, "a timeout is nil or a number of seconds that is not negative, not #{timeout.inspect}"
      end

      @timeout = timeout
      @time = Clverbs::Clock.now + (timeout || Float::INFINITY)
    end

    def endless? = !@time.finite?
    def left = [@time - Clverbs::Clock.now, 0.0].max

    # Yields the seconds that are left until the block gives a value, at least once. Nil if the time runs out.
    def poll
      loop do
        value = yield left
        return value if value || left.zero?
      end
    end

    # The same, but running out of time is an error.
    def wait(what, hint = nil, &) = poll(&) || raise(TimeoutError.new("waited #{@timeout} s for #{what}", hint))
  end
  private_constant :Deadline
end
