# frozen_string_literal: true

require_relative "flags"
require_relative "wording"

module Clverbs
  module CLI
    module Info
      # An answer in each of the three outputs. For people it may be a list of lines.
      Value = Struct.new(:raw, :json, :human)

      # Makes the Value of a driver's answer, by the type in its row.
      module Values
        # The types that a method here spells: from their bytes, or from what Decoding makes of those.
        FROM_BYTES = %w[string words names partitions partitions_ext].freeze
        FROM_DECODED = %w[bool version name_versions uuid luid topology pci_bus_info addresses interops
                          queue_families].freeze

        class << self
          def of(field, bytes)
            type = field.row.type
            return __send__(type, bytes) if FROM_BYTES.include?(type)

            decoded = OpenCL::Decoding.decode(type, bytes)
            return __send__(type, decoded) if FROM_DECODED.include?(type)

            plain(field.style == "first" ? decoded.first || 0 : decoded, field)
          end

          def refusal(what, error)
            text = "<get #{what} : error #{error.code}>"
            Value.new(text, text, "<error #{error.code}: #{error.name}>")
          end

          private

          def plain(decoded, field)
            case decoded
            when Integer then number(decoded, field.style)
            when OpenCL::Bitfield then Flags.bits(decoded, field.name)
            when OpenCL::Enum then Flags.member(decoded)
            else list(decoded.map { |item| plain(item, field) }, decoded.all?(Integer) ? " " : " | ")
            end
          end

          def number(count, style)
            raw = style == "hex" ? hex(count) : count.to_s
            human = case style
                    when nil, "hex", "first" then raw
                    when "memory" then Wording.memory(count)
                    when "bits" then Wording.ranges(count)
                    else "#{count} #{style}"
                    end
            Value.new(raw, count, human)
          end

          def list(values, separator)
            Value.new(values.map(&:raw).join(separator), values.map(&:json), values.map(&:human).join(", "))
          end

          def hex(number) = format("%#x", number)
          def text(text, human = text) = Value.new(text, text, human)
          def string(bytes) = text(OpenCL::Decoding.string(bytes))
          def words(bytes) = text(OpenCL::Decoding.string(bytes), OpenCL::Decoding.words(bytes).join(" "))
          def names(bytes) = text(OpenCL::Decoding.string(bytes), OpenCL::Decoding.names(bytes))
          def bool(number) = number.zero? ? Value.new("CL_FALSE", false, "No") : Value.new("CL_TRUE", true, "Yes")
          def uuid(uuid) = text(uuid.to_s)
          def luid(luid) = text(luid.to_s.insert(4, "-"))

          def version(version)
            Value.new(hex(version.to_i), { raw: version.to_i, version: version.to_s }, version.to_s)
          end

          # Unlike the accessor's list, clinfo's keeps the zeros.
          def partitions(bytes, enum = OpenCL::Device::Partition)
            list(bytes.unpack("J*").map { |code| Flags.member(enum.new(code)) }, " | ")
          end

          def partitions_ext(bytes) = partitions(bytes, OpenCL::Device::PartitionEXT)

          def name_versions(items)
            Value.new(items.map { |item| "#{item.name}:#{hex(item.version.to_i)}" }.join(" "),
                      keyed(items.map { |item| [item.name, item.version, version(item.version).json] }),
                      items.map { |item| "#{item.name} #{item.version}" })
          end

          # A name that recurs stands for its last item, as a parser reads clinfo's JSON. The others gain their mark.
          def keyed(items)
            items.each_with_index.to_h do |(name, mark, json), index|
              [items.rindex { |other, *| other == name } == index ? name : "#{name} #{mark}", json]
            end
          end

          def pci_bus_info(place) = text(format("PCI-E, %<domain>04x:%<bus>02x:%<device>02x.%<function>d", place))

          def topology(topology)
            case topology
            in { type: OpenCL::DEVICE_TOPOLOGY_TYPE_PCIE_AMD, pcie: } then pci_bus_info(domain: 0, **pcie)
            in { type: } then text(type.zero? ? "" : "<unknown (#{type})>")
            end
          end

          def addresses(addresses)
            handles = addresses.map { |address| hex(address) }
            Value.new("[ #{handles.join(" | ")} ]", handles, handles.join(", "))
          end

          def interops(groups)
            values = groups.map { |apis| list(apis.map { |api| Flags.member(api) }, " ") }
            text(values.map(&:raw).join(" | "), values.map(&:human))
          end

          def queue_families(families)
            values = families.map { |family| queue_family(**family) }
            json = keyed(families.each_with_index.map { |family, index| [family[:name], index, values[index].json] })
            Value.new(values.map(&:raw).join(" "), json, values.map(&:human))
          end

          def queue_family(name:, count:, **flags)
            flags = flags.to_h { |key, bits| [key, Flags.bits(bits, key)] }
            Value.new([name, count, *flags.values.map(&:raw)].join(":"), { count:, **flags.transform_values(&:json) },
                      "#{name} (#{count}): #{flags.values.map(&:human).reject(&:empty?).join("; ")}")
          end
        end
      end
    end
  end
end
