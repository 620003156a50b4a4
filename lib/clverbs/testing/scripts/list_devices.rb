# frozen_string_literal: true

# list_devices.rb PATH WISH...: writes the devices that match to PATH, for DeviceList.

require "clverbs"
require "json"
require_relative "../../text"

path, *selectors = ARGV
answer = begin
  devices = (selectors.empty? ? [""] : selectors).map { |selector| OpenCL.find_devices(selector) }.reduce(:merge)
  { devices: devices.transform_values { |device| Clverbs::Text.printable(device.name) } }
rescue OpenCL::Error => e
  { error: Clverbs::Text.printable(e.message) }
end
File.write(path, JSON.generate(answer))
