# frozen_string_literal: true

require "clverbs"
require_relative "wording"

module Clverbs
  module CLI
    module Info
      # A row of a property table, with what layouts/ adds about listing it.
      class Field
        LAYOUTS = Table.new("#{__dir__}/layouts")
        PREFIXES = { "platform" => "CL_PLATFORM_", "device" => "CL_DEVICE_", "loader" => "CL_ICDL_" }.freeze

        class << self
          # The fields of a "platform", "device" or "loader", in order and by accessor.
          def of(kind) = (@fields ||= {})[kind] ||= load(kind)

          private

          def load(kind)
            rows = OpenCL.const_get(kind.capitalize).properties.fetch(:plain).to_h { |row| [row.name, row] }
            layout = layout(kind)
            fields = (layout.keys | rows.keys).map { new(kind, _1, rows[_1] || kernel_row(_1), *layout[_1]) }
            fields.reject { |field| field.style == "unlisted" }.to_h { |field| [field.name, field] }
          end

          def layout(kind)
            LAYOUTS.rows(kind, 4).to_h { |name, *columns| [name.to_sym, columns.map { _1 unless _1 == "-" }] }
          end

          def kernel_row(name) = OpenCL::Kernel.properties.fetch(:work_group).find { name == :"kernel_#{_1.name}" }
        end

        attr_reader :name, :row, :style
        # Its name in the specification.
        attr_reader :symbol

        def initialize(kind, name, row, *layout)
          @name = name
          @row = row
          @style, @condition, @label = layout
          prefix = name.start_with?("driver_") || of_kernel? ? "CL_" : PREFIXES.fetch(kind)
          @symbol = "#{prefix}#{name.upcase}".sub(/_1X\z/, "_1x")
        end

        # Whether it is a kernel that answers it, for the device.
        def of_kernel? = name != row.name

        def label = @label || Wording.label(name.to_s)

        # Lists of terms. The property is expected if all those of any list hold.
        def condition
          text = @condition&.start_with?("+") ? "#{row.since}#{@condition}" : @condition || row.since
          text ? text.split("|").map { |terms| terms.split("+") } : [[]]
        end
      end
    end
  end
end
