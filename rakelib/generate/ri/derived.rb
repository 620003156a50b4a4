# frozen_string_literal: true

require_relative "../accessor"
require_relative "../rdma_attributes"
require_relative "../reference"
require_relative "library"

module Generate
  module RI
    # Describes the methods that come from tables, which nobody writes a comment for.
    module Derived
      class << self
        # A sentence or two, or nil. `owner` is a class for an instance method, and a singleton class otherwise.
        def description(owner, name)
          @descriptions ||= [*properties, *attributes, *functions, *lowercase_members, *lanes].to_h
          @descriptions[[owner, name.to_sym]]
        end

        private

        def properties
          Accessor.by_class.flat_map do |owner, accessors|
            accessors.flat_map do |accessor|
              needs = " It needs #{Reference.needs(accessor.since)}." if accessor.since
              values = ", as 0 or 1" if accessor.predicate?
              [[[owner, accessor.name], "The property #{accessor.constant}#{values}.#{needs}"],
               [[owner, :"#{accessor.name}?"], ("Whether #{accessor.constant} is true.#{needs}" if values)]]
            end
          end
        end

        def attributes
          RDMAAttributes::STRUCTS.flat_map do |owner, struct|
            owner.attributes.select(&:member).flat_map do |row|
              text = "From the member `#{row.member.path}` of `struct #{struct}`."
              RDMAAttributes.names(row).map { |name| [[owner, name.to_sym], text] }
            end
          end
        end

        def functions
          Loaded.internal(:FUNCTIONS).flat_map do |home, names|
            names.map do |function, method|
              [[OpenCL.singleton_class, function], "Calls #{home}##{method || function} on its first argument."]
            end
          end
        end

        def lowercase_members
          Loaded.scopes.select { |scope| scope.respond_to?(:codes) }.flat_map do |enum|
            enum.codes.values.grep(/\A[a-z]/).product([enum, OpenCL]).map do |name, home|
              [[home.singleton_class, name.to_sym], "The value of CL_#{name}, whose name cannot be a constant's."]
            end
          end
        end

        def lanes
          (0...16).flat_map do |index|
            lane = "lane #{index}#{", of a vector that has so many" if index.positive?}."
            [[[OpenCL::Vector, :"s#{index.to_s(16)}"], "Gives #{lane}"],
             [[OpenCL::Vector, :"s#{index.to_s(16)}="], "Sets #{lane}"]]
          end
        end
      end
    end
  end
end
