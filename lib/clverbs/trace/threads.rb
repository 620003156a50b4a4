# frozen_string_literal: true

module Clverbs
  module Trace
    # Tells a running recording which threads there are, what they are called, and which of them died.
    class Threads
      # The ended threads are looked for after so many new ones for each that is known.
      SWEEP_SHARE = 1 / 16r

      # Ruby has no event for this.
      module Naming
        def name=(name)
          super.tap { Session.current&.threads&.watch(self) }
        end
      end

      def initialize
        @watched = {}.compare_by_identity
        @begun = 0
        @tracepoint = TracePoint.new(:thread_begin) { begin_thread }
      end

      def start
        Thread.prepend(Naming)
        @tracepoint.enable
        Thread.list.each { watch(_1) }
      end

      def watch(thread)
        return unless ask(thread, :alive?)

        @watched[thread] = true
        name = ask(thread, :name)
        Native.watch(thread, name_of(thread), !name.nil? && !(Thread.main.equal?(thread) && name == "main"))
      end

      def stop
        abandon
        retire(@watched.keys)
      end

      # In a forked child, whose threads these are not.
      def abandon = @tracepoint.disable

      private

      def begin_thread
        watch(Thread.current)
        return if (@begun += 1) < @watched.size * SWEEP_SHARE

        @begun = 0
        retire(@watched.keys.reject { ask(_1, :alive?) })
      end

      def retire(threads)
        Thread.handle_interrupt(Object => :never) do
          threads.select { @watched.delete(_1) }.each do |thread|
            Native.unwatch(thread, ask(thread, :backtrace))
            note_death(thread) if ask(thread, :status).nil?
          end
        end
      end

      def note_death(thread)
        ask(thread, :join)
      rescue SystemExit
        # Ruby has passed it on to the main thread.
      rescue Exception => e # rubocop:disable Lint/RescueException -- it is the thread's, and only `join` tells it
        Native.failure("The thread #{name_of(thread).inspect} died of #{Session.describe(e)}")
      end

      # Threads without a name are known by where they were made.
      def name_of(thread)
        name = ask(thread, :name)
        return Text.utf8(name) if name
        return "main" if Thread.main.equal?(thread)

        Text.utf8(ask(thread, :to_s))[%r{([^/ ]+:\d+) \w+>\z}, 1] || "(unnamed)"
      end

      # A subclass may mean something else by the method.
      def ask(thread, method) = Thread.instance_method(method).bind_call(thread)
    end
    private_constant :Threads
  end
end
