# frozen_string_literal: true

require "json"
require_relative "banner"
require_relative "columns"

module Clverbs
  module CLI
    module Perftest
      # `--out_json`. `results` is the last result, as perftest's readers expect, and `all_results` has every size. The
      # file is written after each, so a test that is interrupted leaves what it had measured.
      class JSONFile
        # Checked now, so that no peer is kept waiting for a test whose results would be lost.
        def initialize(run, path)
          writable = !File.directory?(path) && File.writable?(File.exist?(path) ? path : File.dirname(path))
          raise Failure, "cannot write the JSON file #{path}" unless writable

          @run = run
          @path = path
          @columns = Columns.for(run)
          @by_size = {}
        end

        def listening = nil
        def finished(_outcome) = nil

        def connected(setup)
          @test_info = Banner.new(@run, setup).to_h
          write
        end

        def measured(result)
          @by_size[result.bytes] = @columns.figures(result).transform_values { |figure| figure.round(6) }
          write
        end

        private

        def write
          all_results = @by_size.values
          document = { test_info: @test_info, results: all_results.last || {}, all_results: }
          File.write(@path, "#{JSON.pretty_generate(document)}\n")
        end
      end
    end
  end
end
