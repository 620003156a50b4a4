# frozen_string_literal: true

require_relative "accessors"
require_relative "classes"
require_relative "constants"
require_relative "functions"
require_relative "manual_page"
require_relative "rdma_attributes"
require_relative "reference"
require_relative "vectors"

module Generate
  # The files that `rake generate` writes.
  module Outputs
    SIGNATURES = {
      accessors: Accessors, classes: Classes, constants: Constants, functions: Functions, vectors: Vectors
    }.freeze

    class << self
      # Each file's text, by its path.
      def all = from_tables.transform_keys { |path| File.join(ROOT, path) }

      def write = all.each { |path, text| File.write(path, text) }

      private

      def from_tables
        signatures = SIGNATURES.to_h { |name, part| ["sig/opencl/generated/#{name}.rbs", Layout.file(part.lines)] }
        signatures.merge(
          "docs/properties.md" => Reference.page,
          "sig/rdma/generated/attributes.rbs" => RDMAAttributes.signatures,
          "docs/rdma-attributes.md" => RDMAAttributes.page,
          "man/clverbs.1" => ManualPage.text
        )
      end
    end
  end
end
