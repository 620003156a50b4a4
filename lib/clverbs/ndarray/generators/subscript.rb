# frozen_string_literal: true

module OpenCL
  # A subscript in a generator's C that follows the index, such as `y[i]` or `x[2 * i + 1]`. How far it can reach is
  # known before the launch, unlike that of `table[x[i]]`.
  class Subscript
    # Comments are matched too, to be passed over. So is `&x[i]`, which reads nothing.
    PATTERN = /#{Parameters::COMMENT}|[(,=]\s*&\s*\w+|(?<![\w.]|->)(?<name>\w+)\s*\[(?<index>[^\[\]]*)\]/
    LINEAR = /\A(?:(?<lead>\d+)\+)?(?:(?<before>\d+)\*)?i(?:\*(?<after>\d+))?(?<offset>[+-]\d+)?\z/
    # After any of these, a subscript may not be reached for every index.
    CONDITION = /\b(?:if|ifdef|ifndef|for|while|switch|goto|return|continue|break|sizeof|define)\b|\?|&&|\|\|/
    private_constant :PATTERN, :LINEAR, :CONDITION

    class << self
      # Those in a piece of C. A macro of the preamble's can hide a condition.
      def all(code, parameters, preamble)
        has_macros = preamble.match?(/#\s*define/)
        code.to_enum(:scan, PATTERN).map { Regexp.last_match }.filter_map do |match|
          parse(match, parameters, has_macros || CONDITION.match?(match.pre_match.gsub(Parameters::COMMENT, "")))
        end
      end

      # The C with each of them replaced by what the block makes of it.
      def replace(code, parameters)
        code.gsub(PATTERN) { |text| parse(Regexp.last_match, parameters, true)&.then { yield _1 } || text }
      end

      private

      def parse(match, parameters, conditional)
        place = parameters.names.index(match[:name]) if match[:name]
        linear = place && LINEAR.match(match[:index].gsub(/\s/, "").sub(/\A\(([^()]*)\)\z/, '\1'))
        new(match, place, parameters.pointee_size(place), linear, conditional:) if linear
      end
    end

    # The parameter's name and place, and the C between the brackets.
    attr_reader :name, :place, :index

    def initialize(match, place, width, linear, conditional:)
      @name, @index = match.values_at(:name, :index)
      @place = place
      @width = width
      @factor = linear.values_at(:before, :after).compact.map(&:to_i).reduce(1, :*)
      @offset = linear[:lead].to_i + linear[:offset].to_i
      @conditional = conditional
    end

    def conditional? = @conditional
    def to_s = "#{name}[#{index}]"

    # Whether it would leave its argument, if it were reached for each of `count` indices.
    def overruns?(arguments, count)
      length = length_in(arguments)
      !length.nil? && count.positive? && (@offset.negative? || (@factor * (count - 1)) + @offset >= length)
    end

    # How many of what the parameter points to its argument has, if that is known.
    def length_in(arguments)
      case (argument = arguments[@place])
      when Buffer, SharedView then argument.size / (@width || 1)
      when NDArray then @width ? argument.size * argument.__send__(:element_size) / @width : argument.size
      end
    end

    def error(arguments, count)
      ShapeError.new("`#{self}` goes outside its #{length_in(arguments)} elements as i runs from 0 to #{count - 1}. " \
                     "Pass a longer array, or give `count:`")
    end
  end

  private_constant :Subscript
end
