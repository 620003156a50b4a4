# frozen_string_literal: true

require "clverbs"

module Generate
  # Finds what the gem has defined under OpenCL. Loading it touches no driver.
  module Loaded
    # An error class answers `name` with its code's.
    NAME = Module.instance_method(:name)

    class << self
      def name_of(scope) = NAME.bind_call(scope).delete_prefix("OpenCL::")

      # The public constants of `scope` itself, by name.
      def constants(scope) = scope.constants(false).sort.to_h { |name| [name, scope.const_get(name, false)] }

      # `scope` and every public class and module that is defined in it, at any depth.
      def scopes(scope = OpenCL)
        inner = constants(scope).select { |name, value| value.is_a?(Module) && home?(scope, name, value) }
        [scope, *inner.values.flat_map { |value| scopes(value) }]
      end

      def descendants(base) = scopes.select { |scope| scope < base }

      # Whether `scope::name` is the name of `value`, and not another name for it.
      def home?(scope, name, value) = NAME.bind_call(value) == "#{NAME.bind_call(scope)}::#{name}"

      # A private constant of OpenCL.
      def internal(name) = OpenCL.const_get(name)
    end
  end
end
