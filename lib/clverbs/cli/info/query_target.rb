# frozen_string_literal: true

require_relative "conditions"
require_relative "field"
require_relative "values"

module Clverbs
  module CLI
    module Info
      # A platform, a device or the loader, as it is questioned. Unlike an accessor it asks the driver whatever the
      # version, and takes a refusal for an answer.
      class QueryTarget
        attr_reader :object
        # A device's platform, as a QueryTarget.
        attr_reader :platform

        def initialize(kind, object, platform: nil, probes: nil)
          @fields = Field.of(kind)
          @object = object
          @platform = platform
          @probes = probes
          @answers = {}
        end

        # The Value of each Field that the selection wants, of those named `among` if that is given.
        def values(selection, among: nil)
          shown = shown_fields(selection, among || @fields.keys)
          # The kernel may still be building, so its answer is awaited last.
          ready = shown.reject(&:of_kernel?).to_h { |field| [field, value(field)] }
          shown.to_h { |field| [field, ready[field] || value(field)] }
        end

        def name = value(@fields.fetch(:name)).raw

        # Nil if the driver refuses.
        def text(name) = bytes(name)&.then { |answer| OpenCL::Decoding.string(answer) }

        def number(name) = OpenCL::Decoding.decode("ulong", bytes(name) || "")
        def version = @version ||= [text(:version).to_s[/\d+\.\d+/].to_f, 1.0].max

        def extension?(name)
          @extensions ||= text(:extensions).to_s.split
          # As for clinfo, a platform has an extension if it has one that builds on it.
          platform ? @extensions.include?(name) : @extensions.any? { |own| own.start_with?(name) }
        end

        private

        def shown_fields(selection, names)
          @fields.values_at(*names).select { |field| selection.field?(field) && show?(field, selection.unexpected) }
        end

        def show?(field, unexpected)
          Conditions.met?(field, self) || unexpected == :all || (unexpected && bytes(field.name))
        end

        def value(field)
          answer = answer(field)
          answer.is_a?(String) ? Values.of(field, answer) : Values.refusal(field.symbol, answer)
        end

        def bytes(name) = answer(@fields.fetch(name)).then { |answer| answer if answer.is_a?(String) }

        # Bytes, or an OpenCL::Error.
        def answer(field)
          @answers[field] ||= field.of_kernel? ? @probes[object] : object.query_bytes(field.row.id)
        rescue OpenCL::Error => e
          @answers[field] = e
        end
      end
    end
  end
end
