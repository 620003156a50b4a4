# frozen_string_literal: true

class RandomProgram
  # The calls that a program makes, written down as Ruby that makes them again.
  class Script
    # Stands for a variable of the script. A call on it is written down, and then made on the variable's value.
    class Handle < BasicObject
      attr_reader :value

      def initialize(script, name, value)
        @script = script
        @name = name
        @value = value
      end

      def inspect = @name
      def method_missing(...) = @script.call(self, ...)

      # Ruby's own probes, such as for `to_ary`, are no part of the program.
      def respond_to_missing?(*) = false
    end

    # Each line is also printed to `echo` before it runs, which a crash cannot lose.
    def initialize(echo: nil)
      @echo = echo
      @lines = []
      @count = 0
      write 'require "clverbs"'
      write 'require "support/random_program"'
    end

    def to_s = @lines.join("\n")

    def comment(text) = write("# #{text}")

    # A constant, or whatever else `source` always gives.
    def literal(source, value) = Handle.new(self, source, value)

    def call(receiver, method, *arguments, **options)
      name = "v#{@count += 1}"
      source = source_of(receiver.inspect, method, arguments.map(&:inspect), options)
      write(method == :[]= ? source : "#{name} = #{source}")
      values = arguments.map { unwrap(_1) }
      Handle.new(self, name, unwrap(receiver).public_send(method, *values, **options.transform_values { unwrap(_1) }))
    end

    private

    def write(line)
      @echo&.puts(line)
      @lines << line
    end

    def unwrap(object) = (object in Handle) ? object.value : object

    def source_of(receiver, method, arguments, options)
      arguments += options.map { |key, value| "#{key}: #{value.inspect}" }
      case method
      when :[] then "#{receiver}[#{arguments.join(", ")}]"
      when :[]= then "#{receiver}[#{arguments[...-1].join(", ")}] = #{arguments.last}"
      when /\A\W/ then "#{receiver} #{method} #{arguments.first}"
      else "#{receiver}.#{method}#{"(#{arguments.join(", ")})" if arguments.any?}"
      end
    end
  end
end
