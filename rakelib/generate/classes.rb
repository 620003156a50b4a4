# frozen_string_literal: true

require_relative "layout"
require_relative "loaded"

module Generate
  # The signatures of the enum, bit field and error classes.
  module Classes
    def self.lines
      [OpenCL::Enum, OpenCL::Bitfield, OpenCL::Error].flat_map do |base|
        declarations = Loaded.descendants(base).map do |child|
          "class #{Loaded.name_of(child)} < #{Loaded.name_of(child.superclass)} end"
        end
        Layout.fill(declarations)
      end
    end
  end
end
