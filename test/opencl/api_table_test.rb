# frozen_string_literal: true

require "test_helper"
require "zlib"

# Every class, method and constant that opencl_ruby_ffi 1.3.13 offers to scripts.
class ApiTableTest < ClverbsTest
  # The detail is a class's kind, a constant's value, or parameters, as in "size [options] *rest &block".
  Row = Struct.new(:owner, :kind, :name, :detail) do
    def scope = Object.const_get(owner)
    def to_s = to_a.join(" ")
  end

  TABLE = File.expand_path("../fixtures/opencl_ruby_ffi_api.tsv.gz", __dir__)
  ROWS = Zlib.gunzip(File.binread(TABLE)).lines(chomp: true).map { |line| Row.new(*line.split("\t", -1)) }
             .group_by(&:kind)
  BASES = { "enum" => :Enum, "bitfield" => :Bitfield, "error" => :Error, "vector" => :Vector }.freeze

  # Nothing here reaches the extension.
  def stressed? = false

  def test_every_class_is_there_and_of_its_kind
    assert_all("class", 181) do |row|
      row.detail == "main" ? row.scope.is_a?(Module) : row.scope <= OpenCL.const_get(BASES.fetch(row.detail))
    end
  end

  def test_every_method_is_public_and_takes_its_arguments
    assert_all("method", 1643) { |row| offers?(row.scope, row) }
  end

  def test_every_singleton_method_is_public_and_takes_its_arguments
    assert_all("singleton", 118) { |row| offers?(row.scope.singleton_class, row) }
  end

  def test_every_constant_has_its_value
    assert_all("constant", 1144) { |row| Object.const_get("#{row.owner}::#{row.name}").eql?(Integer(row.detail)) }
  end

  def test_every_error_class_has_the_code_of_its_constant
    errors = ROWS.fetch("class").select { |row| row.owner.start_with?("OpenCL::Error::") }

    assert_equal(errors.map { |row| OpenCL.const_get(row.owner[/\w+\z/]) }, errors.map { |row| row.scope.new.code })
  end

  private

  def assert_all(kind, count)
    faults = ROWS.fetch(kind).filter_map do |row|
      row.to_s unless yield row
    rescue NameError => e
      "#{row}: #{e.message.lines.first.chomp}"
    end

    assert_equal count, ROWS.fetch(kind).size
    assert faults.empty?, "#{faults.size} rows are not met:\n#{faults.join("\n")}"
  end

  def offers?(scope, row)
    listed = row.detail.split.grep_v(/\A&/).map { |word| { "[" => :opt, "*" => :rest }.fetch(word[0], :req) }
    counts(scope.public_instance_method(row.name).parameters.map(&:first)).cover?(counts(listed))
  end

  def counts(kinds) = kinds.count(:req)..(kinds.count(:req) + kinds.count(:opt) unless kinds.include?(:rest))
end
