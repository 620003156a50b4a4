# frozen_string_literal: true

require "json"
require "tempfile"
require_relative "../child"
require_relative "../testing"

module Clverbs
  module Testing
    # Asks another process which devices there are, since even that can hang or crash a driver.
    module DeviceList
      SCRIPT = File.join(__dir__, "scripts/list_devices.rb")
      private_constant :SCRIPT

      class << self
        # The names of the devices that match any of the selectors, by their "PLATFORM:DEVICE". With none, of all.
        # Raises Unavailable unless each selector has a match.
        def matching(selectors, seconds:)
          # The answer comes in a file, because drivers print to stdout.
          Tempfile.create("clverbs") do |file|
            child = Child.run(*Child::RUBY, SCRIPT, file.path, *selectors, seconds:)
            answered = child.success? && File.size?(file.path)
            raise Unavailable, "listing the devices #{child}. Try `clverbs doctor`" unless answered

            answer = JSON.parse(File.read(file.path, encoding: Encoding::UTF_8))
            answer.fetch("devices") { raise Unavailable, answer.fetch("error") }
          end
        end
      end
    end
  end
end
