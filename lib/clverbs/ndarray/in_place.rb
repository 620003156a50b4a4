# frozen_string_literal: true

module OpenCL
  class NDArray
    # What `inplace` gives. Its elementwise operations store their result in the array, and give this again. All other
    # methods are the array's own.
    class InPlace
      OPERATIONS = %i[
        + - * / % ** pow & | ^ ~ << >> -@ maximum minimum clip abs sign square reciprocal floor ceil round rint trunc
        sqrt cbrt exp exp2 expm1 log log2 log10 log1p erf erfc sin cos tan asin acos atan sinh cosh tanh asinh acosh
        atanh fdiv atan2 hypot copysign deg2rad rad2deg conj conjugate poly cumsum cumprod sort map map_with_index
      ].freeze
      # A number on the left of an operator, and what keeps the result.
      Left = ::Struct.new(:number, :keep) do
        %i[+ - * / % ** & | ^].each do |name|
          define_method(name) { |array| keep.call(number.public_send(name, array)) }
        end
        %i[< <= > >=].each { |name| define_method(name) { |array| number.public_send(name, array) } }
      end
      private_constant :OPERATIONS, :Left

      def initialize(array)
        @array = array
      end

      OPERATIONS.each do |name|
        define_method(name) do |*operands, **options, &block|
          keep(@array.public_send(name, *operands, **options, &block))
        end
      end

      # Object has these, so `method_missing` would not hear of them.
      %i[dup clone freeze frozen? to_s to_json].each do |name|
        define_method(name) { |*arguments, **options| @array.public_send(name, *arguments, **options) }
      end

      def self._load(dumped) = NDArray._load(dumped)

      # The array itself.
      def out_of_place = @array
      alias out_of_place! out_of_place
      alias not_inplace! out_of_place

      def inplace? = true
      def ==(other) = @array == other
      def !=(other) = @array != other
      def inspect = "#{@array.inspect}.inplace"

      # With a number on the left too, the result is stored.
      def coerce(number) = [Left.new(number, method(:keep)), @array]

      private

      def method_missing(name, ...) = @array.respond_to?(name) ? @array.public_send(name, ...) : super
      def respond_to_missing?(name, _private) = @array.respond_to?(name)

      def keep(result)
        if Types.integer?(@array.element_type) && !Types.integer?(result.element_type)
          raise TypeError, "a result of #{result.element_type} cannot be stored in place in #{@array.element_type}s"
        end

        tap { @array.store(result) }
      end
    end
  end
end
