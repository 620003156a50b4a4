# frozen_string_literal: true

require_relative "library"

module Generate
  module RI
    # Reads the comments in lib/. Each is an Array of lines, which is empty if there is none.
    module Comments
      OPENING = /^(?<indent> *)(?:(?:class|module) (?<name>[A-Z][\w:]*)|(?<name>[A-Z]\w*) = :*(?:Struct|Class)\.new)/

      # A place where a class is opened.
      Opening = Struct.new(:name, :file, :comment, :internal)

      class << self
        # A comment above a `define_method` is about the code, so that of such a method is in sig/.
        def of_method(method)
          line(method).match?(/^\s*(\w+ )?(def |attr_)/) ? above(*method.source_location.first(2)) : []
        end

        def hidden?(method) = line(method).include?(":nodoc:")

        # Whether a class, or one around it, is marked `:nodoc: all`.
        def internal?(name) = internal.any? { |outer| "#{name}::".start_with?("#{outer}::") }

        def of_constant(scope, name)
          file, number = scope.const_source_location(name, false)
          file&.end_with?(".rb") && lines(file)[number - 1].match?(/^\s*#{name} = /) ? above(file, number) : []
        end

        # A class may be opened in many files. It is described in the one that is named after it, if there is one.
        def of_scope(name)
          short = name[/\w+\z/].downcase
          openings.fetch(name, []).min_by do |opening|
            file = opening.file
            [File.basename(file, ".rb").delete("_") == short ? 0 : 1, file.include?("/ffi/") ? 1 : 0, file.size, file]
          end&.comment || []
        end

        private

        def line(method)
          file, number = method.source_location
          file&.start_with?(Library::LIB) ? lines(file)[number - 1] : ""
        end

        def lines(file) = (@lines ||= {})[file] ||= File.readlines(file, chomp: true, encoding: "UTF-8")

        def above(file, number)
          comment = lines(file).first(number - 1).reverse.take_while { |line| line.match?(/^\s*#/) }.reverse
          comment.map { |line| line.sub(/^\s*# ?/, "") }.grep_v(/\Arubocop:/)
        end

        def all_openings = @all_openings ||= Dir["#{Library::LIB}/**/*.rb"].flat_map { |file| openings_in(file) }
        def openings = @openings ||= all_openings.select { |opening| opening.comment.any? }.group_by(&:name)
        def internal = @internal ||= all_openings.select(&:internal).map(&:name)

        # RuboCop sees to it that indentation gives the nesting.
        def openings_in(file)
          path = []
          lines(file).each.with_index(1).filter_map do |line, number|
            match = line.match(OPENING) or next
            path[(match[:indent].size / 2)..] = [match[:name]]
            Opening.new(path.join("::"), file, above(file, number), line.end_with?(":nodoc: all"))
          end
        end
      end
    end
  end
end
