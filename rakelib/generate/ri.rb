# frozen_string_literal: true

require "fileutils"
require_relative "ri/scope"

module Generate
  # The stubs from which RDoc builds the reference that `ri` shows.
  #
  # RDoc reads these in place of lib/, where it would miss each method that has no `def`, show the private classes, and
  # give `options = nil` for a method's keywords.
  module RI
    HEADER = <<~RUBY
      # rubocop:disable all
      # Written by `rake ri` from the comments in lib/, the signatures in sig/ and the tables. Do not edit.

      raise LoadError, "\#{__FILE__} is documentation for RDoc to read, and not code"
    RUBY

    class << self
      # Another process may be reading them, so a file that is up to date is left alone.
      def write
        unless RDMA.const_defined?(:Context, false) && Gem.find_files("ffi.rb").any?
          return warn "man/ri is not written, because that needs the ffi gem and an extension that was built with RDMA."
        end

        FileUtils.mkdir_p(File.join(ROOT, "man/ri"))
        files.transform_keys { |path| File.join(ROOT, path) }.each do |path, text|
          File.write(path, text) unless File.exist?(path) && File.read(path) == text
        end
      end

      # Each file's text, by its path. This loads the drop-in, which changes the classes for good.
      def files
        Library.load_all
        scopes = documented.to_h { |scope| [Library.name_of(scope), Scope.new(scope)] }
        require "opencl_ruby_ffi"
        documented.each { |scope| scopes.fetch(Library.name_of(scope)).add_drop_in(scope) }

        scopes.values.group_by(&:namespace).to_h do |namespace, own|
          ["man/ri/#{namespace.downcase}.rb", [HEADER, *own.map(&:stub)].join("\n")]
        end
      end

      def comment(lines) = lines.map { |line| "# #{line}".rstrip }

      private

      def documented = Library.scopes.reject { |scope| Comments.internal?(Library.name_of(scope)) }
    end
  end
end
