# frozen_string_literal: true

require_relative "../declared"

module Generate
  module RI
    # The whole gem, loaded: its public classes, and the methods that it gives them.
    module Library
      LIB = File.join(ROOT, "lib")
      # What no autoload leads to. To require a file that one does lead to would make its private constants public.
      REQUIRED = "{rake,cli/**/*,doctor/*,testing/*}.rb"

      class << self
        def load_all
          scopes
          Dir["#{LIB}/clverbs/#{REQUIRED}"].each { |file| require file }
        end

        def scopes = [OpenCL, RDMA, Clverbs].flat_map { |root| Loaded.scopes(root) }
        def name_of(scope) = Loaded::NAME.bind_call(scope)

        def public?(scope)
          name_of(scope)&.split("::")&.reduce(Object) do |outer, inner|
            outer.const_get(inner) if outer&.constants(false)&.include?(inner.to_sym)
          end
        end

        # Whether the gem defines the method, and not Ruby or a library.
        def ours?(method)
          return true if method.source_location&.first&.start_with?(LIB)

          owner = method.owner
          owner.to_s.match?(/\A(#<Class:)?(OpenCL|RDMA|Clverbs)\b/) && !owner.ancestors.include?(Struct.singleton_class)
        end
      end
    end
  end
end
