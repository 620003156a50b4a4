# frozen_string_literal: true

module RDMA
  # Where the ends of work requests are reported.
  class CompletionQueue
    include Resource

    HINT = "A send ends only once the peer has posted a receive, a receive once the peer has sent, and an " \
           "unsignalled request not at all."
    private_constant :HINT

    # The CompletionChannel that its waits sleep on.
    attr_reader :channel

    def initialize(channel, owns_channel) # :nodoc:
      @channel = channel
      @owns_channel = owns_channel
    end

    # The Context that made it.
    def context = channel.context

    # Takes up to `max` of the completions that are there, failed or not.
    def poll(max = 16) = native_poll(max)

    # Waits for the next `count` completions. One that has failed is raised as a CompletionError, and the others stay.
    def take(count, **options)
      what = count == 1 ? "a completion" : "#{count} completions"
      taken = Deadline.of(options).wait(what, HINT) { |seconds| native_take(count, seconds) }
      taken.is_a?(Array) ? taken : raise(CompletionError, taken)
    end

    # Gives the queue up, with its channel unless that was given to Context#create_cq.
    def close
      super
      channel.close if @owns_channel
    end

    private

    # Where `wait` and `drain` go on, if they have no success in a moment.
    def sleep_for_next(options = {}) = take(1, **options).first
    def sleep_and_drain(count = 1, options = {}) = count.is_a?(Hash) ? take(1, **count) : take(count, **options)

    def summary = "of #{size}"
  end
end
