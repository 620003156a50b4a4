# frozen_string_literal: true

require "clverbs"
require "tmpdir"
require_relative "serving"

module Bench
  # The measurement suite. See harness/worker.rb for the protocol.
  class TraceWorker
    include Serving

    SPIN = <<~CL
      kernel void spin(global uint *state, int rounds) {
        uint x = state[0];
        for (int i = 0; i < rounds; i++) x = (x ^ x >> 7) * 1664525u + 1013904223u;
        state[0] = x;
      }
    CL
    # Prints the process's peak memory in kB. A format whose library is absent is said so, and left out.
    RECORD_AND_EXPORT = <<~'RUBY'
      folder, visits = ARGV[0], Integer(ARGV[1])
      Clverbs.record("#{folder}/run", trace: true, throttle: false) { visits.times { Clverbs.region("step") { nil } } }
      abort "visits are missing" unless Clverbs::Trace::Report.new("#{folder}/run").flat.any? { _1[:visits] == visits }
      Clverbs::Trace::FORMATS.each do |format|
        Clverbs::Trace.export("#{folder}/run", "#{folder}/#{format}", format:)
      rescue Clverbs::Trace::Error => e
        e.message.include?("cannot be loaded") ? warn("#{format} is left out: its library is absent") : raise
      end
      print File.read("/proc/self/status")[/^VmHWM:\s*(\d+)/, 1]
    RUBY

    def serve = answer_requests(Clverbs::VERSION, OpenCL.device.name)

    def idle_region(count) = regions(count) - blocks(count)
    def profiled_region(count) = recording("step", count) { regions(count) } - blocks(count)
    def traced_region(count) = recording("step", count, trace: true) { regions(count) } - blocks(count)
    def traced_kernels(count) = slowdown(count) { launch }
    def traced_waits(count) = slowdown(count) { launch.wait }

    # The host's speed drifts by more than the target, so a short recorded run stands between two plain ones.
    def sampled_ruby(depth, rounds = 150)
      run = -> { GC.start || nested(depth) { seconds { Clverbs.region("words") { count_words(rounds) } } } }
      before = run.call
      (2 * recording("words", 1, &run) / (before + run.call)) - 1
    end

    # Such samples are dear and so come seldom, which takes a longer run to show.
    def sampled_threads(depth)
      gate = Queue.new
      threads = Array.new(50) { Thread.new { nested(depth) { gate.pop } } }
      sampled_ruby(depth, 1000).tap { gate.close && threads.each(&:join) }
    end

    def trace_memory(events)
      Dir.mktmpdir do |folder|
        command = [*Clverbs::Child::RUBY, "-rclverbs", "-e", RECORD_AND_EXPORT, folder, (events / 2).to_s]
        Integer(IO.popen(command, &:read)) * 1024
      end
    end

    private

    def nested(depth, &) = depth.zero? ? yield : nested(depth - 1, &)
    def count_words(rounds) = rounds.times { Array.new(2000) { |number| (number * 7919 % 1009).to_s(36) }.sort.tally }
    def plainly(_name) = yield
    def blocks(count) = seconds { count.times { plainly("step") { nil } } }
    def regions(count) = seconds { count.times { Clverbs.region("step") { nil } } }

    def slowdown(count, &)
      run = -> { seconds { count.times(&).then { OpenCL.queue.finish } } }
      rounds
      (recording("spin", count, trace: true, &run) / run.call) - 1
    end

    def launch(rounds = self.rounds)
      @program ||= OpenCL.build(SPIN)
      @program.spin(OpenCL.queue, 1, @state ||= OpenCL.buffer([1], type: :uint), rounds)
    end

    # As many as take 1 ms.
    def rounds
      @rounds ||= (2_000_000 * 1e-3 / Array.new(5) { seconds { launch(2_000_000).wait } }.min).round
    end

    # Gives the block's value, once the recording is seen to have all the visits.
    def recording(name, visits, **options, &)
      Dir.mktmpdir do |folder|
        value = Clverbs.record(folder, throttle: false, **options, &)
        report = Clverbs::Trace::Report.new(folder)
        row = (report.flat + report.kernels).find { |region| region[:name] == name }
        abort "#{name} lacks visits" unless row.fetch(:visits) == visits
        value
      end
    end
  end
end

Bench::TraceWorker.new.serve
