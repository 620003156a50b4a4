# frozen_string_literal: true

require_relative "stack"

module Clverbs
  module Trace
    # What a recording knows of the script's own code, over all its processes. Times are nanoseconds.
    class Samples
      STATES = %i[running gc blocked device_wait gvl_wait].freeze

      # A stack that a thread was seen in, with the time in each of the STATES.
      Sample = Struct.new(:thread, :stack, :times)

      # The kernels, transfers or builds of one region that a stack caused.
      Charge = Struct.new(:thread, :stack, :region, :visits, :time, :bytes) do
        def build? = region[:role] == "opencl_call"
      end

      attr_reader :seen, :charges

      # With a `thread`, only those of that name count.
      def initialize(recording, thread)
        @seen = []
        @charges = []
        @threads = []
        recording.processes.each { |process| add(process, recording.regions) }
        [@seen, @charges, @threads].each { |list| list.select! { _1[:thread] == thread } } if thread
      end

      # A row for each name, the one that ran longest first.
      def threads
        samples = seen.group_by(&:thread)
        rows = @threads.group_by { _1[:thread] }.map do |name, alike|
          { name:, count: alike.sum { _1[:count] }, **Samples.seconds(samples.fetch(name, [])), behind: behind(alike) }
        end
        rows.select { |row| row[:count].positive? || samples.key?(row[:name]) }.sort_by { [-_1[:running], _1[:name]] }
      end

      # A row for each kernel, transfer or build and each call path that caused it, the most time first.
      def causes
        rows = charges.group_by { |charge| [charge.region.slice(:name, :role), path_of(charge.stack)] }
                      .map { |(region, path), alike| { **region, **totals(alike), path: } }
        rows.sort_by { |row| [-row[:time], row[:name]] }
      end

      # The sum of each state.
      def self.seconds(samples) = STATES.to_h { |state| [state, samples.sum { _1.times.fetch(state, 0) } / 1e9] }

      private

      def add(process, regions)
        stacks = process[:stacks].each_with_object({}).with_index do |(fields, known), number|
          known[number] = Stack.new(process[:frames][fields[:frame]], known[fields[:parent]])
        end
        names = process[:threads].map { _1[:name] }
        process[:threads].each { |thread| add_thread(thread, stacks, names) }
        process[:charges].each do |own|
          @charges << Charge.new(names[own[:thread]], stacks[own[:stack]], regions[own[:region]],
                                 *own.values_at(:count, :time, :bytes))
        end
      end

      def add_thread(thread, stacks, names)
        @threads << { thread: thread[:name], count: thread[:count],
                      behind: thread[:behind].map { |holder, time| [names[holder], time] } }
        @seen.concat(thread[:samples].map { Sample.new(thread[:name], stacks[_1[:stack]], _1.slice(*STATES)) })
      end

      def behind(threads)
        waits = threads.flat_map { _1[:behind] }.group_by(&:first)
        waits.map { |name, own| { name:, time: own.sum(&:last) / 1e9 } }.sort_by { -_1[:time] }
      end

      # The frames of a line's C methods and blocks are as one.
      def path_of(stack)
        outside = stack&.frames.to_a.reject { |frame| frame[:owner] == "clverbs" }
        outside.chunk { _1.values_at(:file, :line) }.map { |_, alike| alike.first.slice(:label, :file, :line, :owner) }
      end

      def totals(charges)
        place = charges.first.stack&.place || {}
        { visits: charges.sum(&:visits), time: charges.sum(&:time) / 1e9, bytes: charges.sum(&:bytes),
          file: place[:file], line: place[:line] }
      end
    end
    private_constant :Samples
  end
end
