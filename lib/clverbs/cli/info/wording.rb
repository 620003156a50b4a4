# frozen_string_literal: true

module Clverbs
  module CLI
    module Info
      # Turns the specification's names and numbers into words for people.
      module Wording
        VENDORS = { "khr" => "KHR", "ext" => "EXT", "nv" => "NV", "amd" => "AMD", "intel" => "Intel", "arm" => "ARM",
                    "qcom" => "QCOM", "altera" => "Altera" }.freeze
        ACRONYMS = %w[avc c cpu dp4a dpas eu fd fma fp gfxip gpu icd id il ip l1 l2 l3 l4 luid me numa p2p pci simd spir
                      svm yuv].to_h { |word| [word, word.upcase] }.freeze
        WORDS = {
          "mem" => "memory", "num" => "number of", "args" => "arguments", "opencl" => "OpenCL", "cxx" => "C++",
          "pcie" => "PCIe", "eus" => "EUs", "ils" => "ILs", "image2d" => "2D image", "image3d" => "3D image",
          "denorm" => "denormals", "inf" => "infinity", "nan" => "and NaN", **ACRONYMS
        }.freeze
        SIZES = %w[KiB MiB GiB TiB PiB EiB].freeze

        class << self
          # "warp_size_nv" is "Warp size (NV)".
          def label(name)
            vendor = VENDORS[name[/[^_]+\z/]]
            "#{phrase(name).sub(/\A./, &:upcase)}#{" (#{vendor})" if vendor}"
          end

          # "ROUND_TO_INF" is "round to infinity". A vendor's suffix is dropped.
          def phrase(name)
            words = name.downcase.split("_")
            words.pop if VENDORS.key?(words.last)
            words.map { |word| WORDS.fetch(word, word) }.join(" ")
          end

          def memory(bytes)
            power = (bytes.bit_length - 1) / 10
            return "#{bytes} bytes" unless power.positive?

            format("%<bytes>d (%<scaled>.4g %<unit>s)", bytes:, scaled: bytes.fdiv(1024**power), unit: SIZES[power - 1])
          end

          # The bits that are set, such as "0-3, 8".
          def ranges(bits)
            runs = (0...bits.bit_length).select { |bit| bits[bit] == 1 }.slice_when { |a, b| b != a + 1 }
            runs.map { |run| run.minmax.uniq.join("-") }.join(", ")
          end
        end
      end
    end
  end
end
