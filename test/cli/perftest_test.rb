# frozen_string_literal: true

require "test_helper"
require "clverbs/cli/perftest_command"
require "stringio"
require "tmpdir"

# The command line of `clverbs perftest`. Nothing here needs a device.
class CLIPerftestTest < ClverbsTest
  EXE = "#{ROOT}/exe/clverbs".freeze

  def test_short_and_long_flags_give_the_same_settings
    expected = { device: "mlx5_1", ib_port: 2, gid_index: 3, port: 19_000, connection: :uc, mtu: 1024, size: 512,
                 all: true, iters: 77, duration: 9, margin: 2, bidirectional: true, qps: 4, tx_depth: 32, rx_depth: 64,
                 post_list: 8, cq_mod: 16, inline_size: 60, outs: 5, events: true, atomic_type: :compare_swap, sl: 6,
                 qp_timeout: 18, rdma_cm: true }

    assert_equal expected, settings(<<~SHORT)
      -d mlx5_1 -i 2 -x3 -p 19000 -c UC -m 1024 -s 512 -aFb -n 77 -D 9 -f 2 -q 4 -t 32 -r 64 -l 8 -Q 16 -I 60 -o 5 -e
      -A CMP_AND_SWAP -S 6 -u 18 -RH
    SHORT
    assert_equal expected, settings(<<~LONG)
      --ib-dev=mlx5_1 --ib-port 2 --gid-index=3 --port=19000 --connection=UC --mtu=1024 --size=512 --all --CPU-freq
      --bidirectional --iters=77 --duration=9 --margin=2 --qp=4 --tx-depth=32 --rx-depth=64 --post_list=8 --cq-mod=16
      --inline_size=60 --outs=5 --events --atomic_type=CMP_AND_SWAP --sl=6 --qp-timeout=18 --rdma_cm --report-histogrm
    LONG
  end

  def test_flags_with_no_short_form
    assert_equal({ tclass: 106, use_srq: true, run_infinitely: true, report_gbits: true, verify: true, loopback: true,
                   pinned: true, bind: "::1", timeout: 2.5, accept_timeout: 60.0 },
                 settings("--tclass=106 --use-srq --run_infinitely --report_gbits --verify --loopback --pinned " \
                          "--bind ::1 --timeout 2.5 --accept-timeout 60 --json --out_json"))
  end

  def test_flags_for_the_path_the_memory_and_the_cpus
    assert_equal({ tos: 41, comm_rdma_cm: true, no_peak: true, pkey_index: 2, warm_up: true, cpu_util: true, cuda: 3,
                   cuda_dmabuf: true, huge_pages: true, relaxed_ordering: false, numa_node: 1, disable_numa: true,
                   pin_cores: [0, 1, 2, 8], bind: "192.0.2.1" }, settings(<<~LINE))
                     -T 41 -zN --pkey_index=2 --perform_warm_up --cpu_util --use_cuda=3 --use_cuda_dmabuf
                     --use_hugepages --disable_pcie_relaxed --numa_node=1 --disable_numa --pin_cores=0-2,8
                     --bind_source_ip 192.0.2.1 --output=bandwidth
                   LINE
    assert_equal({ comm_rdma_cm: true, bind: "192.0.2.1" }, settings("--com_rdma_cm --source_ip=192.0.2.1"))
  end

  def test_command_lines_typical_of_runbooks_are_accepted
    missing "a build with RDMA" unless RDMA.const_defined?(:Perftest, false)

    <<~LINES.each_line do |line|
      write_bw -a -F --report_gbits -q 4 -x 3
      write_bw -R -T 41 -F -q 16 -s 1M -D 10 --report_gbits --cpu_util
      write_bw -R -T 41 -F -x 3 -m 4096 --report_gbits -q 16 -D 60
      write_bw -R --tos=106 --run_infinitely -D 2 --report_gbits
      write_bw -s 8388608 -n 5000 -F -N --perform_warm_up --output=bandwidth
      write_bw --use_cuda=0 -a -b -F --report_gbits
      write_bw --use_cuda 1 --use_cuda_dmabuf -I 0 -s 64K --tclass=96 -S 3 --out_json --out_json_file=/dev/null
      write_bw --use_hugepages --disable_pcie_relaxed -t 1024 -Q 1 -l 16 -m 4096 -p 18516
      write_bw --pkey_index=1 -i 1 --source_ip 127.0.0.1 -u 19 -D 30 -f 5
      write_bw --numa_node=0 --bind_source_ip=127.0.0.1 -c UC
      read_bw -z -o 16 -a --pin_cores=0-1 --CPU-freq
      read_bw --use_cuda=0 --report_gbits -D 5 --output=message_rate
      send_bw -c UD -s 2048 -r 4096 --perform_warm_up --disable_numa
      send_lat --use_cuda=0 -s 8 -n 10000 -F
      write_lat -s 8 -n 10000 --perform_warm_up --disable_pcie_relaxed --output=latency
      read_lat -R -T 106 -D 10 --cpu_util
      atomic_bw -A CMP_AND_SWAP --perform_warm_up -N
    LINES
      test, *words = line.split
      given = flags(words.join(" ")).tap { _1.check(test, "127.0.0.1") }.settings

      assert_equal test.to_sym, RDMA::Perftest::Settings.new(test.to_sym, **given).test
    end
  end

  def test_the_version_is_printed_as_the_stock_program_prints_it
    missing "a build with RDMA" unless RDMA.const_defined?(:Perftest, false)

    expected = [0, run_command("ib_write_bw", "--version").stdout.sub(/\d\.\d\d/, "6.06"), ""]

    assert_equal [expected] * 2, [clverbs("--version"), clverbs("write_bw", "-V")]
  rescue Errno::ENOENT
    missing "perftest"
  end

  def test_a_second_ctrl_c_neither_cuts_the_clean_up_short_nor_prints_a_backtrace
    outcome = interrupted(<<~RUBY)
      Clverbs::CLI.define_singleton_method(:run) do |*|
        press.call
        sleep
      ensure
        press.call
        puts "cleaned up"
      end
      at_exit(&press)
    RUBY

    assert_equal [130, "cleaned up\n", ""], [outcome.status.exitstatus, outcome.stdout, outcome.stderr]
  end

  def test_ctrl_c_before_or_after_the_command_prints_no_backtrace
    ["Clverbs::CLI.define_singleton_method(:implied_by) { |_| press.call }", "at_exit(&press)"].each do |code|
      assert_equal [130, ""], interrupted(code).then { [_1.status.exitstatus, _1.stderr] }
    end
  end

  def test_ctrl_c_stays_ignored_in_a_background_job
    assert_success interrupted("trap(:INT, 'IGNORE'); at_exit(&press)")
  end

  def test_numbers_are_read_as_perftest_reads_them
    sizes = %w[64K 2M 0x100 010 0x2K].map { |word| settings("-s #{word}").fetch(:size) }

    assert_equal [65_536, 2_097_152, 256, 8, 2048], sizes
  end

  def test_the_json_file_has_perftests_name_unless_one_is_given
    lines = ["", "--out_json", "--out_json --out_json_file=a.json", "--out_json_file b.json"]

    assert_equal [nil, "perftest_out.json", "a.json", "b.json"], lines.map { flags(_1).json_file }
  end

  def test_a_mistake_gets_one_message
    { "" => "perftest needs TEST", "wirte_bw" => "did you mean write_bw?", "write_bw a b" => 'argument "b"',
      "write_bw -s 1G" => "-s 1G (bytes, such as", "write_bw -n 1e3" => "-n 1e3 (a whole number)",
      "write_bw -n 08" => "a whole number", "write_bw -c TCP" => "one of RC, UC, UD",
      "atomic_bw -A ADD" => "one of FETCH_AND_ADD, CMP_AND_SWAP", "write_bw -H" => "-H is for latency tests",
      "write_bw --timeout soon" => "a number of seconds", "write_bw --loopback 127.0.0.1" => "takes no host",
      "write_bw -n" => "missing argument", "write_bw --pin_cores 3-1" => "CPUs, such as 0-3,8",
      "write_bw --output speed" => "one of bandwidth, message_rate, latency",
      "write_bw --output latency" => "is not for write_bw", "read_lat --output bandwidth" => "is not for read_lat",
      "write_bw --output bandwidth --json" => "excludes --json",
      "write_bw --verfy" => "did you mean --verify?" }.each { |line, message| assert_refused line, message }
  end

  def test_settings_that_the_library_refuses_are_wrong_usage
    missing "a build with RDMA" unless RDMA.const_defined?(:Perftest, false)

    { "read_bw -c UD" => /UD/i, "write_bw -m 1000" => /mtu/i, "send_lat -b" => /bidirectional/ }
      .each { |line, message| assert_refused line, message }
  end

  def test_what_we_lack_is_refused_by_name
    { "-c XRC" => "-c XRC is not supported", "--connection=DC" => "-c DC is not supported",
      "-c RawEth" => "-c RawEth is not supported", "--use_rocm=0" => /--use_rocm is not supported: .*--use_cuda/,
      "-c SRD" => "-c SRD is not supported", "-j 192.0.2.1" => /-j is not supported: .*raw Ethernet/,
      "--use_rocm 0" => "--use_rocm is not supported", "-E 00:11:22:33:44:55" => /-E or --dest_mac .*raw Ethernet/,
      "-Fg" => "-g or --mcg is not supported", "-v" => "-v or --mac_fwd is not supported",
      "--no_lock" => "--no_lock is not supported" }.each { |flag, message| assert_refused "send_bw #{flag}", message }
  end

  def test_each_flag_in_the_stock_programs_help_is_ours_or_is_refused
    ours = clverbs("--help")[1].scan(/(?<=\s)--?[a-z][\w-]*/i) << "--com_rdma_cm"

    assert_operator (stock_flags & ours).size, :>, 40
    (stock_flags - ours).each { |flag| assert_refused "write_bw #{flag}", /#{flag}\b.* is not supported: / }
  end

  def test_without_a_device_it_fails_with_one_message
    outcome = run_ruby(EXE, "perftest", "write_bw", "--loopback", "--json", "-d", "no_such_device")

    assert_equal [1, ""], [outcome.status.exitstatus, outcome.stdout]
    assert_match(/\Aclverbs: .*RDMA.*\n\z/, outcome.stderr)
  end

  def test_a_link_to_the_executable_names_the_test
    Dir.mktmpdir { |folder| assert_link_names_the_test(EXE, folder) }
  end

  def test_a_link_to_the_wrapper_that_rubygems_installs_names_the_test
    Dir.mktmpdir do |home|
      env = { "GEM_HOME" => home, "GEM_PATH" => home, "RUBYOPT" => nil }
      assert_success run_ruby("-rrubygems/installer", "-rrubygems/package", "-C", ROOT, "-e", <<~RUBY, env:)
        spec = Gem::Specification.new("clverbs", "0") { _1.bindir = "exe"; _1.executables = ["clverbs"] }
        package = Gem::Package.build(spec, true, false, File.join(Gem.dir, "executable_only.gem"))
        Gem::Installer.at(package, wrappers: true, install_dir: Gem.dir).install
      RUBY

      assert_link_names_the_test("#{home}/bin/clverbs", home, env:)
    end
  end

  private

  def flags(line)
    Clverbs::CLI::Perftest::Flags.new.tap do |flags|
      parser = OptionParser.new { flags.define(_1) }
      assert_empty Clverbs::CLI::Perftest::UnsupportedFlags.enforce(parser) { parser.parse(line.split) }
    end
  end

  def interrupted(code)
    prelude = "trap(:INT, 'DEFAULT'); press = proc { Process.kill(:INT, Process.pid); sleep 0.01 }"
    run_ruby("-rclverbs/cli", "-e", prelude, "-e", code, "-e", "load #{EXE.dump}", "--", "--version")
  end

  def settings(line) = flags(line).settings

  def clverbs(*arguments)
    out, err = Array.new(2) { StringIO.new }
    [Clverbs::CLI.run(["perftest", *arguments], out:, err:), out.string, err.string]
  end

  def assert_refused(line, message)
    status, output, errors = clverbs(*line.split)

    assert_equal [2, ""], [status, output], "#{line}: #{errors}"
    assert_match(/\Aclverbs: .*\nTry `clverbs perftest --help`.\n\z/, errors)
    assert_match message, errors
  end

  def stock_flags
    @stock_flags ||= Clverbs::CLI::PerftestCommand::TESTS.flat_map do |test|
      run_command("ib_#{test}", "--help").stdout.scan(/^\s+(?:(-\w),? +)?(--[\w-]+)/).flatten.compact
    end.uniq
  rescue Errno::ENOENT
    missing "perftest"
  end

  def assert_link_names_the_test(target, folder, env: {})
    File.symlink(target, link = "#{folder}/ib_read_bw")
    outcome = run_ruby(link, "-H", env:)

    assert_equal 2, outcome.status.exitstatus, outcome.to_s
    assert_includes outcome.stderr, "read_bw is not one"
  end
end
