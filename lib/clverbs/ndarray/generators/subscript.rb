# frozen_string_literal: true

module OpenCL
  # A subscript in a generator's C that follows the index, such as `y[i]` or `x[2 * i + 1]`. How far it reaches is
  # known before the launch, unlike that of `table[x[i]]`.
  class Subscript
    LINEAR = /\A(?:(?<before>\d+)\*)?i(?:\*(?<after>\d+))?(?<offset>[+-]\d+)?\z/
    # An operand of a comparison that has `i` in it, outside any subscript.
    INDEX = /\bi\b[\s\w+*-]*/
    # After a test such as `i < n` or `i == 0`, the C is trusted to stay within its arrays. `i > 0` guards no end.
    GUARD = /#{INDEX}\)?\s*(?:<(?!<)|==|(?:>=?|!=)(?![>=])(?!\s*0\b))|(?<![<>-])(?:[<>]=?|[!=]=)[\s\w+*(-]*\bi\b/
    private_constant :LINEAR, :INDEX, :GUARD

    class << self
      # Those in a piece of C that are evaluated for every index.
      def all(code, parameters)
        code = unguarded(code.gsub(Parameters::COMMENT, " "))
        code.scan(/(?<![\w.]|->)(\w+)\s*\[([^\[\]]*)\]/).filter_map do |name, text|
          place = parameters.names.index(name)
          linear = LINEAR.match(text.gsub(/\s/, ""))
          new("#{name}[#{text}]", place, parameters.pointee_size(place), linear) if place && linear
        end
      end

      private

      def unguarded(code)
        outline = code.gsub(/(?<brackets>\[(?:[^\[\]]|\g<brackets>)*\])/) { |subscript| "#" * subscript.size }
        code[0, outline.index(GUARD) || code.size]
      end
    end

    def initialize(text, place, width, linear)
      @text = text
      @place = place
      @width = width
      @factor = linear.values_at(:before, :after).compact.map(&:to_i).reduce(1, :*)
      @offset = linear[:offset].to_i
    end

    # Raises ShapeError if it would pass the end of its argument at one of `count` indices.
    def check(arguments, count)
      length = length_of(arguments[@place])
      return if length.nil? || count.zero? || (@factor * (count - 1)) + @offset < length

      raise ShapeError, "`#{@text}` would pass the end of its #{length} elements, since i goes up to #{count - 1}"
    end

    private

    def length_of(argument)
      case argument
      when Buffer, SharedView then argument.size / (@width || 1)
      when NDArray then @width ? argument.size * argument.__send__(:element_size) / @width : argument.size
      end
    end
  end

  private_constant :Subscript
end
