# frozen_string_literal: true

module OpenCL
  module Linalg
    # The kernels that factorisations are made of, for a stack of matrices of one type.
    class Steps
      WIDEST_PANEL = 32
      # A row of the right sides that a group solves for.
      SIDES_BYTES = 256

      # The most columns that a step takes, other than a product.
      attr_reader :panel

      # For matrices of about the size of these.
      def initialize(array)
        @engine = Engine.of(array.context)
        @type = array.element_type
        @part = Types.part(@type)
        @matrices = array.shape[...-2].reduce(1, :*)
        @panel = array.shape.last(2).min <= 8 ? 8 : WIDEST_PANEL
        @group, @program = @engine.cached([Steps, @type, @panel]) { @engine.fit(largest_group) { build(_1) } }
      end

      def factor_square(square) = launch(:factor_square, 1, *square.arguments, square.rows)

      def substitute(triangle, block, unit: false, conjugate: false)
        return if block.empty?

        launch(:substitute, Engine.ceil_div(block.columns, sides), *triangle.arguments, triangle.rows,
               *block.arguments, block.columns, unit ? 1 : 0, conjugate ? 1 : 0)
      end

      # In so many columns of `whole`, from its diagonal's element number `first`.
      def eliminate(whole, first, count, pivots, order)
        sizes = [first, whole.rows, count]
        launch(:eliminate, 1, *whole.part(first.., first..).arguments, *sizes, pivots, order)
        return if count == whole.columns

        launch(:swap_rows, Engine.ceil_div(whole.columns, @group), *whole.arguments, *sizes, whole.columns, pivots)
      end

      # `target -= left * right`. If the product is `hermitian`, `right` is conjugated and only the lower half is made.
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

      def sides = SIDES_BYTES / Types.size(@type)
      def largest_group = @engine.gpu? ? [@engine.group_size, @panel**2].min : 1

      def build(group)
        @engine.program(:linalg, { T: Types.stored(@type), Real: @part, COMPLEX: @type == @part ? 0 : 1, PANEL: @panel,
                                   SIDES: sides, GROUP: group })
      end

      # With so many groups for each matrix.
      def launch(name, groups, *arguments) = @engine.launch(@program[name], @matrices * groups, @group, *arguments)

      def add_product(target, left, right, factor, is_lower)
        sizes = [@matrices, target.rows, target.columns]
        kernel_for(sizes, target.step).launch(
          target.buffer, [*sizes, left.columns], one_axis(@matrices), *factor_arguments(left),
          *factor_arguments(right.transpose), [target, left, right].map(&:start), target.pitch, target.stride, factor,
          is_lower ? 1 : 0
        )
      end

      # Where the product fills none, the smallest that suits the device.
      def kernel_for(sizes, step)
        *tiled, portable = ProductKernel.all(@engine, @part, update: step)
        [*tiled.select { |kernel| kernel.filled_by?(*sizes) }, *tiled.reverse].find(&:runs?) || portable
      end

      def factor_arguments(block) = [block.buffer, block.pitch, block.step, one_axis(block.stride)]
      def one_axis(value) = [value, 0, 0, 0, 0, 0, 0, 0]
    end

    private_constant :Steps
  end
end
