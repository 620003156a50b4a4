# frozen_string_literal: true

module Clverbs
  # A folder in sysfs. Drivers leave files out, or refuse to read them, so whatever cannot be read is nil.
  class Sysfs # :nodoc: all
    # libibverbs heeds the same variable.
    def self.root = new(ENV.fetch("SYSFS_PATH", "/sys"))

    def initialize(path)
      @path = path
    end

    def [](folder) = self.class.new("#{@path}/#{folder}")
    def read(file) = attempt { File.read("#{@path}/#{file}", encoding: Encoding::UTF_8).scrub.strip }
    def integer(file) = Integer(read(file).to_s, 10, exception: false)
    def children = attempt { Dir.children(@path).sort } || []
    def real_path = attempt { File.realpath(@path) }

    # Each file that holds a number, by its name.
    def integers = children.to_h { |file| [file.to_sym, integer(file)] }.compact

    private

    def attempt
      yield
    rescue SystemCallError
      nil
    end
  end
end
