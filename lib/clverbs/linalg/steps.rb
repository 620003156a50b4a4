# frozen_string_literal: true

module OpenCL
  module Linalg
    # The kernels that factorisations are made of, for a stack of matrices of one type.
    class Steps
      # A panel's columns: for small matrices, for a GPU's floats, and otherwise.
      SMALL_PANEL = 8
      WIDE_PANEL = 64
      PANEL = 32
      WIDEST_ELIMINATION = 16
      # What an elimination loads at once.
      PACK_BYTES = 16

      # The most columns that a step takes, other than a product.
      attr_reader :panel

      # For matrices of about the size of these.
      def initialize(array)
        @engine = Engine.of(array.context)
        @type = array.element_type
        @part = Types.part(@type)
        @matrices = array.shape[...-2].reduce(1, :*)
        @panel = panel_for(array.shape.last(2).min)
        # The right sides that a group solves for, and the columns in which it swaps rows.
        @sides, @swapped = @engine.gpu? ? [16, 8] : [256 / Types.size(@type), 32]
        @programs = {}
      end

      # The most columns that an elimination takes.
      def narrow = [@panel, WIDEST_ELIMINATION].min

      # Factors all of a panel but its top square, which `factor_squares` does for all panels at once.
      def factor_below(block) = factor(block, 0, Engine.ceil_div(block.rows - block.columns, @sides))
      def factor_squares(whole) = factor(whole, 1, Engine.ceil_div(whole.rows, @panel))

      def substitute(triangle, block, unit)
        launch(:triangles, :substitute, Engine.ceil_div(block.columns, @sides), *triangle.arguments, triangle.rows,
               *block.arguments, block.columns, unit ? 1 : 0)
      end

      # In a few columns of `whole`, from its diagonal's element number `first`. Later ones are updated up to `last`.
      def eliminate(whole, first, last, pivots, order)
        count = [narrow, last - first].min
        sizes = [first, whole.rows, count]
        launch(:elimination, :eliminate, 1, *whole.part(first.., first..).arguments, *sizes, pivots, order)
        groups = last - first - count + Engine.ceil_div(whole.columns - (last - first), @swapped)
        launch(:elimination, :follow, groups, *whole.arguments, *sizes, whole.columns, last, pivots)
      end

      # `target -= left * right`. If the product is `hermitian`, `right` is conjugated and only the lower half is made,
      # of a target that lies by rows.
      def subtract_product(target, left, right, hermitian: false)
        return if target.empty?
        return subtract_product(target.transpose, right.transpose, left.transpose) if target.step != 1
        return add_product(target, left, right, -1, hermitian) if @type == @part

        (real, imag), (a, b), (c, d) = [target, left, right].map(&:parts)
        sign = hermitian ? -1 : 1
        [[real, a, c, -1], [real, b, d, sign], [imag, a, d, -sign], [imag, b, c, -1]].each do |*blocks, factor|
          add_product(*blocks, factor, hermitian)
        end
      end

      private

      def panel_for(side)
        return SMALL_PANEL if side <= SMALL_PANEL

        side > PANEL && @engine.gpu? && @type == :float && @engine.local_memory >= 32 << 10 ? WIDE_PANEL : PANEL
      end

      def factor(block, finishes, groups)
        launch(:triangles, :factor, groups, *block.arguments, block.rows, finishes, groups)
      end

      def add_product(target, left, right, factor, is_lower)
        layouts = [target, left, right].map { |block| block.layout(@matrices) }
        target.array.__send__(:native_add_product, [left.array, right.array], layouts, @part, factor, is_lower)
      end

      # With so many groups for each matrix.
      def launch(file, name, groups, *arguments)
        return if groups.zero?

        group, program = @programs[file] ||= @engine.cached([Steps, file, @type, @panel]) { build(file) }
        @engine.launch(program[name], @matrices * groups, group, *arguments)
      end

      def build(file)
        size = Types.size(@part)
        macros = { T: Types.stored(@type), Real: @part, COMPLEX: @type == @part ? 0 : 1, PANEL: @panel, SIDES: @sides,
                   Bits: Types::UNSIGNED.fetch(size), Reals: "#{@part}#{PACK_BYTES / size}", NARROW: narrow,
                   SWAPPED: @swapped, UNROLLS: @engine.device.cpu? ? 0 : 1 }
        @engine.fit(@engine.gpu? ? [@engine.group_size, @panel**2].min : 1) do |items|
          @engine.program([:linalg, file], { **macros, GROUP: items })
        end
      end
    end

    private_constant :Steps
  end
end
