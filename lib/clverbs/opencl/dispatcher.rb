# frozen_string_literal: true

# Where callbacks run.
module OpenCL
  # The Ruby thread that runs callbacks, and lets go of host objects whose commands nobody waits for. It exists only
  # while there is either to do.
  module Dispatcher
    # Callbacks run in order, but one that takes longer than this, perhaps waiting for a later one, is left behind.
    CALLBACK_TIMEOUT = 0.05
    # How long exit waits for each callback that is still running.
    EXIT_TIMEOUT = 2

    @handlers = {}
    @lasting = {}
    @running = []
    @last_token = 0

    class << self
      # Yields a token for the extension to report under. The first report calls `handler`; if it is `lasting`, all do.
      def register(handler, lasting: false)
        token = @last_token += 1
        (lasting ? @lasting : @handlers)[token] = handler
        finish_at_exit
        # A driver may report from inside the call, and wait there for the answer.
        ensure_running
        yield token
      rescue Error, ArgumentError, TypeError, RangeError
        # Anything else is an interrupt, perhaps after the driver took the token. It may then wait for the handler.
        [@handlers, @lasting].each { |handlers| handlers.delete(token) }
        raise
      ensure
        ensure_running
      end

      # The handler of a destructor callback. It is made here, where it cannot keep the object alive.
      def destructor_handler(address, options, block)
        raise ArgumentError, "a callback needs a block" unless block

        user_data = Options.check(options, %i[user_data])[:user_data]
        ->(_) { block.call(address, user_data) }
      end

      # Starts the thread if it is needed. Should two be started at once, they share the work.
      def ensure_running
        return if !look_for_work || @thread&.alive?

        @thread = spawn("clverbs dispatcher") { serve }
      end

      # Calls a script's block, reporting what it raises.
      def guard
        yield
      rescue Exception => e # rubocop:disable Lint/RescueException -- nobody above is there to hear of it
        warn "clverbs: a callback raised #{e.full_message(highlight: false)}"
      end

      private

      def look_for_work = !native_forked && (native_release_finished || !@handlers.empty? || !@lasting.empty?)

      def serve
        while look_for_work
          seen = native_generation
          dispatch
          native_wait(seen)
        end
        @thread = nil
        ensure_running
      end

      def dispatch
        native_collect.each do |token, notification|
          handler = @handlers.delete(token) || @lasting[token] or next
          @running = @running.select(&:alive?) << spawn("clverbs callback") { guard { handler.call(notification) } }
          @running.last.join(CALLBACK_TIMEOUT)
        end
      end

      # A block made in `register` would keep the object of the first callback alive.
      def finish_at_exit = @finish_at_exit ||= at_exit { finish }

      # Gives the callbacks of commands that have ended their turn before Ruby stops all threads.
      def finish
        dispatch
        @thread&.join(CALLBACK_TIMEOUT) if @running.any?(&:alive?)
        @running.each { |thread| thread.join(EXIT_TIMEOUT) }
      end

      # A thread inherits its maker's interrupt mask, which could keep exit from stopping it.
      def spawn(name, &body)
        thread = Thread.new(body) { |work| Thread.handle_interrupt(Object => :immediate, &work) }
        thread.name = name
        thread
      end
    end

    # Finalizers run after every `at_exit` block, and before Ruby frees the memory that commands may still be using.
    ObjectSpace.define_finalizer(@sentinel = Object.new, ->(_id) { native_shut_down })
  end

  private_constant :Dispatcher, :NativeKernelCall
end
