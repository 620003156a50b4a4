# frozen_string_literal: true

require "minitest/autorun"
require "open3"
require "clverbs"

class RdmaCase < Minitest::Test
  private

  # A developer's machine may lack a part; CI may not.
  def lacking(part) = ENV["CI"] ? flunk("#{part} is missing") : skip("#{part} is missing")

  def require_rdma_build
    lacking("RDMA support in the extension") unless RDMA.const_defined?(:Native, false)
  end

  def run_tool(name, *arguments)
    Open3.capture3(name, *arguments)
  rescue Errno::ENOENT
    lacking(name)
  end
end
