# frozen_string_literal: true

require "optparse"

module Clverbs
  module CLI
    module Perftest
      # Reads the values of flags, in perftest's syntax. Their ranges are RDMA::Perftest::Settings' business.
      module Values
        # As C's strtol reads it: decimal, hexadecimal after 0x, octal after 0.
        INTEGER = /[-+]?(?:0x\h+|0[0-7]*|[1-9]\d*)/i
        FACTORS = { "" => 1, "K" => 1 << 10, "M" => 1 << 20 }.freeze
        CONNECTIONS = { "RC" => :rc, "UC" => :uc, "UD" => :ud }.freeze
        ABSENT_CONNECTIONS = %w[XRC DC SRD RawEth].freeze
        ATOMICS = { "FETCH_AND_ADD" => :fetch_add, "CMP_AND_SWAP" => :compare_swap }.freeze
        FIGURES = %i[bandwidth message_rate latency].to_h { |figure| [figure.name, figure] }.freeze

        class << self
          def text(word) = word.empty? ? invalid(word, "it is empty") : word
          def integer(word) = word.match?(/\A#{INTEGER}\z/o) ? Integer(word) : invalid(word, "a whole number")
          def seconds(word) = Float(word, exception: false) || invalid(word, "a number of seconds")
          def atomic(word) = choice(word, ATOMICS)
          def figure(word) = choice(word, FIGURES)

          # For a flag that turns its setting off.
          def off(_given) = false

          def cpus(word)
            word.split(",", -1).flat_map do |part|
              first, last = part.match(/\A *(\d{1,4})(?:-(\d{1,4}))? *\z/)&.captures
              cpus = first ? [*first.to_i..(last || first).to_i] : []
              cpus.empty? ? invalid(word, "CPUs, such as 0-3,8") : cpus
            end
          end

          def bytes(word)
            match = word.match(/\A(#{INTEGER})([KM]?)\z/o) or invalid(word, "bytes, such as 512, 64K or 1M")
            Integer(match[1]) * FACTORS.fetch(match[2])
          end

          def connection(word)
            absent = ABSENT_CONNECTIONS.find { |name| name.casecmp?(word) }
            raise UsageError, "-c #{absent} is not supported: clverbs has RC, UC and UD" if absent

            choice(word, CONNECTIONS)
          end

          private

          def choice(word, known)
            known.find { |name, _| name.casecmp?(word) }&.last or invalid(word, "one of #{known.keys.join(", ")}")
          end

          def invalid(word, hint) = raise(OptionParser::InvalidArgument, "#{word} (#{hint})")
        end
      end
    end
  end
end
