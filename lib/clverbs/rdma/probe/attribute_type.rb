# frozen_string_literal: true

require_relative "../../table"

module RDMA
  # What the second column of an attribute table means: how a C value becomes a Ruby one, its signature, and its text.
  class AttributeType
    TABLES = Clverbs::Table.new(File.expand_path("../tables", __dir__))

    attr_reader :signature

    def self.[](name) = ALL.fetch(name)

    def initialize(signature, text: "%s", &decoder)
      @signature = signature
      @text = text
      @decoder = decoder || :itself.to_proc
    end

    def decode(raw) = @decoder.call(raw).freeze

    def show(value)
      return "-" if value.nil? || value == []

      value.is_a?(Array) ? value.join(" ") : format(@text, value)
    end

    class << self
      private

      # A value that is newer than the table is :unknown among names, and nil among numbers.
      def enum(meanings)
        sample = meanings.values.first
        return new("#{sample.class}?") { |raw| meanings[raw] } if sample.is_a?(Numeric)

        new([*meanings.values.uniq, :unknown].map(&:inspect).join(" | ")) { |raw| meanings.fetch(raw, :unknown) }
      end

      def flags(meanings)
        new("Array[Symbol]") do |raw|
          (0...raw.bit_length).filter_map { |bit| meanings.fetch(bit, :"bit#{bit}") if raw[bit] == 1 }
        end
      end

      def meanings(pairs)
        pairs.to_h do |pair|
          number, word = pair.split("=")
          [Integer(number), Integer(word, exception: false) || Float(word, exception: false) || word.to_sym]
        end
      end
    end

    ALL = {
      "integer" => new("Integer"),
      "integer?" => new("Integer?"),
      "float?" => new("Float?"),
      "hex" => new("Integer", text: "0x%x"),
      "string" => new("String") { |raw| raw.force_encoding(Encoding::UTF_8).scrub },
      "string?" => new("String?"),
      "guid" => new("String") { |raw| format("%016x", raw).scan(/.{4}/).join(":") },
      "bool" => new("bool", &:odd?),
      **TABLES.sections("types").to_h { |(kind, name), *rows| [name, send(kind, meanings(rows.flatten))] }
    }.freeze
  end

  private_constant :AttributeType
end
