# frozen_string_literal: true

require "open3"

# Decides how the extension is built, for both `gem install` and `rake compile`.
module Extconf
  ROOT = File.expand_path("../../..", __dir__)

  # What the command prints, or nil if it is missing or fails.
  def self.output_of(*command)
    output, _errors, status = Open3.capture3(*command)
    output if status.success?
  rescue SystemCallError
    nil
  end
end
