# frozen_string_literal: true

require_relative "native_builds"
require_relative "test_icd"

# A node with a GPU that can have any fault: the test driver, an NVML and a sysfs, all steered through one folder.
module FakeNode
  include NativeBuilds

  UUID = "5b1d6f0e-7c3a-41d2-9f10-3a6c8e2b7d44"
  GPU = "0000:3b:00.0"
  SLOT = "0000:3a:00.0"
  IDLE_H100 = {
    init: 0, uuid: "GPU-#{UUID}", address: GPU, vbios: "96.00.74.00.01", width: 16, max_width: 16, idle_generation: 1,
    busy_generation: 5, max_generation: 5, replays: 2, temperature: 31, slowdown: 89, power: 71_250,
    power_limit: 700_000, default_power_limit: 700_000, throttle: 1, ecc: 1, corrected: 3, uncorrected: 0,
    ever_corrected: 2**33, ever_uncorrected: 1, corrected_rows: 4, uncorrected_rows: 1, pending: 0, failed: 0
  }.freeze

  # Fills the folder, and gives the environment in which a process sees that node.
  def install_node(folder)
    @node = folder
    driver = native_library("test_icd", Dir["#{__dir__}/icd/*.c"], header: "CL/cl_icd.h",
                                                                   flags: %w[-fvisibility=hidden])
    FileUtils.cp(native_library("fake_nvml", ["#{__dir__}/fake_nvml.c"], header: "stdio.h"), node("libnvidia-ml.so.1"))
    env = gpu.install(driver, version: "1.2", extensions: %w[cl_khr_device_uuid cl_khr_pci_bus_info])
    gpu.answer(0x1000 => [4].pack("Q"), 0x1001 => 0x10DE, 0x106A => [UUID.delete("-")].pack("H*"),
               0x410F => [0, 0x3B, 0, 0].pack("L4"))
    nvml(**IDLE_H100)
    env.merge("FAKE_NVML" => folder, "SYSFS_PATH" => folder,
              "LD_LIBRARY_PATH" => [folder, *ENV.fetch("LD_LIBRARY_PATH", nil)].join(":"))
  end

  def node(path = "") = File.join(@node || ENV.fetch("FAKE_NVML"), path)
  def gpu = TestICD.new(node)

  # Sets NVML's answers. Nil makes one unsupported.
  def nvml(**answers) = answers.each { |name, value| value ? put(name.name, value) : FileUtils.rm_f(node(name.name)) }

  # Puts a PCI function, the last of the `route`, beneath the bridges before it. A rating is the lanes and the GT/s.
  def pci(*route, now: [16, 32.0], best: [16, 32.0], vendor: 0x10DE, numa_node: -1)
    folder = "devices/pci0000:3a/#{route.join("/")}"
    { current: now, max: best }.each do |which, (width, speed)|
      put("#{folder}/#{which}_link_width", "#{width}\n")
      put("#{folder}/#{which}_link_speed", speed ? "#{speed} GT/s PCIe\n" : "Unknown\n")
    end
    put("#{folder}/vendor", format("0x%04x\n", vendor))
    put("#{folder}/numa_node", "#{numa_node}\n")
    link(folder, "bus/pci/devices/#{route.last}")
  end

  # Takes the row of distances of each node, by its number.
  def numa(rows) = rows.each { |number, row| put("devices/system/node/node#{number}/distance", "#{row.join(" ")}\n") }

  def put(path, text)
    FileUtils.mkdir_p(File.dirname(node(path)))
    File.write(node(path), text)
  end

  def link(target, path)
    FileUtils.mkdir_p(File.dirname(node(path)))
    FileUtils.rm_f(node(path))
    File.symlink(node(target), node(path))
  end
end
