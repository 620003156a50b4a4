# frozen_string_literal: true

require "pathname"

module Clverbs
  module Doctor
    # The folder in which PoCL compiles. If it cannot write there, PoCL offers no device and says nothing.
    module PoclCache
      PLATFORM = "Portable Computing Language"

      class << self
        # A Finding if one of the platforms is PoCL and its folder cannot be written to.
        def finding(platform_names)
          return unless platform_names.include?(PLATFORM)

          nearest = folder.ascend.find(&:exist?)
          return if nearest.directory? && nearest.writable?

          Finding.failure(:driver, folder.to_s, "PoCL's cache folder cannot be written to",
                          kind: :unwritable, fix: "Name a folder that you may write to in POCL_CACHE_DIR.")
        end

        private

        def folder
          own, cache, home = ENV.values_at("POCL_CACHE_DIR", "XDG_CACHE_HOME", "HOME").map { _1 unless _1 == "" }
          Pathname(own || File.join(cache || (home ? "#{home}/.cache" : "/tmp"), "pocl/kcache")).expand_path
        end
      end
    end
  end
end
