# frozen_string_literal: true

require_relative "extconf/cargo"
require_relative "extconf/makefile"

File.write("Makefile", Extconf::Makefile.new(Extconf::Cargo.configure(ARGV)).to_s)
