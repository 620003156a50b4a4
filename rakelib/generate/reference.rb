# frozen_string_literal: true

require_relative "accessor"

module Generate
  # The reference page of the info accessors.
  module Reference
    INTRODUCTION = <<~MARKDOWN
      <!-- Written by `rake generate` from lib/clverbs/opencl/tables. Do not edit. -->

      # OpenCL properties

      Each property is a method, named as in the specification, in lower case and less its prefix:
      `CL_DEVICE_MAX_COMPUTE_UNITS` is `device.max_compute_units`. A class also has the properties of its superclass.

      - **Type** is in RBS notation, inside `module OpenCL`. A truth value is 0 or 1, as in C, and has a `?` form that
        gives `true` or `false`.
      - **Needs** is the OpenCL version or the extension that brings the property. Reading one that the platform or
        device lacks raises `OpenCL::UnsupportedError`.
    MARKDOWN

    class << self
      def page = [INTRODUCTION, *Accessor.by_class.map { |owner, accessors| section(owner, accessors) }].join("\n")
      def needs(since) = since && (since.start_with?("cl_") ? "`#{since}`" : "OpenCL #{since}")

      private

      def section(owner, accessors)
        <<~MARKDOWN
          ## #{owner}

          | Accessor | Type | Needs |
          |---|---|---|
          #{accessors.map { |accessor| row(accessor) }.join("\n")}
        MARKDOWN
      end

      def row(accessor)
        parameter = accessor.parameters[/\w+\z/]
        names = [parameter ? "#{accessor.name}([#{parameter}])" : accessor.name]
        names << "#{accessor.name}?" if accessor.predicate?
        "| `#{names.join("`, `")}` | `#{accessor.result.gsub("|", "\\|")}` | #{needs(accessor.since)} |"
      end
    end
  end
end
