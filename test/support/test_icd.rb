# frozen_string_literal: true

require "json"

# Steers the driver in icd/ through its folder. See icd/driver.h.
class TestICD
  # What a working device must answer, by the numbers in cl.h. An Integer stands for a cl_uint.
  ANSWERS = {
    0x0902 => "Test platform\0", 0x0920 => "TEST\0", # the platform's name and suffix
    0x102D => "570.1\0", # the driver's version
    0x102B => "Test device\0", 0x1000 => [8].pack("Q"), 0x1001 => 1, 0x1002 => 4, # name, type, vendor, compute units
    0x1010 => [1 << 24].pack("Q"), 0x101F => [1 << 30].pack("Q"), 0x1023 => [1 << 15].pack("Q"), # memory sizes
    0x100C => 1, 0x1016 => 1, 0x1019 => 1024, 0x1027 => 1, 0x1028 => 1, # clock, images, alignment, available, compiler
    0x1042 => [0].pack("J"), 0x4054 => [0].pack("J"), 0x1043 => 0, # no parent device, and no parts
    0x1181 => 0, 0x1182 => "\0", 0x1183 => "\0", 0x1191 => 0, # a clean build, of kernels without parameters
    0x11D3 => 0 # commands are complete
  }.freeze
  # Pipes, device queues, the host's timer and IL.
  ANSWERS_SINCE_TWO = {
    0x1055 => 16, 0x1057 => 1024, 0x1071 => 1, 0x104E => [3].pack("Q"), 0x104F => 1 << 14, 0x1050 => 1 << 18,
    0x0905 => [1].pack("Q"), 0x105B => "SPIR-V_1.2\0"
  }.freeze

  # A kernel's parameter: the answers about it, in the order of their numbers.
  Parameter = Struct.new(:address, :access, :type, :qualifiers, :name) do
    def self.value(type, name) = new(0x119E, 0x11A3, "#{type}\0", [0].pack("Q"), "#{name}\0")
    def self.pointer(type, name) = new(0x119B, 0x11A3, "#{type}*\0", [0].pack("Q"), "#{name}\0")
    def self.pipe(type, name) = new(0x119B, 0x11A0, "#{type}\0", [8].pack("Q"), "#{name}\0")
  end

  def initialize(folder)
    @folder = folder
  end

  # Makes this the only driver that the loader finds in a process with the returned environment.
  def install(library, version:, extensions:)
    write "test.icd", "#{library}\n"
    write "journal", ""
    write "version", version.delete(".")
    names = "#{["cl_khr_icd", *extensions].join(" ")}\0"
    answer ANSWERS.merge(0x0901 => "OpenCL #{version} test\0", 0x102F => "OpenCL #{version} test\0",
                         0x0904 => names, 0x1030 => names)
    answer ANSWERS_SINCE_TWO if version >= "2"
    { "TEST_ICD_FOLDER" => @folder, "OCL_ICD_VENDORS" => @folder, "OCL_ICD_FILENAMES" => nil, "CLVERBS_DEVICE" => nil }
  end

  def answer(answers, suffix = "")
    answers.each do |id, value|
      write format("0x%<id>04X%<suffix>s", id:, suffix:), value.is_a?(Integer) ? [value].pack("l") : value
    end
  end

  # Gives every kernel these parameters.
  def declare(*parameters)
    answer 0x1191 => parameters.size
    parameters.each_with_index { |parameter, index| answer (0x1196..0x119A).zip(parameter.to_a), ".#{index}" }
  end

  # Has +call+ return +code+ while the block runs.
  def failing(call, code)
    write call, code.to_s
    yield
  ensure
    write call, "0"
  end

  # The arguments of each time that +call+ reached the driver. Bytes are Strings.
  def calls(call)
    entries = File.foreach(File.join(@folder, "journal")).map { |line| JSON.parse(line) }
    entries.filter_map do |name, *arguments|
      arguments.map { |argument| argument.is_a?(String) ? [argument].pack("H*") : argument } if name == call.to_s
    end
  end

  private

  def write(name, bytes) = File.binwrite(File.join(@folder, name.to_s), bytes)
end
