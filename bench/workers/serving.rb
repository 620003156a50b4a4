# frozen_string_literal: true

require_relative "../../lib/clverbs/clock"

module Bench
  # The worker's end of the protocol in harness/worker.rb. A request calls the public method of the same name.
  module Serving
    MEAN_OVER = 0.04

    private

    def answer_requests(version, device_name)
      $stdout.sync = true
      puts "ready\t#{version} on Ruby #{RUBY_VERSION}\t#{device_name}"
      $stdin.each_line do |request|
        name, amount = request.split
        puts public_send(name, Integer(amount))
      end
    end

    # Of as many runs of the block as fill a sample.
    def mean_seconds
      start = Clverbs::Clock.now
      1.step do |count|
        yield
        elapsed = Clverbs::Clock.now - start
        return elapsed / count if elapsed >= MEAN_OVER
      end
    end

    def seconds
      start = Clverbs::Clock.now
      yield
      Clverbs::Clock.now - start
    end
  end
end
