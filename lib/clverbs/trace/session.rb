# frozen_string_literal: true

require_relative "../text"
require_relative "destination"
require_relative "filter"

module Clverbs
  module Trace
    # This process's recording, from its start to its end, and on into forked children.
    class Session # :nodoc: all
      OPTIONS = { trace: false, ruby: false, filter: nil, counters: [], throttle: 100_000 }.freeze
      THROTTLE_NANOSECONDS = 10_000
      # Seconds to wait for a device's last commands, unless the script is being interrupted.
      DRAIN_TIMEOUT = 60
      private_constant :OPTIONS, :THROTTLE_NANOSECONDS, :DRAIN_TIMEOUT

      # Gives a forked child files of its own.
      module Forks
        def _fork = super.tap { |pid| Session.current&.continue_in_child if pid.zero? }
      end

      class << self
        attr_accessor :current

        # What Clverbs.record does. Under `clverbs record`, the block is only a region of that recording.
        def record(folder, options, &)
          raise ArgumentError, "record needs a block" unless block_given?
          return new(folder, options).during(&) unless current&.whole_script?

          warn "clverbs: Clverbs.record is part of the recording in #{current.folder}"
          Clverbs.region("Clverbs.record", &)
        end

        # However the process ends, short of a crash. A forked child inherits this.
        def finish_at_exit
          @finish_at_exit ||= at_exit { current&.finish($!) } # rubocop:disable Style/SpecialGlobalVars
        end
      end

      attr_reader :folder

      def initialize(folder, options)
        @options = Check.fill(options, OPTIONS)
        @requested_folder = folder && File.path(folder)
        @script = Text.utf8(File.basename($PROGRAM_NAME))
      end

      def whole_script? = @whole_script == true

      def during
        Thread.handle_interrupt(Object => :never) { start }
        yield
      rescue SignalException => e
        raise
      ensure
        finish(e)
      end

      # Records until the process exits.
      def to_the_end
        @whole_script = true
        start
      end

      def finish(cause = nil)
        return unless Session.current.equal?(self)

        begin
          Native.await_commands(cause.is_a?(SignalException) ? 0 : DRAIN_TIMEOUT)
        ensure
          stop
        end
      end

      def continue_in_child
        Native.continue_in_child("#{@stem}.fork-#{Process.pid}-#{Random.urandom(3).unpack1("H*")}")
        @is_child = true
      rescue Error => e
        Session.current = nil
        warn "clverbs: a forked child is not recorded: #{e.message}"
      end

      private

      def start
        raise Error, "a recording is running already, in #{Session.current.folder}" if Session.current

        settings = measures.merge(origin)
        @folder, @stem = Destination.new(**settings.slice(:rank, :ranks, :job)).choose(@requested_folder, @script)
        Native.start(settings.merge(stem: @stem))
        Session.current = self
        Process.singleton_class.prepend(Forks)
        Session.finish_at_exit
        @visit = Native.enter(@script)
      end

      # A recording that cannot be finished must not cost the script its result.
      def stop
        Session.current = nil
        Native.leave(@visit)
        notes = Native.stop
        return if @is_child

        notes.each { |note| warn "clverbs: #{note}" }
        warn "clverbs: recorded in #{folder}" if @requested_folder.nil? && origin[:rank].zero?
      rescue Error => e
        warn "clverbs: the recording is partial: #{e.message}"
      end

      def measures
        { trace: @options[:trace], methods: @options[:ruby], counters: Array(@options[:counters]).map(&:to_s).uniq,
          filter: @options[:filter] ? Filter.read(@options[:filter]) : [], throttle: }
      end

      def throttle
        visits = @options[:throttle] or return
        return [visits, THROTTLE_NANOSECONDS] if visits.is_a?(Integer) && visits.positive?

        raise ArgumentError, "throttle is a number of visits or false, not #{visits.inspect}"
      end

      def origin
        rank = Rank.from
        { host: Identity.host,
          command: [$PROGRAM_NAME, *ARGV].map { |word| Text.utf8(word.to_s) }.join(" "),
          rank: rank&.rank || 0, ranks: rank&.size || 1, job: rank&.job&.then { Text.utf8(_1) } }
      end
    end
  end
end
