# frozen_string_literal: true

require_relative "comments"
require_relative "derived"
require_relative "signatures"

module Generate
  module RI
    # A public method in the reference.
    class Entry
      DROP_IN = 'Only after `require "opencl_ruby_ffi"`.'
      PARAMETERS = {
        req: "%s", opt: "%s = ...", rest: "*%s", keyreq: "%s:", key: "%s: ...", keyrest: "**%s", block: "&%s"
      }.freeze

      attr_reader :kind, :name

      # `method` is an UnboundMethod. For `new` it is `initialize`.
      def initialize(scope, kind, name, method)
        @scope = scope
        @kind = kind
        @name = name
        @method = method
        @signature = signature
        @description = description
      end

      def order = [@kind == :singleton ? 0 : 1, @name]
      def from_drop_in = tap { @description += [DROP_IN] }

      def stub
        calls = (@signature&.calls || [parameters]).map { |call| "#{@name}#{call}" }
        usage = calls.one? ? [":call-seq: #{calls.first}"] : [":call-seq:", *calls.map { |call| "  #{call}" }]
        [*RI.comment(@description + usage), "def #{"self." if @kind == :singleton}#{@name}() end"]
      end

      private

      # A signature is with the class, with the module that defines the method, or with an ancestor.
      def signature
        kind = @method.name == :initialize ? :instance : @kind
        places = [[@scope, kind], [@method.owner, :instance], *@scope.ancestors.product([kind])]
        places.filter_map { |place, as| Signatures.find(Library.name_of(place), as, @method.name) }.first
      end

      def description
        written = [Comments.of_method(@method), @signature&.comment].find { |lines| lines&.any? }
        derived = Derived.description(receiver, @name)
        [*(synonym unless derived), *written, *derived]
      end

      def synonym
        original = @method.original_name
        "The same as `#{original}`." if original != @method.name && receiver.public_method_defined?(original)
      end

      def receiver = @kind == :singleton ? @scope.singleton_class : @scope

      # For a method that has no signature of its own.
      def parameters
        list = @method.parameters.map { |kind, name| format(PARAMETERS.fetch(kind), name.to_s[/\w+/]) }
        "(#{list.join(", ")})" if list.any?
      end
    end
  end
end
