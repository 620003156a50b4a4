# frozen_string_literal: true

require_relative "layout"
require_relative "loaded"

module Generate
  # The signatures of the vector classes, and the names of the element types.
  module Vectors
    class << self
      def lines
        classes = Loaded.descendants(OpenCL::Vector).map { |vector| declaration(vector) }
        [*element_names, *interfaces, *Layout.fill(classes)]
      end

      private

      def element_names
        names = OpenCL::ElementType.all.map { |element| "| #{element.name.inspect}" }
        names[0] = names[0].delete_prefix("| ")
        ["type element_name =", *Layout.indent(Layout.fill(names, gap: " "))]
      end

      # Each width's interface adds its lanes to those of the width below.
      def interfaces
        [0, *OpenCL::ElementType.all.map(&:lanes).uniq.sort].each_cons(2).flat_map do |below, width|
          lanes = (below...width).map { |index| "s#{index.to_s(16)}" }
          members = lanes.map { |lane| "def #{lane}: () -> Out  def #{lane}=: (In) -> void" }
          members.unshift("include _Lanes#{below}[Out, In]") if below.positive?
          ["interface _Lanes#{width}[Out, In]", *Layout.indent(Layout.fill(members)), "end"]
        end
      end

      def declaration(vector)
        heading = "class #{Loaded.name_of(vector)} < #{Loaded.name_of(vector.superclass)}"
        return "#{heading} end" unless vector.superclass == OpenCL::Vector

        types = vector.new.s0.integer? ? "Integer, Integer" : "::Float, number"
        "#{heading} include _Lanes#{vector.element.lanes}[#{types}] end"
      end
    end
  end
end
