# frozen_string_literal: true

require "fileutils"
require "tmpdir"
require "test_helper"

# The reference that RDoc builds from the gem's own options, as `ri` finds it.
class RITest < ClverbsTest
  NAME = Module.instance_method(:name)
  # What several namespaces use, and so cannot be a private constant.
  INTERNAL = /\A(OpenCL::Decoding|Clverbs::(CLI|Check|Child|Clock|Columns|Environment|Output|Spelling|Table|Text))\b|
              \AClverbs::(AtomicFile|Identity|NUMA|Sysfs)\b|
              \AClverbs::(Burn::Result|Doctor::Requirements|MPI::Library|Trace::Session)\b/x

  # The store takes seconds to build, so the tests share it.
  STORE = ENV.fetch("CLVERBS_TEST_RI_STORE") do
    File.join(Dir.mktmpdir("clverbs-ri").tap { |path| Minitest.after_run { FileUtils.rm_rf(path) } }, "ri")
  end

  # In a fresh process, since other tests add to the classes, and so does the drop-in.
  isolated "ri finds every public method", env: -> { { "CLVERBS_TEST_RI_STORE" => store } } do
    load_gem

    assert_all_found "OpenCL::Device#name", "RDMA::probe", "Clverbs::Rank::new"
  end

  isolated "ri finds those of the drop-in too", env: -> { { "CLVERBS_TEST_RI_STORE" => store } } do
    need_library "ffi"
    load_gem
    require "opencl_ruby_ffi"

    assert_all_found "OpenCL::Buffer#to_ptr"
  end

  def test_it_shows_how_each_kind_of_method_is_called_and_what_it_does
    shown = {
      "OpenCL::Platform#icd_suffix_khr" => ["icd_suffix_khr -> String", "CL_PLATFORM_ICD_SUFFIX_KHR", "cl_khr_icd"],
      "OpenCL::Device#image_support?" => ["image_support? -> bool", "Whether CL_DEVICE_IMAGE_SUPPORT"],
      "RDMA::Device#max_qp_wr" => ["max_qp_wr -> Integer", "struct ibv_device_attr_ex"],
      "OpenCL::CommandQueue#enqueue_read_buffer" => ["enqueue_read_buffer(Buffer buffer,", "?event_wait_list:"],
      "OpenCL::ImageFormat.new" => ["channel_order"],
      "OpenCL::NDArray#+" => ["+(operand other) -> NDArray"],
      "OpenCL::Int4#s3=" => ["s3=(value)", "lane 3"],
      "OpenCL::Buffer#to_ptr" => ["to_ptr -> FFI::Pointer", "opencl_ruby_ffi"],
      "Clverbs.region" => ["region(", "recording"]
    }
    pages = ri(*shown.keys).stdout.split(/^= /).drop(1)

    assert_equal shown.size, pages.size
    shown.values.zip(pages) { |parts, page| parts.each { |part| assert_includes page.gsub(/\s+/, " "), part } }
  end

  def test_it_lists_no_private_class
    listed = ri("--list").stdout.lines(chomp: true)

    assert_includes listed, "OpenCL::NDArray"
    assert_empty listed & %w[OpenCL::Decoding OpenCL::DropIn OpenCL::Engine RDMA::AttributeTable Extconf]
    assert_empty listed.grep(INTERNAL)
  end

  def test_a_stub_cannot_be_loaded
    store
    stubs = Dir["#{ROOT}/man/ri/*"]

    refute_empty stubs
    stubs.each { |stub| assert_error(LoadError, "not code") { load stub } }
  end

  private

  # RubyGems gives RDoc these arguments when it installs the gem.
  def store
    return STORE if File.directory?(STORE)

    assert_success ruby("-C", ROOT, "-Ilib", "-r./rakelib/generate/ri", "-e", "Generate::RI.write")
    spec = Gem::Specification.load("#{ROOT}/clverbs.gemspec")
    arguments = ["--ri", "--quiet", "--op", STORE, *spec.rdoc_options, *spec.source_paths, *spec.extra_rdoc_files]
    assert_success ruby("-C", ROOT, "-rrdoc/rdoc", "-e", "RDoc::RDoc.new.document(ARGV)", "--", *arguments)
    STORE
  end

  def ruby(...) = run_command(RbConfig.ruby, ...)

  def ri(*arguments)
    ruby("-rrdoc", "-rrdoc/ri/driver", "-e", "RDoc::RI::Driver.run", "--", "--no-standard-docs", "--doc-dir", store,
         "--no-pager", "--format", "rdoc", *arguments).tap { |outcome| assert_success outcome }
  end

  # The examples show that the search for methods works.
  def assert_all_found(*examples)
    names = public_names

    assert_empty examples - names.map(&:join)
    assert_empty names.reject { |name| found?(*name) }.map(&:join), "Not in ri"
  end

  def driver
    @driver ||= begin
      %w[rdoc rdoc/ri/driver].each { |feature| require feature }
      RDoc::RI::Driver.new(RDoc::RI::Driver.process_args(["--no-standard-docs", "--doc-dir", STORE]))
    end
  end

  def found?(scope, separator, name)
    store = driver.stores.first
    methods = separator == "#" ? store.instance_methods : store.class_methods
    ((@ancestors ||= {})[scope] ||= [scope, *driver.ancestors_of(scope)]).any? { methods[_1]&.include?(name) }
  end

  def load_gem
    [OpenCL, RDMA, Clverbs].each { |root| scopes(root) }
    files = Dir["#{ROOT}/lib/clverbs/{rake,{cli,doctor,testing}/*,cli/*/*}.rb"]
    files.each { |file| require file }
  end

  def scopes(scope)
    inner = scope.constants(false).to_h { |name| ["#{NAME.bind_call(scope)}::#{name}", scope.const_get(name, false)] }
    [scope, *inner.select { |name, value| value.is_a?(Module) && NAME.bind_call(value) == name }
                  .flat_map { |_, value| scopes(value) }]
  end

  def public_names
    all = [OpenCL, RDMA, Clverbs].flat_map { |root| scopes(root) }
    all.reject { |scope| NAME.bind_call(scope).match?(INTERNAL) }.flat_map { |scope| names_in(scope) }
  end

  # The class's methods, inherited ones too.
  def names_in(scope)
    { "#" => scope, "::" => scope.singleton_class }.flat_map do |separator, owner|
      names = (owner.public_instance_methods - foreign(owner)).reject { |name| nodoc?(owner.instance_method(name)) }
      names << :new if owner.singleton_class? && constructed?(scope)
      names.map { |name| [NAME.bind_call(scope), separator, name.name] }
    end
  end

  def constructed?(scope)
    initializer = scope.instance_method(:initialize) if scope.respond_to?(:new)
    initializer&.source_location&.first&.start_with?(ROOT) && !nodoc?(initializer)
  end

  # What Ruby or a library gives to the class, and the gem does not redefine.
  def foreign(owner)
    others = owner.ancestors.grep_v(->(above) { above.to_s.match?(/\A(#<Class:)?(OpenCL|RDMA|Clverbs)\b|\A#<Module:/) })
    owner.public_instance_methods.select { |name| others.include?(owner.instance_method(name).owner) } +
      (owner <= Struct.singleton_class ? %i[new [] members inspect keyword_init?] : [])
  end

  def nodoc?(method)
    file, number = method.source_location
    return false unless file&.start_with?(ROOT)

    ((@lines ||= {})[file] ||= File.readlines(file, encoding: "UTF-8"))[number - 1].include?(":nodoc:")
  end
end
