# frozen_string_literal: true

require "rbconfig"
require_relative "../text"
require_relative "destination"
require_relative "filter"
require_relative "threads"

module Clverbs
  module Trace
    # This process's recording, from its start to its end, and on into forked children.
    class Session # :nodoc: all
      OPTIONS = { trace: false, ruby: false, filter: nil, counters: [], throttle: 100_000, sample: true }.freeze
      THROTTLE_NANOSECONDS = 10_000
      # Seconds to wait for a device's last commands, unless the script is being interrupted.
      DRAIN_TIMEOUT = 60
      MAIN_RACTOR = Ractor.main
      private_constant :OPTIONS, :THROTTLE_NANOSECONDS, :DRAIN_TIMEOUT, :MAIN_RACTOR

      # Gives a forked child files of its own.
      module Forks
        def _fork = super.tap { |pid| Session.current&.continue_in_child if pid.zero? }

        # It forks without `_fork`, and the parent exits at once.
        def daemon(...) = Session.around_replacement { super }
      end

      # Ends the recording before the process becomes another program, as `bundle exec` does.
      module Execs
        def exec(...) = Session.around_replacement { super }
        private :exec
      end

      # The same for Process.exec and Kernel.exec.
      module PublicExecs
        include Execs
        public :exec
      end

      class << self
        attr_writer :current

        # Another Ractor may not read it, and is not recorded.
        def current = (@current if Ractor.current == MAIN_RACTOR)

        # What Clverbs.record does. Under `clverbs record`, the block is only a region of that recording.
        def record(folder, options, &)
          raise ArgumentError, "record needs a block" unless block_given?
          return new(folder, options).during(&) unless current&.whole_script?

          warn "clverbs: Clverbs.record is part of the recording in #{current.folder}"
          Clverbs.region("Clverbs.record", &)
        end

        # For a call that may be the process's last. If it does return, what follows has files of its own.
        def around_replacement
          session = current
          session&.finish
          yield
        ensure
          session&.resume
        end

        # However the process ends, short of a crash. A forked child inherits this.
        def finish_at_exit
          @finish_at_exit ||= at_exit { current&.finish($!) } # rubocop:disable Style/SpecialGlobalVars
        end

        def describe(error)
          place = error.backtrace&.first&.then { " at #{Text.utf8(_1)}" }
          "#{error.class}#{place}: #{Text.utf8(error.message.to_s)[/.{0,200}/]}"
        rescue StandardError, ScriptError
          "#{error.class}#{place}"
        end
      end

      attr_reader :folder, :threads

      def initialize(folder, options)
        @options = Check.fill(options, OPTIONS)
        @requested_folder = folder && File.path(folder)
        @script = Text.utf8(File.basename($PROGRAM_NAME))
      end

      def whole_script? = @whole_script == true

      def during
        Thread.handle_interrupt(Object => :never) { start }
        yield
      rescue Exception => e # rubocop:disable Lint/RescueException -- it is only noted
        raise
      ensure
        finish(e)
      end

      # Chooses the folder that all the Rubies of a command are to record in, and refuses what each would refuse.
      def reserve(command)
        measures
        Destination.new(**origin.slice(:rank, :ranks, :job)).choose(@requested_folder, command).first
      end

      # Records until the process exits. `among_others` is for one of a command's Rubies.
      def to_the_end(among_others: false)
        @whole_script = true
        @is_child = among_others
        start
      end

      def finish(cause = nil)
        return unless Session.current.equal?(self)

        begin
          note_failure(cause) if cause
          Native.await_commands(cause.is_a?(SignalException) ? 0 : DRAIN_TIMEOUT)
        ensure
          stop
        end
      end

      def continue_in_child
        @threads.abandon
        Native.continue_in_child("#{@stem}.fork-#{unique_name}")
        @is_child = true
        follow_threads
      rescue Error => e
        Session.current = nil
        warn "clverbs: a forked child is not recorded: #{e.message}"
      end

      def resume
        @requested_folder = File.dirname(@stem)
        @is_child = true
        Thread.handle_interrupt(Object => :never) { start }
      rescue Error => e
        warn "clverbs: the rest of the script is not recorded: #{e.message}"
      end

      private

      def start
        raise Error, "a recording is running already, in #{Session.current.folder}" if Session.current

        settings = measures.merge(origin)
        @folder, @stem = destination(settings)
        Native.start(settings.merge(sources, stem: @stem))
        Session.current = self
        follow_threads
        follow_process
        @visit = Native.enter(@script)
      end

      def destination(settings)
        return [@requested_folder, "#{@requested_folder}/rank-#{settings[:rank]}.pid-#{unique_name}"] if @is_child

        Destination.new(**settings.slice(:rank, :ranks, :job)).choose(@requested_folder, @script)
      end

      # A process's number may be used again within a run.
      def unique_name = "#{Process.pid}-#{Random.urandom(3).unpack1("H*")}"

      def follow_threads = (@threads = Threads.new).start

      def follow_process
        Process.singleton_class.prepend(Forks, PublicExecs)
        Kernel.singleton_class.prepend(PublicExecs)
        Kernel.prepend(Execs)
        Session.finish_at_exit
      end

      def note_failure(cause)
        return Native.failure("The script raised #{Session.describe(cause)}") unless cause.is_a?(SystemExit)

        Native.failure("The script exited with status #{cause.status}.") unless cause.success?
      end

      # A recording that cannot be finished must not cost the script its result.
      def stop
        Session.current = nil
        Native.leave(@visit)
        @threads.stop
        notes = Native.stop
        return if @is_child

        notes.each { |note| warn "clverbs: #{note}" }
        warn "clverbs: recorded in #{folder}" if @requested_folder.nil? && origin[:rank].zero?
      rescue Error => e
        warn "clverbs: the recording is partial: #{e.message}"
      end

      def measures
        { trace: @options[:trace], methods: @options[:ruby], counters: Array(@options[:counters]).map(&:to_s).uniq,
          filter: @options[:filter] ? Filter.read(@options[:filter]) : [], throttle:, sample: @options[:sample] }
      end

      # Which files are not the user's, by parts of their paths. Asking RubyGems would load another gem.
      def sources
        version = RbConfig::CONFIG["ruby_version"]
        folders = [*RbConfig::CONFIG.values_at("rubylibprefix", "rubyarchdir", "vendordir", "sitedir", "bindir"),
                   *ENV.values_at("GEM_HOME", "GEM_PATH").join(":").split(":"),
                   "/ruby/#{version}", "/gems/#{version}", "/rubygems-integration"].compact.reject(&:empty?)
        { own_files: OWN_FILES.take(2), libraries: ["<internal:", *folders.map { "#{Text.utf8(_1)}/" }],
          folder: File.absolute_path(".") }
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
