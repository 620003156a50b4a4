# frozen_string_literal: true

module OpenCL
  # An array outside the process: in a file, in Marshal's form, or as JSON.
  class NDArray
    # The array that `Marshal.dump` was given, on the default context.
    def self._load(dumped)
      header, _, elements = dumped.b.partition("\n")
      type, *shape = header.split
      from(elements, type:, shape: shape.map { |size| Integer(size) })
    end

    # Ways for an array to leave the process.
    module Serialization
      # Saves it as a .npy, a .png, or the one array of a .npz or a .safetensors. See `NDArray.save`.
      def save(path, compress: false) = NDArray.save(path, self, compress:)

      # What `to_a` gives, but with a complex number as its real and imaginary parts.
      def as_json(_options = nil) = complex? ? as_pairs(to_a) : to_a

      # The values of `as_json`, as JSON.
      def to_json(*arguments)
        require "json"
        as_json.to_json(*arguments)
      end

      # For Marshal: a line with the type and the shape, and then the elements.
      def _dump(_depth) = "#{[element_type, *shape].join(" ")}\n".b << to_binary

      private

      def as_pairs(values) = values.is_a?(Array) ? values.map { |value| as_pairs(value) } : values.rect
    end

    private_constant :Serialization
  end
end
