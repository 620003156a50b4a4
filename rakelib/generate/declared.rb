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

        own.grep(RBS::AST::Members::MethodDefinition).find { |member| member.name == name }&.types
      end

      def fetch(scope, name, kind = :instance)
        find(scope, name, kind) or
          raise KeyError, "#{scope}#{kind == :instance ? "#" : "."}#{name} needs a signature in sig/opencl"
      end

      private

      def members(scope)
        entry = environment.class_decls[TypeName("::OpenCL::#{Loaded.name_of(scope)}")]
        entry ? entry.decls.flat_map { |part| part.decl.members } : []
      end

      def environment
        @environment ||= begin
          loader = RBS::EnvironmentLoader.new(core_root: nil)
          folder = Pathname(ROOT).join("sig/opencl")
          (folder.glob("**/*.rbs") - folder.glob("generated/*.rbs")).each { |path| loader.add(path:) }
          RBS::Environment.from_loader(loader)
        end
      end
    end
  end
end
