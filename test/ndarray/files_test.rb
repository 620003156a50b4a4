# frozen_string_literal: true

require "pathname"
require_relative "files_case"

# What holds for every format: paths, failures, large files and damaged ones.
class NDArrayFilesTest < NDArrayFilesCase
  NAMES = %w[a.npy a.npz a.safetensors a.png].freeze

  def test_a_path_may_be_a_pathname_in_any_case_and_any_bytes
    ["A.NPY", "größe 1.Png", "\xFF.npy".b, "#{"n" * 251}.npy"].each do |name|
      image.save(Pathname(path(name)))

      assert_equal image, NDArray.load(Pathname(path(name)))
    end
  end

  def test_arrays_load_into_the_context_that_is_named
    other = fresh_context
    image.save(path("a.npy"))

    assert_equal other, NDArray.load(path("a.npy"), context: other).context
  end

  def test_mistakes_are_named_and_write_nothing
    assert_error(ArgumentError, "a.pt", ".safetensors") { image.save(path("a.pt")) }
    assert_error(ArgumentError, ".npy") { NDArray.load(path("a")) }
    assert_error(ArgumentError, "compress") { image.save(path("a.npy"), compress: true) }
    assert_error(ArgumentError, "two arrays") { NDArray.save(path("a.npz"), { a: image, "a" => image }) }
    assert_error(TypeError, ".npz") { NDArray.save(path("a.png"), { a: image }) }
    assert_error(TypeError, "name") { NDArray.save(path("a.npz"), { 1 => image }) }
    assert_error(TypeError, "NDArray") { NDArray.save(path("a.npz"), { a: [1] }) }
    assert_raises(OpenCL::ReleasedError) { image.tap(&:release).save(path("a.npy")) }
    assert_empty Dir.children(@folder)
  end

  def test_the_file_system_raises_errno_with_the_path
    NAMES.each do |name|
      assert_error(Errno::ENOENT, path(name)) { load_file(name) }
      assert_error(Errno::ENOENT, path("no/#{name}")) { image.save(path("no/#{name}")) }
      Dir.mkdir(path(name))
      assert_error(Errno::EISDIR, path(name)) { load_file(name) }
      assert_error(Errno::EISDIR, path(name)) { image.save(path(name)) }
    end
  end

  def test_a_save_follows_links_and_keeps_the_mode
    File.chmod(0o660, write("old", "old"))
    { "a.npy" => "old", "b.npy" => "new" }.each do |link, target|
      File.symlink(target, path(link))
      image.save(path(link))

      assert_equal [target, image], [File.readlink(path(link)), load_file(link)]
    end
    assert_equal([0o660, 0o666 & ~File.umask], %w[old new].map { File.stat(path(_1)).mode & 0o777 })
  end

  def test_only_a_regular_file_is_replaced
    File.mkfifo(path("a.npy"))

    assert_raises(Errno::EINVAL) { image.save(path("a.npy")) }
    assert File.pipe?(path("a.npy"))
  end

  def test_a_save_that_runs_out_of_room_leaves_the_old_file_whole
    NAMES.each { |name| write(name, "old") }
    outcome = run_ruby("-rclverbs", "-e", <<~RUBY, *NAMES.map { path(_1) })
      image = OpenCL.array(Random.bytes(90_000), type: :uchar, shape: [300, 300])
      trap("XFSZ", "IGNORE")
      most = Process.getrlimit(:FSIZE).last
      [*ARGV.product([false]), [ARGV[1], true]].each do |path, compress|
        Process.setrlimit(:FSIZE, most)
        image.save(trial = path.sub(/a(?=\\.\\w+\\z)/, "trial"), compress:)
        size = File.size(trial).tap { File.unlink(trial) }
        [20, size / 2, size - 14, size - 1].each do |room|
          Process.setrlimit(:FSIZE, room, most)
          image.save(path, compress:)
        rescue Errno::EFBIG
          print "."
        end
      end
    RUBY

    assert_equal ["." * 20, ""], [outcome.stdout, outcome.stderr]
    assert_equal(NAMES.to_h { [_1, "old"] }, Dir.children(@folder).to_h { [_1, File.read(path(_1))] })
  end

  def test_other_threads_run_during_a_save_and_can_interrupt_it
    large = array(random.bytes(64 * MIB), :uchar)
    write("a.npz", "old")
    saving = Thread.new { assert_raises(Interrupt) { large.save(path("a.npz"), compress: true) } }
    assert_eventually("a part is written") { Dir.children(@folder).any? { File.size(path(_1)) > MIB } }
    saving.raise(Interrupt)
    saving.join

    assert_equal [["a.npz"], "old"], [Dir.children(@folder), File.read(path("a.npz"))]
  end

  def test_large_files_keep_their_order_on_one_thread_and_on_many
    bytes = random.bytes((9 * MIB) + 4)
    %w[never always].each do |staging|
      with_env("CLVERBS_STAGING" => staging) do
        context = fresh_context
        %w[a.npy a.npz a.safetensors].each do |name|
          array(bytes, context:)[1..].save(path(name))

          assert_bytes bytes[4..], only(NDArray.load(path(name), context:)).to_binary
        end
      end
    end
  end

  def test_the_host_never_has_a_copy_of_a_large_file
    File.truncate(write("a.npy", header = npy_of("|u1", "(#{256 * MIB},)")), header.bytesize + (256 * MIB))
    outcome = run_ruby("-rclverbs", "-e", <<~RUBY, path("a.npy"), path("b.safetensors"))
      def peak = File.read("/proc/self/status")[/^VmHWM:\\s*(\\d+)/, 1].to_i * 1024
      OpenCL.array([1]).save(ARGV[1])
      before = peak
      OpenCL::NDArray.load(ARGV[0]).save(ARGV[1])
      print peak - before
    RUBY

    assert_success outcome
    # On a CPU, the array is itself host memory.
    assert_operator Integer(outcome.stdout), :<, (device.cpu? ? 384 : 128) * MIB
  end

  def test_a_file_that_is_cut_short_is_refused_or_loads_right
    samples.each do |name, bytes|
      refusals = (0...bytes.size).count do |length|
        loaded = try_loading(name, bytes[0, length])
        assert_bytes image.to_binary, only(loaded).to_binary if loaded
        loaded.nil?
      end

      # A PNG's last chunk is empty.
      assert_operator refusals, :>=, bytes.size - (name == "a.png" ? 12 : 0), name
    end
  end

  def test_a_corrupted_file_loads_or_is_refused_without_much_memory
    before = samples && peak_memory
    samples.each do |name, bytes|
      refusals = Array.new(600) { try_loading(name, corrupted(bytes)) }.count(&:nil?)

      assert_operator refusals, :>, 100, name
    end
    assert_operator peak_memory - before, :<, 100 * MIB
  end

  private

  def image = array([*0...24], :ushort, shape: [2, 4, 3])
  def only(loaded) = loaded.is_a?(Hash) ? loaded.fetch("arr_0") : loaded

  def samples
    @samples ||= [*NAMES, "small.npz"].to_h do |name|
      image.save(path(name), compress: name == "small.npz")
      [name, File.binread(path(name))]
    end
  end

  def try_loading(name, bytes)
    NDArray.load(write(name, bytes))
  rescue FormatError
    nil
  end

  def corrupted(bytes)
    random.rand(1..3).times.with_object(bytes.dup) do |_, copy|
      patches = [random.bytes(1), "\xFF".b * random.rand(1..8), "\0" * 4, random.rand(10**12).to_s, "{", "(", ","]
      patch = patches.sample(random:)
      copy[random.rand(copy.size), random.rand(4).zero? ? 1 : patch.size] = patch
    end
  end
end
