# frozen_string_literal: true

require_relative "entry"

module Generate
  module RI
    # A public class or module in the reference. It has the methods that `ri` cannot find through a public ancestor.
    class Scope
      # What a library's own modules include depends on its version.
      MIXINS = /\A(OpenCL|RDMA|Clverbs|Enumerable|Comparable)\b/
      TYPES = "These names for types are used in signatures, whose notation is RBS:"

      def initialize(scope)
        @scope = scope
        @name = Library.name_of(scope)
        @entries = entries(scope)
        @plain = { singleton: scope.public_methods, instance: scope.public_instance_methods }
        @plain[:singleton].delete(:new) if @entries.none? { |entry| entry.name == :new }
        @heading = heading
        @declarations = includes + constants
      end

      def namespace = @name[/\w+/]

      # `scope` is this class as the drop-in has left it.
      def add_drop_in(scope)
        @entries += entries(scope).reject { |entry| @plain[entry.kind].include?(entry.name) }.map(&:from_drop_in)
      end

      def stub
        body = Layout.indent(@declarations + @entries.sort_by(&:order).flat_map(&:stub))
        [*RI.comment(description), *(body.empty? ? "#{@heading}; end" : [@heading, *body, "end"]), ""].join("\n")
      end

      private

      def heading
        return "module #{@name}" unless @scope.is_a?(Class)

        parent = parent(@scope)
        "class #{@name}#{" < ::#{Library.name_of(parent)}" unless parent == Object}"
      end

      def parent(scope) = scope.ancestors.grep(Class).find { |above| above != scope && Library.public?(above) }
      def includes = mixins(@scope).map { |mixin| "include ::#{Library.name_of(mixin)}" }

      def mixins(scope)
        own = scope.included_modules - (parent(scope)&.included_modules || [])
        own.select { |mixin| Library.public?(mixin) && mixin.name.match?(MIXINS) }
      end

      def description
        written = [Comments.of_scope(@name), Signatures.of_scope(@name)].find(&:any?) || []
        types = Signatures.types(@name).sort.map { |type| "  #{type}" }
        paragraphs = [written, members, types.empty? ? [] : [TYPES, "", *types]]
        paragraphs.reject(&:empty?).flat_map { |lines| ["", *lines] }.drop(1)
      end

      def members
        return ["The error of code #{@scope.code}."] if @scope < OpenCL::Error && @scope.code
        return [] unless @scope.respond_to?(:codes) && @scope.codes.any?

        Layout.fill("Its members are #{@scope.codes.values.join(", ")}.".split, gap: " ")
      end

      def constants
        Loaded.constants(@scope).flat_map do |name, value|
          comment = value.is_a?(Module) ? [] : Comments.of_constant(@scope, name)
          next [] if comment.empty?

          [*RI.comment(comment), "#{name} = #{value.is_a?(Numeric) ? value : "_"}"]
        end
      end

      def entries(scope)
        methods = { singleton: class_methods(scope), instance: instance_methods(scope) }
        methods.flat_map do |kind, own|
          own.filter_map { |name, method| Entry.new(scope, kind, name, method) unless Comments.hidden?(method) }
        end
      end

      def class_methods(scope)
        own = added(scope.singleton_class, parent(scope)&.singleton_class)
        return own unless scope.respond_to?(:new)

        initializer = scope.instance_method(:initialize)
        fresh = Library.ours?(initializer) && parent(scope).instance_method(:initialize).owner != initializer.owner
        fresh || Signatures.find(@name, :instance, :initialize) ? { new: initializer }.merge(own) : own
      end

      # The lanes of all 77 vector classes are given once, in the class above them.
      def instance_methods(scope)
        return {} if scope < OpenCL::Vector

        own = added(scope == OpenCL::Vector ? OpenCL::Int16 : scope, parent(scope))
        own.reject { |_, method| mixins(scope).include?(method.owner) }
      end

      def added(scope, above)
        scope.public_instance_methods.to_h { |name| [name, scope.instance_method(name)] }.select do |name, method|
          inherited = above&.public_method_defined?(name) && above.instance_method(name).owner == method.owner
          !inherited && Library.ours?(method)
        end
      end
    end
  end
end
