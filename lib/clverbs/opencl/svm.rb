# frozen_string_literal: true

module OpenCL
  # Finds the shared virtual memory that a command's argument points to.
  module SVM
    class << self
      # The region of the first `size` bytes at `pointer`, or of all.
      def region_of(pointer, size = nil)
        region = find(pointer).region
        size ? region.slice(0, Options.size(size, :size)) : region
      end

      def find(pointer) = Check.typed(pointer, SVMPointer)
    end
  end
end
