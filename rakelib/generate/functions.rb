# frozen_string_literal: true

require_relative "declared"

module Generate
  # The signatures of the specification's functions: each is its method's, with the receiver put first.
  module Functions
    class << self
      def lines
        functions = Loaded.internal(:FUNCTIONS).flat_map do |home, names|
          names.map do |function, method|
            overloads = Declared.fetch(home, method || function).map { |overload| with_receiver(home, overload) }
            # Only RBS 2 quotes a parameter whose name is a keyword.
            "def self.#{function}: #{overloads.join(" | ").delete("`")}"
          end
        end
        functions.sort
      end

      private

      def with_receiver(home, overload)
        receiver = RBS::Parser.parse_type(Loaded.name_of(home))
        call = overload.type
        first = RBS::Types::Function::Param.new(type: receiver, name: nil)
        result = call.return_type.is_a?(RBS::Types::Bases::Self) ? receiver : call.return_type
        parameters = [first, *call.required_positionals]
        overload.update(type: call.update(required_positionals: parameters, return_type: result))
      end
    end
  end
end
