# frozen_string_literal: true

require_relative "library"

module Generate
  module RI
    # Reads sig/. Types are given as they are written there, since each version of RBS prints them its own way.
    module Signatures
      Members = RBS::AST::Members

      # The ways to call a method, each as what follows its name.
      Signature = Struct.new(:calls, :comment)

      class << self
        # `kind` is :instance or :singleton.
        def find(scope_name, kind, name)
          members(scope_name).each do |member|
            next unless member.respond_to?(:kind) && [kind, :singleton_instance].include?(member.kind)

            calls = calls(scope_name, member, name)
            return Signature.new(calls, comment(member)) if calls
          end
          nil
        end

        def of_scope(name) = declarations(name).map { |declaration| comment(declaration) }.find(&:any?) || []

        # The names that the class's signatures have for types.
        def types(name)
          members(name).filter_map { |member| written(member) if member.location&.source&.start_with?("type ") }
        end

        private

        def calls(scope_name, member, name)
          case member
          when Members::MethodDefinition then Declared.overloads(member).map { call(_1) } if member.name == name
          when Members::Alias then find(scope_name, member.kind, member.old_name)&.calls if member.new_name == name
          else attribute_calls(member, name)
          end
        end

        def attribute_calls(member, name)
          type = written(member.type)
          { member.name => [" -> #{type}"], "#{member.name}=": ["(#{type} value)"] }[name]
        end

        def call(overload) = written(overload).sub(/\A\[[^\]]*\] /, "").delete_prefix("()").delete_suffix(" -> void")
        def written(node) = node.location.source.gsub(/\s+/, " ")
        def comment(node) = node.comment ? node.comment.string.lines(chomp: true) : []
        def members(name) = declarations(name).flat_map(&:members)

        def declarations(name)
          @declarations ||= Declared.read(Dir["#{ROOT}/sig/**/*.rbs"])
          @declarations.fetch(name, [])
        end
      end
    end
  end
end
