# frozen_string_literal: true

require "tmpdir"
require_relative "icd_file"

module Clverbs
  module Doctor
    # An OpenCL loader, and where it looks for drivers. The two in use, ocl-icd and Khronos's, heed different variables,
    # as do their versions, so the names inside its file decide.
    class Loader
      VENDORS = "/etc/OpenCL/vendors"

      # Yields an environment in which a loader finds these libraries and no others.
      def self.limited_to(*libraries)
        Dir.mktmpdir("clverbs") do |folder|
          libraries.each_with_index { |library, index| File.binwrite("#{folder}/#{index}.icd", library) }
          yield({ "OCL_ICD_VENDORS" => folder, "OCL_ICD_FILENAMES" => nil })
        end
      end

      # The loader among some libraries. A driver that stands in a loader's place, as Oclgrind can, is none.
      def self.among(paths)
        paths.select { File.readable?(_1) }.map { new(_1) }.find { _1.supports?("OCL_ICD_VENDORS") }
      end

      attr_reader :path

      def initialize(path, env = ENV)
        @path = path
        @env = env
        @bytes = File.binread(path)
      end

      def supports?(variable) = @bytes.include?("#{variable}\0")
      def name = ocl_icd? ? "ocl-icd" : "Khronos"

      # Where it looks for ICD files.
      def place = setting("OCL_ICD_VENDORS") || folder

      # Every driver that it would try.
      def icds = [*listed_icds, *placed_icds]

      # The variables that are set to no effect.
      def ignored = %w[OCL_ICD_FILENAMES OPENCL_VENDOR_PATH].reject { |name| supports?(name) || @env[name].to_s.empty? }

      private

      def ocl_icd? = supports?("OPENCL_VENDOR_PATH")
      def folder = setting("OPENCL_VENDOR_PATH") || built_in_folder || VENDORS

      # A loader that was built for another prefix, as conda's and Spack's are, looks under that.
      def built_in_folder = @bytes[%r{(?<=\0)/[!-~]*/OpenCL/vendors/?(?=\0)}]&.force_encoding(Encoding::UTF_8)

      # An empty variable is unset to ocl-icd, and an empty path to Khronos's loader. A value is relabelled so that it
      # can be joined to a file's name in any locale.
      def setting(name)
        value = @env[name] if supports?(name)
        String.new(value, encoding: Encoding::UTF_8) unless value.nil? || (ocl_icd? && value.empty?)
      end

      def listed_icds = setting("OCL_ICD_FILENAMES").to_s.b.scan(/[^:]+/).map { ICD.new("OCL_ICD_FILENAMES", _1) }

      def placed_icds
        return folder_icds if File.directory?(place)
        return [] unless ocl_icd? && setting("OCL_ICD_VENDORS")
        return named_library unless place.end_with?(".icd")

        in_folder = File.join(folder, place)
        [read(!place.include?("/") && File.exist?(in_folder) ? in_folder : place)]
      end

      # ocl-icd tries any other value as a library, but most are a misspelt folder.
      def named_library = File.exist?(place) || place.include?(".so") ? [ICD.new("OCL_ICD_VENDORS", place)] : []

      def folder_icds = Dir.glob("*.icd", File::FNM_DOTMATCH, base: place).map { read(File.join(place, _1)) }
      def read(file) = ICDFile.new(file, first_line: ocl_icd?)
    end
  end
end
