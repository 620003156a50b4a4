# frozen_string_literal: true

require "json"
require_relative "../../text"
require_relative "quantity"

module Clverbs
  module CLI
    module Compare
      # What `doctor`, `bench` or `burn` said of one node. All that a comparison relies on is checked here, and all that
      # it prints is made printable.
      class Report
        # The file is no such report. The message goes on from the file's name.
        class Invalid < StandardError; end

        # A device or a port. Those of one `model` are alike, and `slot` counts them within the node. `readings` has
        # the value of each of its `quantities`, or nil.
        Part = Struct.new(:report, :model, :slot, :name, :uuid, :quantities, :readings, keyword_init: true) do
          def identity = { part: name, uuid: }
        end
        Model = Struct.new(:name, :platform)

        # A failure or a warning. Those of one `topic` are alike.
        Complaint = Struct.new(:topic, :text)

        COMMANDS = %w[doctor bench burn].freeze

        def self.read(path)
          text = Text.read(path) or raise Invalid, "is larger than 1 MiB"
          text = text.encode(Encoding::UTF_8, invalid: :replace) unless text.encoding == Encoding::UTF_8
          new(Text.one_line(path), parse(text.scrub))
        rescue SystemCallError => e
          raise Invalid, e.is_a?(Errno::ENOENT) ? "is missing" : "cannot be read: #{e.class.new.message}"
        end

        def self.parse(text)
          JSON.parse(text, max_nesting: 10, symbolize_names: true)
        rescue JSON::ParserError, EncodingError
          raise Invalid, "is empty" if text.strip.empty?
          raise Invalid, "is cut off, or is not one JSON object" if text.lstrip.start_with?("{")

          raise Invalid, text.match?(/^\{\r?$/) ? "has other text before its JSON, perhaps from stderr" : "is not JSON"
        end
        private_class_method :parse

        attr_reader :file, :command, :devices, :ports, :failures, :warnings

        def initialize(file, fields)
          @file = file
          @command = command_of(fields) or raise Invalid, "is not from `clverbs doctor`, `bench` or `burn`"
          @host = text(fields, :host)
          @interrupted = field(fields, :interrupted, Quantity::FLAG)
          @lists_parts = command != "doctor" || fields.key?(:devices)
          read_parts(fields)
          command == "doctor" ? read_findings(fields) : read_failures(fields)
        end

        def host = @host || file
        def names_host? = !@host.nil?
        def lists_parts? = @lists_parts
        def interrupted? = @interrupted == true
        def comparable? = lists_parts? && !interrupted?
        def parts = devices + ports
        def active_ports = ports.count { _1.quantities.equal?(Quantity::OF_ACTIVE_PORT) }

        private

        # Reports had no `command` at first.
        def command_of(fields)
          case fields
          in { command: } then command if COMMANDS.include?(command)
          in { healthy: _, findings: _ } then "doctor"
          in { units: _, devices: _ } then "bench"
          else nil
          end
        end

        def read_parts(fields)
          devices = lists_parts? ? list(fields, :devices) : []
          @devices = numbered(devices.map.with_index { |one, index| device(one, index) })
          @ports = numbered(list(fields, :ports, default: []).map { port(_1) })
        end

        def read_findings(fields)
          findings = list(fields, :findings).group_by { _1[:status] }
          # The doctor warns of a port's first error, but here the counts are held against the others'.
          findings["warning"]&.reject! { _1[:check] == "counters" }
          @failures, @warnings = %w[failure warning].map do |status|
            findings.fetch(status, []).map do |finding|
              Complaint.new(texts(finding, :check, :kind).join(", "), texts(finding, :subject, :message).join(": "))
            end
          end
          @failures << Complaint.new("", "not healthy") if !field(fields, :healthy, Quantity::FLAG) && @failures.empty?
        end

        def read_failures(fields)
          @warnings = []
          @failures = list(fields, :failures, of: String, default: []).map { Complaint.new("", Text.one_line(_1)) }
          passed = field(fields, :passed, Quantity::FLAG) != false
          @failures << Complaint.new("", "did not pass") unless passed || interrupted? || @failures.any?
        end

        def device(fields, index)
          model = Model.new(text(fields, :name) || refuse("a device has no name"), text(fields, :platform))
          name = text(fields, :pci_address) || text(fields, :place) || "device #{index}"
          figures = field(fields, command == "doctor" ? :health : :figures, Hash)
          part(model, name, Quantity::OF_DEVICE.fetch(command), fields.merge(figures || {}), text(fields, :uuid))
        end

        def port(fields)
          model = Model.new([*texts(fields, :board_id, :link_layer), "ports"].join(" "))
          name = [*text(fields, :device), *field(fields, :number, Integer)].join(":")
          quantities = text(fields, :state)&.casecmp?("active") ? Quantity::OF_ACTIVE_PORT : Quantity::OF_PORT
          part(model, name, quantities, fields.merge(field(fields, :health, Hash) || {}))
        end

        def part(model, name, quantities, fields, uuid = nil)
          readings = {}
          quantities.each do |quantity|
            value = field(fields, quantity.key, quantity.type)
            readings[quantity.key] = value.is_a?(String) ? printable(value) : value
          end
          Part.new(report: self, model:, name:, uuid:, quantities:, readings:)
        end

        def numbered(parts)
          parts.group_by(&:model).each_value { |alike| alike.each_with_index { |part, slot| part.slot = slot } }
          parts
        end

        def field(fields, key, type)
          case (value = fields[key])
          when nil, type then value
          else refuse("#{key} is #{excerpt(value)}")
          end
        end

        def list(fields, key, of: Hash, default: nil)
          items = field(fields, key, Array) || default || refuse("it has no #{key}")
          items.grep_v(of).each { refuse("one of its #{key} is #{excerpt(_1)}") }
          items
        end

        def text(fields, key) = field(fields, key, String)&.then { printable(_1) }
        def texts(fields, *keys) = keys.filter_map { text(fields, _1) }

        # Blank text tells nothing.
        def printable(text)
          text = Text.one_line(text) unless text.ascii_only? && !text.match?(/[[:cntrl:]]/)
          text.strip.then { _1 unless _1.empty? }
        end

        def excerpt(value) = Text.one_line(value.inspect[0, 40])
        def refuse(reason) = raise(Invalid, "is not as `clverbs #{command}` writes it: #{reason}")
      end
    end
  end
end
