# frozen_string_literal: true

require_relative "columns"

module Clverbs
  module CLI
    module Perftest
      # `--output`: one number for each result, and nothing else.
      class FigureReport
        COLUMNS = { bandwidth: :BW_average, message_rate: :MsgRate, latency: :t_avg }.freeze

        def initialize(run, out, figure)
          @out = out
          @columns = Columns.for(run)
          @column = COLUMNS.fetch(figure)
        end

        def listening = nil
        def connected(_setup) = nil
        def measured(result) = @out.puts(format("%f", @columns.figures(result).fetch(@column)))
        def finished(_outcome) = nil
      end
    end
  end
end
