# frozen_string_literal: true

module OpenCL
  # The ICD loader: the library that finds the drivers. See `OpenCL.loader`.
  class Loader
    extend InfoTables

    info_table "loader", "ICDL_"

    # The OpenCL version whose calls it has, whatever `ocl_version` claims.
    def detected_version = native_detected_version

    def query_bytes(id) = native_query(id) # :nodoc:
    def inspect = "#<#{self.class.name}: #{name} #{version}>"

    private

    def read_plain(row) = row.read(self) { |id| query_bytes(id) }
  end
end
