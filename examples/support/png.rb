# frozen_string_literal: true

require "zlib"

# Just enough of the PNG format for the examples' pictures.
module PNG
  # Takes rows of RGBA pixels, with 8 bits to a channel.
  def self.write(path, rows)
    header = [rows.first.size, rows.size, 8, 6, 0, 0, 0].pack("N2C5")
    pixels = Zlib.deflate(rows.map { |row| [0, *row.flatten].pack("C*") }.join)
    chunks = ["IHDR#{header}", "IDAT#{pixels}", "IEND"].map { [_1.bytesize - 4, _1, Zlib.crc32(_1)].pack("Na*N") }
    File.binwrite(path, "\x89PNG\r\n\x1A\n".b + chunks.join)
  end
end
