# frozen_string_literal: true

require "rbs"
require_relative "loaded"

# Derives signatures and reference pages from the loaded classes and their tables.
module Generate
  ROOT = File.expand_path("../..", __dir__)

  # Reads the signatures that are not generated, so that no type is written twice.
  module Declared
    class << self
      # The overloads of a method of `scope` itself, or nil if it has no signature there.
      def find(scope, name, kind = :instance)
        own = members(scope).select { |member| member.respond_to?(:kind) && member.kind == kind }
        other = own.grep(RBS::AST::Members::Alias).find { |member| member.new_name == name }
        return find(scope, other.old_name, kind) if other

        own.grep(RBS::AST::Members::MethodDefinition).find { |member| member.name == name }&.then { overloads(_1) }
      end

      def fetch(scope, name, kind = :instance)
        find(scope, name, kind) or
          raise KeyError, "#{scope}#{kind == :instance ? "#" : "."}#{name} needs a signature in sig/opencl"
      end

      # RBS 3 renamed them.
      def overloads(member) = member.respond_to?(:overloads) ? member.overloads.map(&:method_type) : member.types

      # The declarations of each class and module in these files, by its name.
      def read(paths)
        loader = RBS::EnvironmentLoader.new(core_root: nil)
        paths.each { |path| loader.add(path: Pathname(path)) }
        RBS::Environment.from_loader(loader).class_decls.to_h do |name, entry|
          [name.to_s.delete_prefix("::"), entry.decls.map(&:decl)]
        end
      end

      private

      def members(scope)
        @declarations ||= read(Dir["#{ROOT}/sig/opencl/**/*.rbs"].grep_v(%r{/generated/[^/]+\z}))
        @declarations.fetch(Loaded::NAME.bind_call(scope), []).flat_map(&:members)
      end
    end
  end
end
