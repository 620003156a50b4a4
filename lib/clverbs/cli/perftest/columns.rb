# frozen_string_literal: true

module Clverbs
  module CLI
    module Perftest
      # A result in perftest's units: as a row of its table, and under the names that its JSON has. The spacing is
      # perftest's to the tab, because scripts cut these lines by position too.
      module Columns
        def self.for(run)
          settings = run.settings
          return Latency.new if run.latency? && !settings.duration

          columns = run.latency? ? TimedLatency.new : Bandwidth.new(settings.report_gbits)
          settings.cpu_util && settings.duration ? WithCpuUtil.new(columns) : columns
        end

        # perftest's MB is 2^20 bytes, and its Gb 10^9 bits.
        class Bandwidth
          ROW = " %-7d    %-10d       %-7.2f            %-7.2f\t\t   %-7.6f"
          FINE_ROW = " %-7d    %d           %-7.6f            %-7.6f            %-7.6f"

          def initialize(gbits)
            @gbits = gbits
          end

          def heading
            unit = @gbits ? "Gb/sec" : "MB/sec"
            " #bytes     #iterations    BW peak[#{unit}]    BW average[#{unit}]   MsgRate[Mpps]"
          end

          def figures(result)
            { MsgSize: result.bytes, n_iterations: result.iterations, BW_peak: scale(result.peak || 0),
              BW_average: scale(result.average), MsgRate: result.message_rate / 1e6 }
          end

          def row(result) = format(@gbits && scale(result.average) < 0.1 ? FINE_ROW : ROW, *figures(result).values)

          private

          def scale(bytes_per_second)
            bytes_per_second / (@gbits ? RDMA::Perftest::Bandwidth::GBIT : RDMA::Perftest::Bandwidth::MIB)
          end
        end

        # Of a count of iterations.
        class Latency
          ROW = " %-7d %d          %-7.2f        %-7.2f      %-7.2f  \t       %-7.2f     \t%-7.2f\t\t%-7.2f \t\t%-7.2f"

          def heading
            " #bytes #iterations    t_min[usec]    t_max[usec]  t_typical[usec]    t_avg[usec]    t_stdev[usec]   " \
              "99% percentile[usec]   99.9% percentile[usec] "
          end

          def figures(result)
            { MsgSize: result.bytes, n_iterations: result.iterations, t_min: result.min, t_max: result.max,
              t_typical: result.typical, t_avg: result.average, t_stdev: result.stdev,
              percentile_99: result.percentile(99), "percentile_99.9": result.percentile(99.9) } # rubocop:disable Naming/VariableNumber
          end

          def row(result) = format(ROW, *figures(result).values)
        end

        # Of a duration.
        class TimedLatency
          ROW = " %-7d       %d            %-7.2f        %-7.2f"

          def heading = " #bytes        #iterations       t_avg[usec]    tps average"

          def figures(result)
            { MsgSize: result.bytes, n_iterations: result.iterations, t_avg: result.average,
              tps_average: result.per_second }
          end

          def row(result) = format(ROW, *figures(result).values)
        end

        # One more column. As in perftest, it is 0 at a server that has only offered its memory.
        class WithCpuUtil
          def initialize(columns)
            @columns = columns
          end

          def heading = "#{@columns.heading}    CPU_Util[%]"
          def figures(result) = { **@columns.figures(result), CPU_util: result.cpu_util || 0.0 }
          def row(result) = @columns.row(result) + format("\t    %-3.2f", result.cpu_util || 0.0)
        end
      end
    end
  end
end
