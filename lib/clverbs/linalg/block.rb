# frozen_string_literal: true

module OpenCL
  module Linalg
    # The same rectangle in each matrix of a stack. `pitch`, `step` and `stride` are how many elements apart its rows,
    # its columns and the matrices are.
    Block = ::Struct.new(:buffer, :start, :rows, :columns, :pitch, :step, :stride) do
      # All of a dense array, which is a script's no longer and may be written to.
      def self.of(array)
        *, rows, columns = array.shape
        new(array.__send__(:native_buffer).first, 0, rows, columns, columns, 1, rows * columns)
      end

      # Ranges leave out their ends.
      def part(down, across)
        height, width = [[down, rows], [across, columns]].map { |range, length| (range.end || length) - range.begin }
        Block.new(buffer, start + (down.begin * pitch) + (across.begin * step), height, width, pitch, step, stride)
      end

      def transpose = Block.new(buffer, start, columns, rows, step, pitch, stride)
      def empty? = rows.zero? || columns.zero?

      # As kernels/linalg.cl takes it.
      def arguments = [buffer, [start, pitch, step, stride]]

      # The real parts of complex numbers, and the imaginary ones.
      def parts
        [0, 1].map { |part| Block.new(buffer, (2 * start) + part, rows, columns, 2 * pitch, 2 * step, 2 * stride) }
      end
    end

    private_constant :Block
  end
end
