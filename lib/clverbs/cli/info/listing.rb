# frozen_string_literal: true

require_relative "query_target"

module Clverbs
  module CLI
    module Info
      # The platforms and devices that a Selection asks for.
      class Listing
        # `groups` has the :online devices, and perhaps the :offline ones.
        Platform = Struct.new(:number, :target, :suffix, :groups)
        # `devices` are the chosen QueryTargets by number, out of `total`.
        Group = Struct.new(:total, :devices)

        # AMD's driver crashes on most other questions about an offline device.
        OFFLINE_FIELDS = %i[name type gfxip_major_amd gfxip_minor_amd max_work_group_size extensions].freeze

        attr_reader :selection, :platforms
        # The number of platforms, chosen or not, less the NULL one.
        attr_reader :total
        # What went wrong and has no line in the listing.
        attr_reader :problems

        def initialize(selection, probes)
          @selection = selection
          @probes = probes
          @problems = []
          check_names
          all = OpenCL.platforms
          @total = all.size
          problems << "no OpenCL platform was found; `clverbs doctor` says why" if all.empty?
          all += [OpenCL::Platform.null] if selection.null_platform && all.any?
          @platforms = all.each_with_index.filter_map do |each, number|
            platform(each, number) if selection.platform?(number)
          end
          check_places
        end

        def values(target, group = :online) = target.values(selection, among: (OFFLINE_FIELDS if group == :offline))

        # Nil if it is not wanted, or does not describe itself.
        def loader = @loader ||= (OpenCL.loader&.then { QueryTarget.new("loader", _1) } if selection.loader?)

        private

        def platform(object, number)
          target = QueryTarget.new("platform", object)
          suffix = target.text(:icd_suffix_khr) if target.extension?("cl_khr_icd")
          groups = { online: group(target, number) { object.devices } }
          if selection.offline && target.extension?("cl_amd_offline_devices")
            groups[:offline] = group(target, number) { object.offline_devices }
          end
          Platform.new(number, target, suffix || "P#{number}", groups)
        end

        def group(platform, number)
          all = yield
          chosen = all.each_index.select { |index| selection.device?(number, index) }
          Group.new(all.size, chosen.to_h { [_1, QueryTarget.new("device", all[_1], platform:, probes: @probes)] })
        rescue OpenCL::Error => e
          unless e.code == OpenCL::DEVICE_NOT_FOUND
            problems << "platform #{number} does not list its devices: #{e.message}"
          end
          Group.new(0, {})
        end

        def check_names
          symbols = Field::PREFIXES.keys.flat_map { |kind| Field.of(kind).values.map(&:symbol) }
          unknown = selection.names.find { |name| symbols.none? { |symbol| symbol.include?(name) } } or return

          guess = Spelling.nearest(unknown, symbols.map { _1.sub(/\ACL_[A-Z]+_/, "") } | symbols)
          raise UsageError, "no property has #{unknown.inspect} in its name#{"; did you mean #{guess}?" if guess}"
        end

        def check_places
          found = platforms.flat_map do |platform|
            platform.groups.values.flat_map { |group| [platform.number].product(group.devices.keys) }
          end
          absent = (selection.places - found).first
          raise Failure, "there is no device #{absent.join(":")}; `clverbs info -l` lists them" if absent
        end
      end
    end
  end
end
