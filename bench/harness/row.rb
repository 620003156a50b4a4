# frozen_string_literal: true

require_relative "result"

module Bench
  # How a worker's reply, for a given amount of work, becomes a figure.
  UNITS = {
    "µs" => ->(seconds, count) { seconds / count * 1e6 },
    "ns" => ->(seconds, count) { seconds / count * 1e9 },
    "%" => ->(fraction, _count) { fraction * 100 },
    "×" => ->(ratio, _count) { ratio },
    "MB" => ->(bytes, _count) { bytes / 1e6 },
    "ms" => ->(seconds, count) { seconds / count * 1e3 },
    "GB/s" => ->(seconds, bytes) { bytes / seconds / 1e9 },
    "MiB/s" => ->(seconds, bytes) { bytes / seconds / (1 << 20) },
    "thousands/s" => ->(seconds, count) { count / seconds / 1e3 },
    "GFLOP/s" => ->(seconds, operations) { operations / seconds / 1e9 },
    "MiB" => ->(bytes, _count) { bytes / (1 << 20) }
  }.freeze

  # A line of the table. Each of its implementations' workers answers a request called `name`.
  #
  # If it is `sized`, the amount is the size of one operation, and a reply is the time of one. In OpenCL its targets
  # are for a GPU, unless they come from `on_cpu`, which holds the settings that differ on a CPU device. With
  # `has_checksum`, the workers also answer `NAME_checksum`, and must agree; and then `NAME_first_step`, with the
  # time of the step that gave the checksum.
  Row = Struct.new(:name, :title, :implementations, :unit, :amount, :sized, :rounds, :warm_up, :targets, :on_cpu,
                   :has_checksum, keyword_init: true) do
    def initialize(amount: 1, rounds: 11, warm_up: 1, targets: [], on_cpu: {}, **) = super

    def with(**settings) = Row.new(**to_h, **settings)

    def shortened = with(amount: has_checksum ? amount : [amount / 128, 1].max, rounds: 1)

    def measure(workers)
      present = workers.reject { |_name, worker| worker.absent? }
      descriptions = workers.transform_values(&:description)
      first_step = Result.new(self, first_step_samples(present), descriptions) if has_checksum
      warm_up.times { present.each_value { |worker| sample(worker) } }
      Result.new(self, interleaved_samples(present), descriptions, first_step)
    end

    private

    def first_step_samples(workers)
      compare_checksums(workers)
      workers.transform_values { |worker| [sample(worker, "#{name}_first_step")] }
    end

    # Floats are summed in different orders.
    def compare_checksums(workers)
      sums = workers.transform_values { |worker| worker.sample("#{name}_checksum", amount) }
      ours = sums.fetch(:clverbs)
      return if sums.values.all? { |sum| (sum / ours).between?(0.9999, 1.0001) }

      raise Worker::Failure, "#{name} has different results: #{sums}"
    end

    # Taking turns makes drift in clocks and load hit all alike, and rotating keeps any one from always going first.
    def interleaved_samples(workers)
      samples = workers.transform_values { [] }
      rounds.times do |round|
        workers.to_a.rotate(round).each { |implementation, worker| samples[implementation] << sample(worker) }
      end
      samples.select { |_implementation, values| values.all? }
    end

    def sample(worker, request = name)
      worker.sample(request, amount)&.then { |reply| UNITS.fetch(unit).call(reply, sized ? 1 : amount) }
    end
  end
end
