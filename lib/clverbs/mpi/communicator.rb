# frozen_string_literal: true

%w[pieces payload list blocks transfer messages reductions distribution halos].each { |part| require_relative part }

module Clverbs
  # The classes behind a Communicator.
  module MPI
    # A group of ranks: all of the job's, or some that #split has made.
    #
    # Its methods take an NDArray, a number or a String. A String with a `type:` is a vector of packed elements. No
    # method but #exchange_halos changes its data. Every rank must call the same collectives in the same order.
    class Communicator
      include Messages
      include Reductions
      include Distribution
      include Halos

      COLORS = (0...(2**31))
      KEYS = (-(2**31)...(2**31))
      private_constant :COLORS, :KEYS
      private_class_method :new

      # This process's number in the group, from 0.
      attr_reader :rank

      # How many ranks the group has.
      attr_reader :size

      # A group of one has no `channel`, and so never calls MPI.
      def initialize(channel) # :nodoc:
        @rank = channel ? channel.rank : 0
        @size = channel ? channel.size : 1
        @channel = channel
        @mailboxes = Hash.new { |all, tag| Thread::Queue.new.then { |queue| all.fetch(tag) { all[tag] = queue } } }
        @swapping = Mutex.new
        @last_body = 0
      end

      # Waits until every rank has called it.
      def barrier = collective("barrier") { nil }

      # A Communicator of the ranks that give the same `color`, numbered in the order of their `key`s. A rank that gives
      # nil gets nil.
      def split(color, key: rank)
        Check.within(COLORS, color, "color") if color
        Check.within(KEYS, key, "key")
        part = collective("split") do
          @channel&.split(color, key)
        rescue Error
          # MPI has run out of communicators. The ranks are still in step, and can close some.
          @channel.leave
          raise
        end
        Communicator.__send__(:new, part) if color
      end

      # Gives a communicator from #split back to MPI, which may have as few as 2,048.
      def close
        raise Error, "the world is closed when the process ends" if equal?(MPI.world)

        @channel&.close
      end

      def inspect = "#<#{self.class} rank #{rank} of #{size}>"

      private

      def alone? = size == 1
      def check_rank(number, name) = Check.within(0...size, number, name)
      def check_context(context) = context && Check.typed(context, OpenCL::Context)

      # Runs the block once all ranks are at this `call`, and those that give a `detail` give the same. If the block is
      # cut short, the ranks are out of step, and the channel refuses further collectives.
      def collective(call, detail = nil)
        @channel&.enter(call, detail)
        yield.tap { @channel&.leave }
      end
    end

    private_constant :Blocks, :DeviceSource, :DeviceTarget, :Distribution, :Halos, :HostSource, :HostTarget, :Layout,
                     :List, :Messages, :Numbers, :Payload, :Pieces, :Reductions, :Router, :Staging, :Transfer
  end
end
