# frozen_string_literal: true

module OpenCL
  class NDArray
    # A Ruby number on the left of an operator, whose type depends on that operator.
    class Number
      def initialize(value)
        @value = value
      end

      %i[+ - * / % ** & | ^].each do |name|
        define_method(name) { |array| array.__send__(:after_number, name, @value) }
      end

      def fdiv(array) = array.__send__(:constant, @value.to_f).fdiv(array)

      { :> => :<, :>= => :<=, :< => :>, :<= => :>= }.each do |name, mirrored|
        define_method(name) { |array| array.public_send(mirrored, @value) }
      end
    end

    private_constant :Number
  end
end
