# frozen_string_literal: true

module OpenCL
  # The device's time for each kernel and transfer of a block, as OpenCL.measure found it.
  class Measurement
    # Each round's commands are waited for, which takes about as long as a short kernel.
    MOST_ROUNDS = 1000
    FEWEST_ROUNDS = 5
    SECONDS = 0.2
    NATIVE = Clverbs.const_get(:Native)
    private_constant :MOST_ROUNDS, :FEWEST_ROUNDS, :SECONDS, :NATIVE

    # One name's commands: how many a round has, and their seconds in the `median`, `fastest` and `slowest` round.
    Row = ::Struct.new(:name, :launches, :median, :fastest, :slowest)

    include Enumerable

    # How many rounds were timed.
    attr_reader :rounds

    # The median of a round's seconds on the device, over all its commands.
    attr_reader :time

    def initialize(warm_up, repeat, &work) # :nodoc:
      @work = work
      Check.within(0.., warm_up, "warm_up").times { round }
      laps = repeat ? Array.new(Check.within(1.., repeat, "repeat")) { round } : enough_rounds
      raise ArgumentError, "the block enqueued no command: return an array, or evaluate it" if laps.all?(&:empty?)

      @work = nil
      @rounds = laps.size
      @time = median(laps.map { |own| own.values.flatten.sum })
      @rows = laps.flat_map(&:keys).uniq.map { |name| row(name, laps) }.sort_by { -_1.median }
    end

    # Yields a Row for each name, the slowest first.
    def each(&) = @rows.each(&)

    # The Row of that name.
    def [](name) = @rows[Check.known("kernel", name.to_sym, @rows.map { _1.name.to_sym })]

    # The median seconds, by name.
    def to_h = @rows.to_h { |row| [row.name, row.median] }

    # A table, in microseconds.
    def to_s
      cells = @rows.map { |row| [row.launches, *row.to_a.last(3).map { microseconds(_1) }, row.name] }
      Clverbs::Columns.lines([["Launches", "Median µs", "Fastest", "Slowest", "Kernel"], *cells], right: 0..).join("\n")
    end

    def inspect = "#<#{self.class} #{@rows.map { "#{_1.name} #{microseconds(_1.median)} µs" }.join(", ")}>"

    private

    def enough_rounds
      deadline = Clverbs::Clock.now + SECONDS
      laps = []
      laps << round while laps.size < FEWEST_ROUNDS || (laps.size < MOST_ROUNDS && Clverbs::Clock.now < deadline)
      laps
    end

    # The seconds of each command, by its name without the lines that a recording adds.
    def round
      laps = NATIVE.time_commands { OpenCL.evaluate(*[@work.call].flatten.grep(NDArray)) }
      untimed, = laps.find { |_, nanoseconds| nanoseconds.nil? }
      raise Error, "#{untimed} cannot be timed: its queue is shared with other code, or held up" if untimed

      laps.group_by { |name, _| name[/\S*/] }.transform_values { |own| own.map { |_, nanoseconds| nanoseconds / 1e9 } }
    end

    def row(name, laps)
      own = laps.map { |round| round.fetch(name, []) }
      Row.new(name, median(own.map(&:size)), median(own.map(&:sum)), *own.map(&:sum).minmax)
    end

    def median(numbers) = numbers.sort[numbers.size / 2]
    def microseconds(seconds) = format("%.1f", seconds * 1e6)
  end
end
