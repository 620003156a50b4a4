# frozen_string_literal: true

require "clverbs"
require "tmpdir"
require_relative "serving"

module Bench
  # The suite of files in clverbs. See harness/worker.rb for the protocol.
  class FilesWorker
    include Serving

    def initialize(folder)
      @folder = folder
    end

    def serve = answer_requests(Clverbs::VERSION, OpenCL.device.name)

    def load_npy(bytes)
      expected = OpenCL::NDArray.arange(bytes / 4, type: :int)
      path = File.join(@folder, "#{bytes}.npy")
      save(expected, path) unless File.exist?(path)
      loaded = nil
      elapsed = seconds { loaded = OpenCL::NDArray.load(path).wait }
      abort "clverbs: wrong load_npy" unless loaded == expected
      # The pool lends this memory to the next round, which must not find its answer there.
      clear(loaded).release
      elapsed
    end

    private

    # The file is written out at once, and not beside a sample.
    def save(array, path)
      array.dup.save(path)
      File.open(path, &:fsync)
    end

    def clear(array)
      (@clear ||= OpenCL::ElementwiseKernel.new("int *x", "x[i] = 0")).call(array)
      array.wait
    end
  end
end

Dir.mktmpdir("clverbs-bench") { |folder| Bench::FilesWorker.new(folder).serve }
