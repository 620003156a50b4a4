# frozen_string_literal: true

module OpenCL
  module Linalg
    # The same rectangle in each matrix of a stack. `pitch`, `step` and `stride` are how many elements apart its rows,
    # its columns and the matrices are.
    Block = ::Struct.new(:array, :buffer, :start, :rows, :columns, :pitch, :step, :stride) do
      # All of a dense array, which is a script's no longer and may be written to.
      def self.of(array)
        *, rows, columns = array.shape
        new(array, array.__send__(:native_buffer).first, 0, rows, columns, columns, 1, rows * columns)
      end

      # Ranges leave out their ends.
      def part(down, across)
        top = down.begin
        side = across.begin
        Block.new(array, buffer, start + (top * pitch) + (side * step), (down.end || rows) - top,
                  (across.end || columns) - side, pitch, step, stride)
      end

      def transpose = Block.new(array, buffer, start, columns, rows, step, pitch, stride)
      def empty? = rows.zero? || columns.zero?

      # As kernels/linalg.cl takes it.
      def arguments = [buffer, [start, pitch, step, stride]]

      # As the extension takes it, in a stack of so many.
      def layout(matrices) = [start, matrices, stride, rows, pitch, columns, step]

      # The real parts of complex numbers, and the imaginary ones.
      def parts
        strides = [pitch, step, stride].map { |count| 2 * count }
        [0, 1].map { |part| Block.new(array, buffer, (2 * start) + part, rows, columns, *strides) }
      end
    end

    private_constant :Block
  end
end
