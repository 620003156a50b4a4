# frozen_string_literal: true

module Bench
  # An implementation's long-lived process. Whatever its language, it speaks in lines of tab-separated fields:
  #
  #   arguments  the machine's worker_arguments
  #   greeting   ready VERSION DEVICE_NAME, or absent REASON; a library that does not use OpenCL names no device
  #   request    ROW AMOUNT, where the amount counts launches, posts or bytes, or is the size of an array
  #   reply      one number: the seconds that the work took, or the bytes that it cost; or absent, if it lacks what that
  #              row needs
  #
  # A worker checks its results by value, off the clock. If one is wrong, it says so on stderr and exits.
  class Worker
    class Absent < StandardError; end
    class Failure < StandardError; end

    attr_reader :description

    # The command may begin with a Hash of environment variables.
    def initialize(title, command, machine, environment)
      @title = title
      own_environment, *words = command.first.is_a?(Hash) ? command : [{}, *command]
      @pipe = IO.popen(environment.merge(own_environment), [*words, *machine.worker_arguments], "r+")
      @description = await_greeting(machine.name)
    rescue Absent, Failure
      close
      raise
    end

    def absent? = false

    def sample(row, amount)
      @pipe.puts("#{row}\t#{amount}")
      reply = receive("during #{row}").chomp
      Float(reply) unless reply == "absent"
    end

    def close = @pipe.close

    private

    def await_greeting(expected_device)
      state, description, device = receive("while starting").split("\t").map(&:strip)
      raise Absent, description if state == "absent"
      return description if [nil, expected_device].include?(device)

      raise Failure, "#{@title} chose #{device.inspect}, not #{expected_device.inspect}"
    end

    def receive(moment)
      @pipe.gets or raise Failure, "the #{@title} worker stopped #{moment}"
    end
  end
end
