# frozen_string_literal: true

require "rbconfig"

module Clverbs
  # A process that may hang or crash, and how it ended.
  class Child # :nodoc: all
    # The start of a command line for a Ruby that finds this copy of the gem.
    RUBY = [RbConfig.ruby, "-I", File.expand_path("..", __dir__)].freeze

    # Seconds to wait for a killed process. One that is stuck inside a driver may never go.
    EXIT_TIMEOUT = 2
    private_constant :EXIT_TIMEOUT

    # Runs a command, without a shell, for at most `seconds`. The `redirections` are those of Process.spawn. However
    # this returns, the process and all that it started have been killed.
    def self.run(program, *arguments, seconds:, env: {}, **redirections)
      waiter = nil
      Thread.handle_interrupt(Object => :never) do
        pid = Process.spawn(env, [program, program], *arguments, in: File::NULL, pgroup: true, **redirections)
        waiter = Process.detach(pid)
      end
      new(waiter.join(seconds)&.value, seconds)
    ensure
      stop(waiter) if waiter
    end

    def self.stop(waiter)
      Process.kill(:KILL, -waiter.pid)
      waiter.join(EXIT_TIMEOUT)
    rescue Errno::ESRCH
      nil
    end
    private_class_method :new, :stop

    # A Process::Status, or nil if the time ran out.
    attr_reader :status

    def initialize(status, seconds)
      @status = status
      @seconds = seconds
    end

    # Whether its time ran out.
    def hung? = status.nil?

    # Whether a signal ended it.
    def crashed? = !hung? && status.signaled?

    # Whether it exited with 0.
    def success? = !hung? && status.success? == true

    # How it ended, to follow its name in a sentence.
    def to_s
      return "did not finish within #{@seconds} s" if hung?

      crashed? ? "crashed with SIG#{Signal.signame(status.termsig)}" : "exited with status #{status.exitstatus}"
    end
  end
end
