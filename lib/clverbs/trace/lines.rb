# frozen_string_literal: true

module Clverbs
  module Trace
    # What each line of the user's code cost. Time in a library counts for the line that called it.
    #
    # A wait for the device, or for another thread or process to finish something, is no cost: that work has a line too.
    class Lines
      AWAITING_WORK = /(?:\A|(?<!\AIO)[#.])(?:join|value|pop|shift|deq|wait|wait2|waitpid|waitpid2|waitall|system|`)\z/

      def initialize(samples)
        @seen, @charges = [samples.seen, samples.charges].map do |list|
          list.select { _1.stack&.place }.group_by { _1.stack.place.slice(:file, :line) }
        end
      end

      # The costliest first.
      def to_a
        rows = (@seen.keys | @charges.keys).map { |key| row(key, @seen.fetch(key, []), @charges.fetch(key, [])) }
        whole = rows.sum { _1[:cost] }
        rows.each { |row| row[:share] = whole.zero? ? 0.0 : row[:cost] / whole }
        rows.sort_by { |row| [-row[:cost], row[:file], row[:line]] }
      end

      private

      def row(key, samples, charges)
        builds, commands = charges.partition(&:build?)
        parts = parts_of(samples, charges)
        { **key, text: (samples + charges).first.stack.place[:text], cost: parts.values.sum / 1e9,
                 mostly: parts.max_by(&:last)&.first, **Samples.seconds(samples), device: commands.sum(&:time) / 1e9,
                 bytes: commands.sum(&:bytes), builds: builds.sum(&:visits) }
      end

      # Its cost, by the method or the command that had it. A build's time is among that of the samples too.
      def parts_of(samples, charges)
        parts = Hash.new(0)
        building = charges.select(&:build?).sum(&:time)
        samples.each do |sample|
          known = [building, sample.times.fetch(:blocked, 0)].min
          building -= known
          parts[sample.stack.callee] += [cost_of(sample) - known, 0].max
        end
        charges.each { |charge| parts[charge.region[:name]] += charge.time }
        parts
      end

      def cost_of(sample)
        is_awaiting = [sample.stack.frame[:label], sample.stack.callee].any?(AWAITING_WORK)
        sample.times.except(:device_wait, (:blocked if is_awaiting)).values.sum
      end
    end
    private_constant :Lines
  end
end
